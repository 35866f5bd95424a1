package parquet

import (
	"bytes"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

const maxNotes = 30

// assembler makes records of the entries of their leaves. Once its storage has grown it does not allocate.
type assembler struct {
	batch *record.Batch
	// keepsLengths says that strings stay in a DataFrame, which does not decode them.
	keepsLengths bool
	// constants has the file's partition values, in scratch, by the root's items that they fill.
	constants []record.Value
	scratch   record.Batch

	// pending holds the items of the collections under construction, innermost last.
	pending  []record.Value
	maker    text.Maker
	decimals decimals
	text     []byte
	noted    []string
}

func (a *assembler) note(note string) {
	if len(a.noted) < maxNotes && !slices.Contains(a.noted, note) {
		a.noted = append(a.noted, note)
	}
}

// checkRoom comes before a record grows by so many bytes. A few bytes of a file can stand for any
// number of items.
func (a *assembler) checkRoom(bytes int) {
	if a.batch.Footprint()+8*len(a.pending)+bytes > text.MaxRecordFootprint {
		fail("a row takes more memory than the limit of %d MiB; leave out its largest column", text.MaxRecordFootprint>>20)
	}
}

// setPartition takes the values that the names of a file's folders hold.
func (a *assembler) setPartition(root *place, values []folder.Value) {
	batch := a.batch
	a.scratch.Reset()
	a.batch, a.constants = &a.scratch, a.constants[:0]
	for _, at := range root.items {
		if at.partition < 0 {
			continue
		}
		a.constants = append(a.constants, make([]record.Value, at.index+1-len(a.constants))...)
		if value := values[at.partition]; value.Null {
			a.constants[at.index] = a.null(at)
		} else {
			a.constants[at.index] = a.wrap(at, at.cast(a, at, a.partitionValue(value)))
		}
	}
	a.batch = batch
}

func (a *assembler) partitionValue(value folder.Value) scalar {
	b, own := a.batch, value.Type()
	own.Boxed = false
	v, err := value.Add(b, own)
	switch {
	case err != nil:
		fail("%w", err)
	case own.Kind == schema.String:
		return scalar{bytes: b.Bytes(v)}
	case own.Kind == schema.JavaBigDecimal:
		return unscaled(b.Bytes(b.Item(v, 0)))
	case own.Kind == schema.SQLDate:
		return scalar{n: b.Time(v).Unix() / secondsPerDay}
	case own.Kind == schema.Timestamp:
		return scalar{n: b.Time(v).UnixMicro()}
	}
	return scalar{n: v.Int()}
}

// value takes the next value of a node from all its cursors.
func (a *assembler) value(n *node) (v record.Value) {
	switch {
	case n.way == absent:
		return a.null(n.place)
	case n.way == fromName:
		return a.batch.Copy(&a.scratch, n.declared, a.constants[n.index])
	case n.first.Def() < n.def:
		n.skip()
		return a.null(n.place)
	}
	switch n.way {
	case plainLeaf:
		v = record.Int(n.first.Number())
	case textLeaf:
		v = castText(a, n.place, scalar{bytes: n.first.Bytes()})
	case castLeaf:
		v = n.cast(a, n.place, n.fetch(a, n.first))
	case members:
		v = a.object(n)
	default:
		v = a.collection(n)
	}
	if n.isBare {
		return v
	}
	return a.wrap(n.place, v)
}

// skip takes the one entry that each leaf has for a null or an empty collection.
func (n *node) skip() {
	for _, c := range n.cursors {
		c.Skip()
	}
}

func (a *assembler) null(at *place) record.Value {
	switch {
	case at.options > 0:
		return a.batch.New(0)
	case at.target.IsRaw():
		fail("column %s holds a null, which %s cannot be; %s", at.path, at.target, at.ifNull)
	}
	return record.Null
}

func (a *assembler) wrap(at *place, v record.Value) record.Value {
	if at.target.Boxed {
		v = a.batch.Add(v)
	} else if at.variant >= 0 {
		v = a.batch.AddVariant(at.variant, v)
	}
	for range at.options {
		v = a.batch.Add(v)
	}
	return v
}

func (a *assembler) object(n *node) record.Value {
	v := a.batch.New(n.width)
	for _, member := range n.nodes {
		a.batch.Set(v, member.index, a.value(member))
	}
	if n.isWitness {
		n.first.SkipRepeats(n.rep)
	}
	if n.given != nil {
		if err := a.maker.Complete(a.batch, n.target, v, n.given); err != nil {
			fail("%w", err)
		}
	}
	if n.vector != nil {
		return a.vector(n.place, v)
	}
	return v
}

func (a *assembler) collection(n *node) record.Value {
	if n.first.Def() < n.itemDef {
		n.skip()
		return a.batch.New(0)
	}
	start := len(a.pending)
	for more := true; more; more = n.first.Rep() >= n.rep {
		a.checkRoom(0)
		for _, item := range n.nodes {
			v := a.value(item)
			a.pending = append(a.pending, v)
		}
	}
	items := a.pending[start:]
	if a.pending = a.pending[:start]; a.takesAll(n.target, items) {
		return a.batch.Add(items...)
	}
	v, err := a.maker.Collect(a.batch, n.target, items)
	if err != nil {
		fail("column %s: %w", n.path, err)
	}
	return v
}

// takesAll reports whether it is quick to see that a collection refuses and drops none of its items.
func (a *assembler) takesAll(t *schema.Type, items []record.Value) bool {
	const fewKeys = 16
	key, width := t.Args[0], len(t.Args)
	isText := key.Kind == schema.String
	switch {
	case !t.Kind.IsSet() && !t.Kind.IsMap():
		return !t.IsJava()
	case len(items) > fewKeys*width || !isText && (!key.IsRaw() || key.Kind > schema.Long):
		return false
	}
	for i := 0; i < len(items); i += width {
		if isText && items[i] == record.Null {
			return false
		}
		for j := 0; j < i; j += width {
			if items[i] == items[j] || isText && bytes.Equal(a.batch.Bytes(items[i]), a.batch.Bytes(items[j])) {
				return false
			}
		}
	}
	return true
}
