package text

import (
	"bytes"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// asTable returns the type by which the layout of a table of root's records is detected.
func asTable(root *schema.Type) *schema.Type {
	switch {
	case root == nil:
	case isVector(root):
		return vectorParts.Item(vectorValues)
	case hasParent(root):
		return root.Args[0]
	case isHierarchy(root):
		return newVariants(root).outline(false)
	}
	return root
}

// unionRows builds the records of a hierarchy from the rows of a table.
type unionRows struct {
	*variants
	b     *builder
	table *table
	// keys and header have what each column's name means, and plans a binding for each variant met.
	keys   []key
	header []string
	plans  []*binding
}

// hierarchyRows is rowBuilder for a hierarchy.
func (r *Reader) hierarchyRows(t *table) (func() (record.Value, *Error), *Error) {
	b, f := r.builder, r.file
	u := &unionRows{variants: newVariants(r.root), b: b, table: t, plans: make([]*binding, len(r.root.Args))}
	if f.header != nil {
		u.header = columnNames(f.header, f.width)
		for _, name := range u.header {
			u.keys = append(u.keys, u.key([]byte(name)))
		}
		if f.classColumn > 0 {
			u.keys[f.classColumn-1] = key{field: -1, variant: -1, declared: true}
		}
	}
	if hasParent(r.root) && u.onlyParentFits(f) {
		build, fault := r.rowBuilder(t, r.root.Args[0])
		return func() (record.Value, *Error) {
			v, fault := build()
			return b.batch.AddVariant(0, v), fault
		}, fault
	}
	b.emptyIsNull = f.options.EmptyCells == EmptyIsNull && !b.shown
	if f.header == nil {
		t.keepEmpty = hasParent(r.root) && !slices.ContainsFunc(r.root.Args[0].Class.Fields, func(f *schema.Field) bool { return f.Type.IsRaw() })
		return u.inOrder, nil
	}
	return u.byNames, nil
}

// onlyParentFits reports whether nothing in a table with a header speaks of a subclass.
func (u *unionRows) onlyParentFits(f *File) bool {
	return f.header != nil && f.classColumn == 0 && !slices.ContainsFunc(u.keys, func(k key) bool {
		return k.field >= 0 && u.holders[k.field][0].variant > 0 || k.field < 0 && (k.declared || k.usual)
	})
}

// detectClassColumn looks for a column that is no field's, and in most rows names a class of root.
func (f *File) detectClassColumn(body []sampleRow, root *schema.Type) {
	if !isHierarchy(root) {
		return
	}
	u := newVariants(root)
	for i := range f.width {
		if f.header == nil && i > 0 {
			return
		}
		if f.header != nil && u.key([]byte(f.header[i])).field >= 0 {
			continue
		}
		column := columnOf(body, i)
		all := len(column)
		if 2*len(slices.DeleteFunc(column, func(cell []byte) bool { return u.findClass(cell) < 0 })) > all {
			f.classColumn = i + 1
			return
		}
	}
}

func (u *unionRows) byNames() (record.Value, *Error) {
	b, cells := u.b, u.table.cells
	if fault := u.table.checkWidth(len(u.keys), "the header has"); fault != nil {
		return 0, fault
	}
	u.start()
	last := 0
	for i, k := range u.keys {
		if cell := bytes.TrimSpace(cells[i]); !b.isBlank(cells[i]) || k.field < 0 && u.find(cell) >= 0 {
			if last = i; u.see(k, i+1, sortOf(cell), cell) {
				break
			}
		}
	}
	c, fault := u.decide("column")
	if fault != nil {
		return 0, fault
	}
	variant := u.t.Args[c.variant]
	var v record.Value
	switch {
	case c.wrapped && isSide(variant):
		v, fault = b.cell(variant.Item(0), cells[last])
		v = b.batch.Add(v)
	case c.wrapped || variant.Kind != schema.Object:
		v, fault = b.cell(variant, cells[last])
	default:
		v, fault = u.fill(c, cells)
	}
	return b.batch.AddVariant(c.variant, v), fault
}

func (u *unionRows) fill(c choice, cells [][]byte) (record.Value, *Error) {
	b, variant := u.b, u.t.Args[c.variant]
	plan := u.plans[c.variant]
	if plan == nil {
		plan = &binding{root: variant, columns: make([]column, len(u.keys)), sharesColumns: true}
		plan.matchNames(u.header)
		if lacking := plan.lacking(); plan.lacksValue() {
			return 0, plan.noColumn(b.file.header)
		} else if lacking != nil {
			b.file.noteMisfit()
			b.notes.add(plan.leftNull())
		}
		u.plans[c.variant] = plan
	}
	if c.tagAt > 0 {
		cells[c.tagAt-1] = nil // It has been used, and must not be masked.
	}
	for i, column := range plan.columns {
		if column.t == nil && !b.isBlank(cells[i]) {
			b.noteKey("Left out the column %s, for which %s has no field.", []byte(u.header[i]), variant.Class)
			b.file.noteMisfit()
			b.mask.cell(i, cells[i])
		}
	}
	return plan.build(b, cells)
}

// inOrder reads a row that starts with the name of its class, or has as many cells as just one has fields.
func (u *unionRows) inOrder() (record.Value, *Error) {
	b, cells := u.b, u.table.cells
	first := bytes.TrimSpace(cells[0])
	i := u.findClass(first)
	switch {
	case i >= 0 && u.t.Args[i].Kind == schema.Object && (!hasParent(u.t) || b.file.classColumn > 0):
		cells = cells[1:]
	case filled(cells) == 1 && !hasParent(u.t) && (u.printedName(first) >= 0 || hasPrefix(first, "{") || b.isBlank(first) || !u.anyTakes(1)):
		return b.cell(u.t, cells[0])
	case b.file.classColumn > 0 && !hasParent(u.t):
		return 0, u.noSuchClass(first)
	default:
		// Empty cells at the end are padding, but for those that a class needs.
		n := filled(cells)
		for n < len(cells) && !u.anyTakes(n) {
			n++
		}
		var fault *Error
		if i, fault = b.taking(u.variants, n, u.table.text()); fault != nil {
			return 0, fault
		}
		if !hasParent(u.t) {
			b.notes.add("Told the class of a row by the number of its cells, where the first names none.")
		}
	}
	variant := u.t.Args[i]
	l := b.layoutOf(variant.Class)
	var o *order
	if i == 0 && hasParent(u.t) {
		o = l.taking(len(cells))
	}
	for n := filled(cells); o == nil && n <= len(cells); n++ {
		o = l.taking(n)
	}
	if o == nil {
		return 0, errorf("the row has %s, but %s takes %d; correct the row, or add a header", words.Count(len(cells), "value"), variant, l.width())
	}
	v, fault := b.fillInOrder(variant, o, func(position int, f *schema.Field) (record.Value, *Error) { return b.memberCell(f, cells[position]) })
	return b.batch.AddVariant(i, v), fault
}

func (u *unionRows) anyTakes(n int) bool {
	return slices.ContainsFunc(u.t.Args, func(t *schema.Type) bool {
		return t.Kind == schema.Object && u.b.layoutOf(t.Class).taking(n) != nil
	})
}
