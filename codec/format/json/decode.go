package json

import (
	"bytes"
	"encoding/base64"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

type decoder struct{ *neutral.Reader }

func (d decoder) line(root *neutral.Node) record.Value {
	v := d.value(root)
	d.space(lineSeparator)
	return v
}

func (d decoder) space(term *wire.Term) {
	for c := d.Peek(); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = d.Peek() {
		d.Byte()
	}
	d.Note(term)
}

// accept consumes c if it is the next token.
func (d decoder) accept(c byte, term *wire.Term) bool {
	if d.Peek() <= ' ' {
		d.space(whiteSpace)
	}
	if d.Peek() != c {
		return false
	}
	d.NoteBytes(term, d.Take(1))
	return true
}

func (d decoder) expect(c byte, term *wire.Term) {
	if d.accept(c, term) {
		return
	}
	if got := d.Byte(); !d.Failed() {
		d.Fail("%q stands where %q (%s) should", got, c, term.Name)
	}
}

// next reports whether the i-th value of an object or array follows, and otherwise reads its end.
func (d decoder) next(i int, end byte, endTerm *wire.Term) bool {
	if d.accept(end, endTerm) {
		return false
	}
	if i > 0 {
		d.expect(',', valueSeparator)
	}
	return !d.Failed()
}

func (d decoder) value(n *neutral.Node) record.Value {
	d.space(whiteSpace)
	if bytes.HasPrefix(d.Rest(), []byte("null")) {
		v := d.Absent(n)
		d.NoteBytes(null, d.Take(len("null")))
		return v
	}
	d.OpenLayers(n)
	return d.Some(n, d.present(n))
}

func (d decoder) present(n *neutral.Node) record.Value {
	switch {
	case n.Form == neutral.Object:
		return d.object(n)
	case n.Form == neutral.Union:
		return d.union(n)
	case n.Form == neutral.Tuple:
		return d.tuple(n)
	case n.Form == neutral.List, n.Form == neutral.Map:
		return d.collection(n)
	case n.Form == neutral.Bytes:
		return d.base64(n)
	case n.Form == neutral.Bool:
		return d.NoteScalar(boolean, n, d.FromText(n, d.word()))
	case isNumber(n.Form) && d.Peek() != '"':
		return d.NoteScalar(number, n, d.FromText(n, d.word()))
	}
	return d.quoted(n)
}

// word consumes a number or a literal name.
func (d decoder) word() []byte { return d.Take(max(wordSize(d.Rest()), 1)) }

func wordSize(rest []byte) (size int) {
	for _, c := range rest {
		if c != '-' && c != '+' && c != '.' && !neutral.IsAlphanumeric(rune(c)) {
			break
		}
		size++
	}
	return size
}

func (d decoder) chars() []byte {
	d.expect('"', quotationMark)
	text, size := consumeChars(d.Rest(), &d.Scratch)
	if size < 0 {
		d.Fail("the string has no closing quotation mark, or holds a bad escape, a control character or bytes that are not UTF-8")
	}
	d.Take(size)
	return text
}

func (d decoder) quoted(n *neutral.Node) record.Value {
	v := d.NoteScalar(stringChars, n, d.FromText(n, d.chars()))
	d.expect('"', quotationMark)
	return v
}

func (d decoder) base64(n *neutral.Node) record.Value {
	text := d.chars()
	// The text may lie at the start of Scratch, so the content goes after that much room.
	d.Scratch = append(d.Scratch[:0], text...)
	var err error
	if d.Scratch, err = base64.StdEncoding.AppendDecode(d.Scratch, text); err != nil {
		d.Fail("%s: the string is not Base64", n.Place())
	}
	v := d.Bytes(base64Chars, d.Scratch[len(text):])
	d.expect('"', quotationMark)
	return v
}

func (d decoder) object(n *neutral.Node) record.Value {
	v := d.NewStruct(n.Struct)
	d.expect('{', beginObject)
	d.Enter()
	for i := 0; d.next(i, '}', endObject); i++ {
		if m := d.name(n, i); m != nil {
			d.SetMember(v, m, d.value(m.Node))
			d.Close()
		}
	}
	d.Ascend()
	return v
}

// name reads a member's name and its colon, and opens its group unless it returns nil: after a
// fault, or after the whole of a tag.
func (d decoder) name(n *neutral.Node, i int) *neutral.Member {
	d.space(whiteSpace)
	name, size := []byte(nil), -1
	if d.Byte() == '"' {
		name, size = consumeChars(d.Rest(), &d.Scratch)
	}
	if size < 0 {
		d.Fail("the name of a field of %s should stand here, in quotation marks", n.Type)
		return nil
	}
	d.Take(size + 1)
	if i == 0 && n.InUnion && string(name) == neutral.TagKey {
		d.NoteText(memberName, neutral.TagKey)
		d.expect(':', nameSeparator)
		d.NoteBytes(className, d.chars())
		d.expect('"', quotationMark)
		return nil
	}
	m := d.Member(n, i, name)
	if m != nil {
		d.OpenMember(m)
		d.NoteText(memberName, m.Name)
		d.expect(':', nameSeparator)
	}
	return m
}

func (d decoder) tuple(n *neutral.Node) record.Value {
	v := d.Batch.New(n.Struct.Width)
	d.expect('[', beginArray)
	for i, m := range n.Struct.Members {
		if i > 0 {
			d.expect(',', valueSeparator)
		}
		d.OpenItem(i)
		d.Batch.Set(v, i, d.value(m.Node))
		d.Close()
	}
	d.expect(']', endArray)
	return v
}

func (d decoder) collection(n *neutral.Node) record.Value {
	mark := len(d.Stack)
	if n.Form == neutral.Map && keysAreNames(n) {
		d.expect('{', beginObject)
		for i := 0; d.next(i, '}', endObject); i++ {
			d.OpenItem(i)
			d.Push(d.Wrap(n.Key, d.quoted(n.Key)))
			d.expect(':', nameSeparator)
			d.Push(d.value(n.Elem))
			d.Close()
		}
		return d.Collect(mark)
	}
	d.expect('[', beginArray)
	for i := 0; d.next(i, ']', endArray); i++ {
		d.OpenItem(i)
		if n.Form == neutral.Map {
			d.pair(n)
		} else {
			d.Push(d.value(n.Elem))
		}
		d.Close()
	}
	return d.Collect(mark)
}

func (d decoder) pair(n *neutral.Node) {
	d.expect('[', beginArray)
	d.Push(d.value(n.Key))
	d.expect(',', valueSeparator)
	d.Push(d.value(n.Elem))
	d.expect(']', endArray)
}
