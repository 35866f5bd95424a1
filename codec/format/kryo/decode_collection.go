package kryo

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// These methods push the items of a composite onto the decoder's stack.

func (d *decoder) push(v record.Value) { d.stack = append(d.stack, v) }

// item reads the i-th item with its class.
func (d *decoder) item(i int, n *jvm.Node) {
	d.c.OpenItem(i)
	d.push(d.classAndObject(n))
	d.c.Close()
}

// array reports whether there is an array, and not null.
func (d *decoder) array(component *class, n *jvm.Node) bool {
	length := d.length()
	if length > 0 && component.Kind == schema.Byte && component.Form == jvm.Primitive {
		d.byteArray(length)
		return true
	}
	for i := 0; i < length && !d.c.Failed(); i++ {
		d.c.OpenItem(i)
		switch {
		case component.Form == jvm.Primitive:
			d.push(d.primitive(component.Kind))
		case component.Final:
			d.push(d.objectOrNull(component, n))
		default:
			d.push(d.classAndObject(n))
		}
		d.c.Close()
	}
	return length >= 0
}

func (d *decoder) byteArray(length int) {
	p := d.c.Take(length)
	for _, b := range p {
		d.push(record.Int(int64(int8(b))))
	}
	if d.c.Note(bytesTerm); d.c.Last() != nil {
		d.c.Last().Text = hex.EncodeToString(p)
	}
}

func (d *decoder) members(c *class, n *jvm.Node) {
	for i := range c.Arity {
		if c.serializer == tuple {
			d.item(i, itemOf(n, i))
			continue
		}
		d.c.OpenItem(i)
		var v record.Value
		if c.serializer == specialisedTuple {
			v = d.fullWidth(c.Members[i], memberTerm)
		} else {
			d.classAndObject(nil)
			v = d.primitive(c.Members[i])
		}
		if n != nil {
			d.push(n.Items[i].Box(&d.b, v))
		}
		d.c.Close()
	}
}

func (d *decoder) size() int { return d.c.Count(d.number(sizeTerms, 4), 1) }

func (d *decoder) collection(k schema.Kind, n *jvm.Node) { d.entries(d.size(), k, k == schema.Map, n) }

func (d *decoder) entries(size int, k schema.Kind, inPairs bool, n *jvm.Node) {
	for i := 0; i < size && !d.c.Failed(); i++ {
		if d.c.OpenItem(i); !inPairs || d.private(d.pair, n) {
			d.push(d.classAndObject(itemOf(n, 0)))
			if k.IsMap() {
				d.push(d.classAndObject(itemOf(n, 1)))
			}
		}
		d.c.Close()
	}
}

// cells reads a List that was written cell by cell, without going deeper for each.
func (d *decoder) cells(n *jvm.Node) {
	for i := 0; ; i++ {
		d.item(i, itemOf(n, 0))
		offset := d.c.Offset()
		c := d.class()
		if c == d.cons && (!d.references || d.c.Peek() == notNull) && d.fresh() {
			continue
		}
		if rest := d.objectOf(c, n, offset); n != nil && d.wrong == "" && !d.c.Failed() {
			d.stack = append(d.stack, d.b.Items(rest)...)
		}
		return
	}
}

// vector reads a Scala 2.13 Vector's fields, and puts their elements in order.
func (d *decoder) vector(c *class, n *jvm.Node) {
	depth, start, offset := c.Arity, len(d.stack), d.c.Offset()
	slice := func(dimensions, first int) int {
		before := len(d.stack)
		if d.private(d.objectArrays[dimensions], n) {
			d.vectorArray(itemOf(n, 0), dimensions, first-before)
		}
		return len(d.stack) - before
	}
	data := slice(depth, 1<<((depth-1)*jvm.VectorBits))
	size := 0
	for range depth {
		size = int(d.number(scalaTerms, 4))
	}
	prefixes := 0
	for dimensions := 1; dimensions < depth; dimensions++ {
		prefixes += slice(dimensions, prefixes)
	}
	rotate(d.stack[start:], data)
	for dimensions, suffixes := 1, len(d.stack); dimensions < depth; dimensions++ {
		before := len(d.stack) - suffixes
		slice(dimensions, (size-1)&^(1<<(dimensions*jvm.VectorBits)-1))
		rotate(d.stack[suffixes:], before)
	}
	if len(d.stack)-start != size {
		d.misread(offset, "a Vector's length is not the number of its elements")
	}
}

// rotate moves the first n items to the end.
func rotate(items []record.Value, n int) {
	slices.Reverse(items[:n])
	slices.Reverse(items[n:])
	slices.Reverse(items)
}

// vectorArray numbers each element by its place on the stack plus shift.
func (d *decoder) vectorArray(element *jvm.Node, dimensions, shift int) {
	for length := d.length(); length > 0 && !d.c.Failed(); length-- {
		if dimensions == 1 {
			d.item(len(d.stack)+shift, element)
		} else if d.fresh() {
			d.vectorArray(element, dimensions-1, shift)
		}
	}
}

func (d *decoder) collision(c *class, n *jvm.Node) {
	d.number(scalaTerms, 4)
	if d.private(d.byName[collisionList(c.Class)], n) {
		d.collection(c.Kind, n)
	}
	if c.Kind == schema.Set {
		d.number(scalaTerms, 4)
	}
}

// foreign reads an object of a class that no record can have, as far as its layout is known.
func (d *decoder) foreign(c *class) {
	switch fields, known := strings.CutPrefix(c.layout, "("); {
	case c.layout == "*":
		d.collection(schema.Seq, nil)
	case c.layout == "[":
		d.array(d.objectArrays[1].component, nil)
	case !known:
		d.c.Fail("Kryo goes on to read a %s, whose layout the types do not give", c.name)
	default:
		for _, code := range []byte(strings.TrimSuffix(fields, ")")) {
			switch code {
			case 'L':
				d.classAndObject(nil)
			case 'T':
				d.objectOrNull(d.byName["java.lang.String"], nil)
			default:
				d.primitive(jvm.KindOf(code))
			}
		}
	}
}
