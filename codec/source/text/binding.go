package text

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// binding says which member of a class or tuple each column of a table fills.
type binding struct {
	root    *schema.Type
	columns []column
	// matches says which fields have a column. It is nil where all have, and in a tuple.
	matches []matchQuality
	// owner says, in a message, what sets the number of columns.
	owner string
	// sharesColumns says that those without a type are another class's, and not to be masked here.
	sharesColumns bool
}

// column has no type if it is left out.
type column struct {
	t      *schema.Type
	member int
	// special is the field, if it takes more than a cell of its type.
	special *schema.Field
}

func newColumn(root *schema.Type, member int) column {
	c := column{t: root.Item(member), member: member}
	if root.Kind == schema.Object {
		if f := root.Class.Fields[member]; !isOrdinary(f) || f.Flags != nil {
			c.special = f
		}
	}
	return c
}

func (f *File) bind(root *schema.Type, n *notes) (binding, *Error) {
	if f.header == nil || root.Kind != schema.Object {
		return f.bindInOrder(root), nil
	}
	plan := binding{root: root, columns: make([]column, f.width), owner: "the header has"}
	unknown, inPlace := plan.matchNames(columnNames(f.header, f.width))
	lacking := plan.lacking()
	if unknown != nil || lacking != nil {
		f.noteMisfit()
	}
	switch {
	case unknown != nil && lacking != nil && inPlace:
		n.add("Read the columns " + listed(unknown) + " as the fields " + listed(lacking) + ", by their positions.")
		return f.bindInOrder(root), nil
	case unknown != nil && lacking != nil || plan.lacksValue():
		return plan, plan.noColumn(f.header)
	case unknown != nil:
		n.add("Left out the columns for which " + root.Class.SimpleName() + " has no field: " + listed(unknown) + ".")
	case lacking != nil:
		n.add(plan.leftNull())
	}
	return plan, nil
}

// matchNames gives exact names their fields before it tries loose ones. It returns the columns
// left over, and whether the class takes so many, with all the others where their fields stand.
func (p *binding) matchNames(header []string) (unknown []string, inPlace bool) {
	fields, o := newNames(p.root.Class), newLayout(p.root.Class).taking(len(header))
	p.matches, inPlace = make([]matchQuality, members(p.root)), o != nil
	for _, wantExact := range []bool{true, false} {
		for i, name := range header {
			if member, exact := fields.find([]byte(name)); member >= 0 && exact == wantExact && p.matches[member] == unmatched {
				p.columns[i], p.matches[member] = newColumn(p.root, member), matchedExactly
				inPlace = inPlace && member == o.members[i]
			}
		}
	}
	for i, c := range p.columns {
		if c.t == nil {
			unknown = append(unknown, header[i])
		}
	}
	if !slices.Contains(p.matches, unmatched) {
		p.matches = nil
	}
	return unknown, inPlace
}

// lackingFields lists those that have no column, and should have one.
func (p *binding) lackingFields() (fields []*schema.Field) {
	l := newLayout(p.root.Class)
	for member, match := range p.matches {
		if f := p.root.Class.Fields[member]; match == unmatched && !f.Synthetic && omissionOf(f) == 0 && !hasInitial(f) && l.source(p.root.Class, member, p.matches) < 0 {
			fields = append(fields, f)
		}
	}
	return fields
}

func (p *binding) lacking() (names []string) {
	for _, f := range p.lackingFields() {
		names = append(names, f.Name)
	}
	return names
}

func (p *binding) lacksValue() bool {
	return slices.ContainsFunc(p.lackingFields(), func(f *schema.Field) bool { return f.Type.IsRaw() })
}

func (p *binding) noColumn(header []string) *Error {
	return errorf("the header (%s) has no column for %s of %s; rename the column or the field, or remove the field", listed(header), listed(p.lacking()), p.root.Class.SimpleName())
}

func (p *binding) leftNull() string {
	return "Left null the fields of " + p.root.Class.SimpleName() + " that have no column: " + listed(p.lacking()) + "."
}

// bindInOrder leaves out the fields that a row may omit, if the table is narrower by just those.
func (f *File) bindInOrder(root *schema.Type) binding {
	plan := binding{root: root, owner: root.String() + " takes"}
	if root.Kind == schema.Tuple {
		for i := range root.Args {
			plan.columns = append(plan.columns, newColumn(root, i))
		}
		return plan
	}
	l := newLayout(root.Class)
	o := cmp.Or(l.taking(f.width), &l.orders[0])
	for _, member := range o.members {
		plan.columns = append(plan.columns, newColumn(root, member))
	}
	if len(o.members) < members(root) {
		plan.matches = o.matches
	}
	return plan
}

// build makes a record of a row that has a cell for each column.
func (p *binding) build(b *builder, cells [][]byte) (record.Value, *Error) {
	v := b.batch.New(members(p.root))
	for i := range p.columns {
		c := &p.columns[i]
		var item record.Value
		var fault *Error
		switch {
		case c.t == nil:
			if !p.sharesColumns {
				b.mask.cell(i, cells[i])
			}
			continue
		case c.special == nil:
			item, fault = b.cell(c.t, cells[i])
		case c.special.Flags != nil && (len(cells[i]) == 0 || b.isAbsent(c.t, cells[i])):
			p.matches[c.member] = unmatched // The lazy val stays unforced in this row.
		default:
			if item, fault = b.memberCell(c.special, cells[i]); c.special.Flags != nil {
				p.matches[c.member] = matchedExactly
			}
		}
		if fault != nil {
			return 0, fault.withinMember(p.root, c.member)
		}
		b.batch.Set(v, c.member, item)
	}
	if p.matches == nil {
		return v, nil
	}
	return v, b.complete(p.root, v, p.matches)
}
