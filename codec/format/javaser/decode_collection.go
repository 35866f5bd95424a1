package javaser

import (
	"bytes"
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// These methods push the items of a collection onto the decoder's stack.

func (d *decoder) push(v record.Value) { d.stack = append(d.stack, v) }

func (d *decoder) collection(s shape, n *jvm.Node) {
	switch s {
	case array:
		d.array(n)
	case vectorFields:
		d.vector(n)
	default:
		if size := d.size(s); size == unknownSize {
			d.untilEnd(n)
		} else {
			d.entries(n, d.c.Count(size, 1), s == factoryProxy)
		}
		d.endBlockData(endTerm)
	}
}

// size reads what comes before a collection's entries.
func (d *decoder) size(s shape) int64 {
	switch s {
	case listProxy:
		return unknownSize
	case factoryProxy:
		d.library(factoryTerm)
	}
	end, size := d.blockData(), d.number(countTerm, 4)
	d.blockDataEnds(end)
	return size
}

func (d *decoder) entries(n *jvm.Node, size int, mapInPairs bool) {
	for i := 0; i < size && !d.c.Failed(); i++ {
		d.entry(i, n, mapInPairs && n.Kind == schema.Map)
	}
}

func (d *decoder) entry(i int, n *jvm.Node, inPair bool) {
	if d.c.OpenItem(i); inPair {
		if d.c.Byte() != tcObject {
			d.stranger(n, "an entry that is no new pair")
		} else if class, _ := d.start(tcObject, objectTerm); class != nil && class.planned != d.pair {
			d.stranger(n, "an entry that is a "+class.name)
		}
	}
	for _, part := range n.Items {
		d.push(d.value(part))
	}
	d.c.Close()
}

func (d *decoder) untilEnd(n *jvm.Node) {
	for i := 0; !d.c.Failed() && !d.atListEnd(); i++ {
		d.entry(i, n, false)
	}
	d.library(listEndTerm)
}

// atListEnd looks ahead for the object that ends a List, so that it gets no item's group.
func (d *decoder) atListEnd() bool {
	const referenceSize = 5
	rest, head := d.c.Rest(), d.classes[d.end.Class.ID].head
	switch {
	case len(rest) < referenceSize:
		return false
	case rest[0] == tcReference:
		number := int(binary.BigEndian.Uint32(rest[1:])) - baseHandle
		return number >= 0 && number < d.next() && d.find(number) != nil && d.find(number).constant == d.end.Class
	case rest[0] != tcObject || len(rest) < referenceSize+2:
		return false
	case d.model.Scala212:
		return bytes.HasPrefix(rest[1:], head)
	}
	// The proxy's class is known from the factory.
	return rest[1] == tcReference && rest[1+referenceSize] == tcClass && bytes.HasPrefix(rest[2+referenceSize:], head)
}

func (d *decoder) array(n *jvm.Node) {
	element, length := n.Items[0], d.count(sizeTerm, 4, 1)
	switch {
	case !element.Raw:
		d.entries(n, length, false)
	case element.Kind == schema.Byte:
		for _, b := range d.opaque(bytesTerm, length) {
			d.push(record.Int(int64(int8(b))))
		}
	default:
		for i := 0; i < length && !d.c.Failed(); i++ {
			d.c.OpenItem(i)
			d.push(d.primitive(element.Kind, primitiveTerms[element.Kind]))
			d.c.Close()
		}
	}
}

// vector reads a Scala 2.12 Vector as its builder leaves it, with the elements in stream order.
func (d *decoder) vector(n *jvm.Node) {
	d.number(vectorTerm, 4)
	dirty, size := d.number(vectorTerm, 1), d.number(vectorTerm, 4)
	if focus, first := d.number(vectorTerm, 4), d.number(vectorTerm, 4); dirty|focus|first != 0 {
		d.stranger(n, "a Vector that was changed or cut after it was built")
	}
	start := len(d.stack)
	for level := range jvm.MaxVectorDepth {
		d.vectorArray(n, level, start, size)
	}
	if int64(len(d.stack)-start) != size {
		d.stranger(n, "a Vector whose size is not the number of its elements")
	}
}

func (d *decoder) vectorArray(n *jvm.Node, level, start int, size int64) {
	if d.c.Peek() != tcArray { // null, or the display below
		d.anyObject()
		return
	}
	d.start(d.c.Byte(), arrayTerm)
	for slots := d.count(sizeTerm, 4, 1); slots > 0 && !d.c.Failed(); slots-- {
		switch i := len(d.stack) - start; {
		case level > 0:
			d.vectorArray(n, level-1, start, size)
		case int64(i) < size:
			d.entry(i, n, false)
		default:
			d.anyObject()
		}
	}
}
