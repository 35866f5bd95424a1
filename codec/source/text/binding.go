package text

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// binding says which member of a class or tuple each column of a table fills.
type binding struct {
	root    *schema.Type
	columns []column
	// missing lists the members that have no column.
	missing []int
	// owner says, in a message, what sets the number of columns.
	owner string
}

// column has no type if it is left out.
type column struct {
	t      *schema.Type
	member int
}

func (f *File) bind(root *schema.Type, n *notes) (binding, *Error) {
	if f.header == nil || root.Kind != schema.Object {
		return f.bindInOrder(root), nil
	}
	plan := binding{root: root, columns: make([]column, f.width), owner: "the header has"}
	unknown, inPlace := plan.matchNames(columnNames(f.header, f.width))
	var lacking []string
	for _, i := range plan.missing {
		if field := root.Class.Fields[i]; !field.Transient {
			lacking = append(lacking, field.Name)
		}
	}
	if unknown != nil || lacking != nil {
		f.noteMisfit()
	}
	class := root.Class.SimpleName()
	switch {
	case unknown != nil && lacking != nil && inPlace && f.width == members(root):
		n.add("Read the columns " + listed(unknown) + " as the fields " + listed(lacking) + ", by their positions.")
		return f.bindInOrder(root), nil
	case unknown != nil && lacking != nil || slices.ContainsFunc(plan.missing, plan.needsValue):
		return plan, errorf("the header (%s) has no column for %s of %s; rename the column or the field, or remove the field", listed(f.header), listed(lacking), class)
	case unknown != nil:
		n.add("Left out the columns for which " + class + " has no field: " + listed(unknown) + ".")
	case lacking != nil:
		n.add("Left null the fields of " + class + " that have no column: " + listed(lacking) + ".")
	}
	return plan, nil
}

// matchNames gives exact names their fields before it tries loose ones. It returns the columns
// left over, and whether all the others stand where their fields do.
func (p *binding) matchNames(header []string) (unknown []string, inPlace bool) {
	fields, taken := newNames(p.root.Class), make([]bool, members(p.root))
	inPlace = true
	for _, wantExact := range []bool{true, false} {
		for i, name := range header {
			if member, exact := fields.find([]byte(name)); member >= 0 && exact == wantExact && !taken[member] {
				p.columns[i], taken[member] = column{p.root.Item(member), member}, true
				inPlace = inPlace && member == i
			}
		}
	}
	for i, c := range p.columns {
		if c.t == nil {
			unknown = append(unknown, header[i])
		}
	}
	for member, found := range taken {
		if !found {
			p.missing = append(p.missing, member)
		}
	}
	return unknown, inPlace
}

func (p *binding) needsValue(member int) bool {
	field := p.root.Class.Fields[member]
	return field.Type.IsRaw() && !field.Transient
}

// bindInOrder leaves out the transient fields if the table is narrower by just those.
func (f *File) bindInOrder(root *schema.Type) binding {
	all := binding{root: root, owner: root.String() + " takes"}
	lasting := all
	for i := range members(root) {
		all.columns = append(all.columns, column{root.Item(i), i})
		if root.Kind == schema.Object && root.Class.Fields[i].Transient {
			lasting.missing = append(lasting.missing, i)
		} else {
			lasting.columns = append(lasting.columns, all.columns[i])
		}
	}
	if len(lasting.columns) == f.width {
		return lasting
	}
	return all
}

// build makes a record of a row that has a cell for each column.
func (p *binding) build(b *builder, cells [][]byte) (record.Value, *Error) {
	v := b.batch.New(members(p.root))
	for i, c := range p.columns {
		if c.t == nil {
			b.mask.cell(i, cells[i])
			continue
		}
		item, fault := b.cell(c.t, cells[i])
		if fault != nil {
			return 0, fault.withinMember(p.root, c.member)
		}
		b.batch.Set(v, c.member, item)
	}
	for _, member := range p.missing {
		b.batch.Set(v, member, b.absent(p.root.Item(member)))
	}
	return v, nil
}
