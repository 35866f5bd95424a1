package protobuf

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
)

type decoder struct{ *neutral.Reader }

// element reads a value of el.node.
func (d decoder) element(el *element) record.Value {
	if el.wrapsNull() {
		return d.bare(el)
	}
	d.OpenLayers(el.node)
	return d.Some(el.node, d.bare(el))
}

func (d decoder) bare(el *element) record.Value {
	switch n := el.node; {
	case el.message != nil && el.message.role == choice:
		return d.oneof(el.message)
	case el.message != nil:
		return d.message(el.message)
	case el.wireType == protowire.VarintType:
		return d.NoteScalar(el.term, n, d.fromVarint(n, int64(d.varint())))
	case n.Form == neutral.Float:
		return d.NoteScalar(el.term, n, d.Primitive(n, record.Value(d.LittleEndian(4))))
	case n.Form == neutral.Double:
		return d.NoteScalar(el.term, n, d.Primitive(n, record.Value(d.LittleEndian(8))))
	case n.Form == neutral.Bytes:
		return d.Bytes(el.term, d.Take(d.length(lengthTerm)))
	case n.Form == neutral.Instant, n.Form == neutral.LocalDateTime:
		return d.timestamp(n)
	default:
		return d.NoteScalar(el.term, n, d.FromUTF8(n, d.Take(d.length(lengthTerm))))
	}
}

func (d decoder) fromVarint(n *neutral.Node, i int64) record.Value {
	switch {
	case n.Form != neutral.Enum:
		return d.Integer(n, i)
	case i == 0:
		return record.Null
	default:
		return d.Integer(n, i-1)
	}
}

func (d decoder) timestamp(n *neutral.Node) record.Value {
	var seconds, nanos int64
	end := d.enter(messageLength)
	for d.inside(end) {
		number, t := d.tag()
		d.noteTag(number, t)
		switch {
		case number == secondsField && t == protowire.VarintType:
			seconds = int64(d.varint())
			d.NoteInt(secondsTerm, seconds)
		case number == nanosField && t == protowire.VarintType:
			nanos = int64(d.varint())
			d.NoteInt(nanosTerm, nanos)
		default:
			d.skip(number, t)
		}
	}
	return d.Time(n, seconds, nanos)
}

// oneof keeps the last variant that is set, and returns null if none is.
func (d decoder) oneof(m *message) (v record.Value) {
	for end := d.enter(messageLength); d.inside(end); {
		number, t := d.tag()
		d.noteTag(number, t)
		if i := m.indexOf(number); i >= 0 && m.fields[i].takes(t) {
			v = d.Batch.AddVariant(i, d.element(&m.fields[i].element))
		} else {
			d.skip(number, t)
		}
	}
	return v
}

// A message's fields may come in any order, and the repeats of one may lie apart. So the stack
// holds a count for each field, and after those each value read, behind its field's index.
func (d decoder) message(m *message) record.Value {
	counts := len(d.Stack)
	d.Stack = append(d.Stack, make([]record.Value, len(m.fields))...)
	if m.role == structure {
		d.Enter()
		defer d.Ascend()
	}
	for end := d.enter(messageLength); d.inside(end); {
		number, t := d.tag()
		if i := m.indexOf(number); i >= 0 && m.fields[i].takes(t) {
			d.run(&m.fields[i], t, slot{i, counts + i}, end)
		} else {
			d.noteTag(number, t)
			d.skip(number, t)
		}
	}
	return d.assemble(m, counts)
}

// slot is a field's index in its message, and the place of its count on the stack.
type slot struct{ index, count int }

func (f *field) takes(t protowire.Type) bool {
	return t == f.element.wireType || f.label == repeated && t == protowire.BytesType
}

// run reads a field, whose tag is consumed, and any repeats that follow at once as one group.
func (d decoder) run(f *field, t protowire.Type, s slot, end int64) {
	if f.member != nil {
		d.OpenMember(f.member)
		defer d.Close()
	}
	switch {
	case f.label == implicit, f.label == explicit:
		d.noteTag(f.number, t)
		d.keep(s, d.element(&f.element))
	case t != f.element.wireType:
		d.noteTag(f.number, t)
		for packedEnd := d.enter(packedLength); d.inside(packedEnd); {
			d.OpenItem(int(d.Stack[s.count]))
			d.keep(s, d.element(&f.element))
			d.Close()
		}
	default:
		for more := true; more; more = d.inside(end) && d.acceptTag(f.number, t) {
			d.OpenItem(int(d.Stack[s.count]))
			d.noteTag(f.number, t)
			d.keep(s, d.repeat(f))
			d.Close()
		}
	}
}

func (d decoder) repeat(f *field) record.Value {
	if f.label == repeated {
		return d.element(&f.element)
	}
	return d.message(f.element.message)
}

func (d decoder) keep(s slot, v record.Value) {
	d.Stack[s.count]++
	d.Stack = append(d.Stack, record.Value(s.index), v)
}

// assemble makes a message's value from what the stack holds for it, and takes that off.
func (d decoder) assemble(m *message, counts int) record.Value {
	read := d.Stack[counts+len(m.fields):]
	sortByField(read)
	whole := d.Batch.New(max(m.width, len(m.fields)))
	for i := range m.fields {
		f, size := &m.fields[i], 2*int(d.Stack[counts+i])
		if v := d.fieldValue(f, read[:size]); f.member != nil {
			d.SetMember(whole, f.member, v)
		} else {
			d.Batch.Set(whole, i, v)
		}
		read = read[size:]
	}
	d.Stack = d.Stack[:counts]
	if m.role == wrapper {
		return d.Batch.Item(whole, 0)
	}
	return whole
}

// sortByField orders pairs of index and value. Writers nearly always leave them in order.
func sortByField(read []record.Value) {
	sorted := true
	for i := 2; i < len(read); i += 2 {
		sorted = sorted && read[i-2] <= read[i]
	}
	if sorted {
		return
	}
	pairs := slices.Collect(slices.Chunk(slices.Clone(read), 2))
	slices.SortStableFunc(pairs, func(a, b []record.Value) int { return cmp.Compare(a[0], b[0]) })
	copy(read, slices.Concat(pairs...))
}

func (d decoder) fieldValue(f *field, read []record.Value) record.Value {
	switch {
	case f.label == repeated:
		list := d.Batch.New(len(read) / 2)
		for i := range list.Len() {
			d.Batch.Set(list, i, read[2*i+1])
		}
		return d.Wrap(f.node, list)
	case f.label == mapped, f.label == paired:
		entries := d.Batch.New(len(read))
		for i := range read {
			d.Batch.Set(entries, i, d.Batch.Item(read[i|1], i&1))
		}
		return d.Wrap(f.node, entries)
	case len(read) > 0:
		return read[len(read)-1]
	case f.node.Nullable:
		return d.Absent(f.node)
	}
	return d.Wrap(f.node, d.unwritten(f.node))
}

// unwritten returns what a field that is left out stands for, if it cannot be null.
func (d decoder) unwritten(n *neutral.Node) record.Value {
	switch n.Form {
	case neutral.Bool, neutral.Int, neutral.Long, neutral.Char, neutral.Date:
		return d.Integer(n, 0)
	case neutral.Float, neutral.Double:
		return d.Primitive(n, 0)
	case neutral.String:
		return d.Batch.AddString("")
	case neutral.Bytes, neutral.List, neutral.Map:
		return d.Batch.New(0)
	default:
		return record.Null
	}
}
