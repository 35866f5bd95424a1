package catalyst

import (
	"encoding/binary"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// MLlib's user-defined type holds either sort of vector in a struct of type, size, indices and
// values. A sparse vector's own fields are the last three, and a dense one's the last.
const (
	sparse = iota
	dense

	vectorSlots = 4
)

var vectorTypeTerm = &wire.Term{Name: "vector type", Kind: wire.Name, Why: "MLlib stores both sorts of vector as one struct, whose first field is 0 if it is sparse and 1 if it is dense."}

func isVector(t *schema.Type) bool {
	if t.Kind == schema.Union && len(t.Args) > 0 {
		t = t.Args[0]
	}
	return t.Kind == schema.Object && t.Class.Library && strings.HasSuffix(t.Class.Package, ".linalg")
}

func (p *planner) vector(t *Type) {
	t.Kind, t.vectors = Struct, new([2]*Type)
	classes := []*jvm.Node{t.node}
	if t.node.Kind == schema.Union {
		classes = t.node.Items
	}
	for i, n := range classes {
		sort := &Type{Kind: Struct, node: n, inUnion: n != t.node, variant: i}
		for j, f := range n.Type.Class.Fields {
			sort.fields = append(sort.fields, Field{Name: f.Name, Type: p.plan(n.Items[j], false), source: f, index: j})
		}
		t.vectors[record.Bool(len(sort.fields) == 1)] = sort
	}
}

func (w *Writer) vector(t *Type, v record.Value) {
	sort := t.vectors[dense]
	if t.node.Kind == schema.Union {
		var variant int
		if variant, v = w.batch.Variant(v); variant != sort.variant {
			sort = nil
		}
	}
	base, nulls, tag := len(w.out), byte(0b0110), byte(dense)
	if sort == nil {
		sort, nulls, tag = t.vectors[sparse], 0, sparse
	}
	w.reserve(word * (1 + vectorSlots))
	w.out[base], w.out[base+word] = nulls, tag
	for i, f := range sort.fields {
		start := len(w.out)
		bits, present := w.value(f.Type, w.batch.Item(v, i))
		if bits = uint64(uint32(bits)); !present {
			w.fail(t, "a vector's %s cannot be null; give an empty array", f.Name)
		} else if f.Type.Kind == Array {
			bits = w.seal(base, start, 0)
		}
		binary.LittleEndian.PutUint64(w.out[base+word*(1+vectorSlots-len(sort.fields)+i):], bits)
	}
}

func (r *Reader) vector(t *Type) record.Value {
	base := r.Offset()
	r.Take(word)
	r.Note(nullBitsTerm)
	tag := r.Byte()
	if tag > dense || t.vectors[tag] == nil {
		r.Fail("%s has no sort of vector %d", t.node.Type, tag)
		return record.Null
	}
	r.NoteText(vectorTypeTerm, [...]string{sparse: "0 (sparse)", dense: "1 (dense)"}[tag])
	r.Take(word - 1)
	r.Note(restOfSlotTerm)
	sort := t.vectors[tag]
	r.Take(word * (vectorSlots - 1 - len(sort.fields)))
	r.Note(nullSlotTerm)
	v := r.Batch.New(len(sort.fields))
	r.slots(container{fields: sort.fields, count: len(sort.fields), into: v, base: base}, []byte{0})
	return sort.asDeclared(&r.Batch, v)
}
