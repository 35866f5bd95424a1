package heap

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// object makes the object of a value that is not null.
func (w *walker) object(n *jvm.Node, v record.Value) int64 {
	if n.Composed {
		part, frame := w.inspector.Compose(n, w.batch, v, jvm.AllFields, w.hashed)
		size := w.part(part)
		w.inspector.Dispose(frame)
		return size
	}
	start, p := len(w.refs), &w.classes[n.Family.ID]
	switch n.Kind {
	case schema.String:
		return w.text(w.batch.Bytes(v))
	case schema.Object, schema.Tuple:
		size, items, hashed := p.shell, w.batch.Items(v), w.hashed
		for _, i := range p.references {
			if w.hashed = hashed && n.HashTakesIn(i); !n.Repeats(items, i) {
				size += w.value(n.Items[i], items[i])
			}
		}
		w.hashed = hashed
		return w.close(start, size)
	case schema.Enum:
		return w.close(start, p.shell+w.name(n.Type.Class.Constants[n.Bits(w.batch, v)]))
	case schema.ScalaBigDecimal:
		return w.close(start, p.shell+w.classes[n.Inner.Family.ID].shell+w.singleton(mathContext, w.library.mathContext))
	case schema.ScalaBigInt:
		if _, holdsBigInteger := jvm.BigIntFields(w.batch.Bytes(v)); holdsBigInteger || w.objects.Scala212 {
			return p.shell + w.classes[n.Inner.Family.ID].shell
		}
	case schema.Option:
		return w.holder(n, v)
	case schema.Array:
		if n.Items[0].Raw {
			return w.arrayOf(v.Len(), jvm.Width(n.Items[0].Kind))
		}
		hashed := w.hashed
		w.hashed = false
		size := w.elements(n, w.batch.Items(v), v.Len())
		w.hashed = hashed
		return size
	case schema.Seq:
		if n.Type.Runtime == schema.ScalaList {
			return w.list(n, w.batch.Items(v))
		}
		return w.vector(n, w.batch.Items(v))
	case schema.Set, schema.Map:
		return w.keyed(n, v)
	case schema.Temporal:
		return w.classes[w.inspector.Class(n, w.batch, v).ID].shell
	}
	return p.shell
}

// text sizes a String, which takes a byte for each UTF-16 unit if all are Latin-1, and else two.
func (w *walker) text(utf8 []byte) int64 {
	const continuation, twoByteLead, pastLatin1, pastBMP = 0x80, 0xc0, 0xc4, 0xf0
	units, width := len(utf8), 1
	if units == 0 { // even a new empty string has the one empty array
		return w.library.string + w.singleton(emptyText, w.arrayOf(0, 0))
	}
	for _, c := range utf8 {
		switch {
		case c < continuation:
		case c < twoByteLead:
			units--
		case c >= pastBMP:
			units, width = units+1, 2
		case c >= pastLatin1:
			width = 2
		}
	}
	return w.library.string + w.arrayOf(units, width)
}

func (w *walker) name(constant string) int64 {
	if w.names[constant] == 0 {
		w.names[constant] = w.add(node{size: w.text([]byte(constant))}, nil)
	}
	return w.refer(w.names[constant])
}

// holder makes an object with a field for each item: an Option, or a small set or map.
func (w *walker) holder(n *jvm.Node, v record.Value) int64 {
	start, size := len(w.refs), w.library.holding[v.Len()]
	for i, item := range w.batch.Items(v) {
		size += w.value(n.Item(i), item)
	}
	return w.close(start, size)
}

// elements makes an array of so many slots that starts with a sequence's items.
func (w *walker) elements(n *jvm.Node, items []record.Value, slots int) int64 {
	return w.array(slots, len(items), func(i int) int64 { return w.value(n.Items[0], items[i]) })
}

func (w *walker) list(n *jvm.Node, items []record.Value) int64 {
	if len(items) == 0 {
		return w.library.holding[0]
	}
	return w.chain(len(items), func(i int) int64 {
		if i == len(items) {
			return w.value(n, jvm.NoItems)
		}
		return w.library.holding[2] + w.value(n.Items[0], items[i])
	})
}
