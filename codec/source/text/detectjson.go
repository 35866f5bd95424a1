package text

import (
	"bytes"
	"math"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// startsAsJSON tells JSON, even broken, from a table or a log whose lines start with a bracket.
func (h head) startsAsJSON() bool {
	s := &jsonScanner{p: h.text}
	first := s.peek()
	for s.null() {
		first = s.peek()
	}
	if first != '{' && first != '[' {
		return false
	}
	inner := &jsonScanner{p: h.text, pos: s.pos + 1}
	if _, fault := s.skip(); fault != nil {
		c := inner.peek()
		return s.atEnd() || c == '"' || c == '{' || c == '[' || c == '\'' || first == '{' && bytes.ContainsRune(firstLine(h.text), ':')
	}
	rest := bytes.Trim(firstLine(h.text[s.pos:]), " ,")
	// A log has spaces between its brackets: [1] [INFO].
	return len(bytes.TrimSpace(rest)) == 0 || rest[0] == first && (first == '{' || h.text[s.pos] != ' ')
}

// startsWithNames reports whether the head has JSON strings, one a line, and then an object or its end.
func (h head) startsWithNames() bool {
	s, found := &jsonScanner{p: h.text}, false
	for s.peek() == '"' || s.peek() == 'n' {
		found = found || s.peek() == '"'
		if _, fault := s.skip(); fault != nil || len(bytes.TrimSpace(firstLine(h.text[s.pos:]))) > 0 {
			return false
		}
	}
	return found && (s.atEnd() || s.peek() == '{')
}

func firstLine(p []byte) []byte {
	if i := bytes.IndexAny(p, "\r\n"); i >= 0 {
		return p[:i]
	}
	return p
}

// holdsJSONStrings reports whether the head is JSON strings and nulls: one a line, or one array.
// Numbers may stand among them if that is allowed.
func (h head) holdsJSONStrings(orNumbers bool) bool {
	s, found := &jsonScanner{p: h.text}, false
	item := func(int) *Error {
		if s.null() {
			return nil
		}
		quoted := s.peek() == '"'
		if !quoted && !orNumbers {
			return s.unexpected("a string")
		}
		_, fault := s.skip()
		found = found || quoted
		return fault
	}
	if s.peek() == '[' {
		_, fault := s.each(item)
		return found && s.atEnd() && (fault == nil || !h.complete)
	}
	for !s.atEnd() {
		if item(0) != nil || len(bytes.TrimSpace(firstLine(h.text[s.pos:]))) > 0 {
			return false
		}
	}
	return found
}

func (f *File) detectJSON(h head, root *schema.Type) *Error {
	f.options.Format = formatJSON
	if f.wrapped = h.wrapsRecords(root); root != nil && root.Kind == schema.Object || isHierarchy(root) {
		if fault := f.findWrapper(h, root); fault != nil {
			return fault
		}
	}
	var evidence orderEvidence
	d := f.newDocuments(h.window())
	for d.seek(math.MaxInt64) == nil {
		if d.read(evidence.addJSON) != nil {
			// A fault is for the reader to report. The head may also just end inside a record.
			f.spansLines = f.spansLines || !h.complete && d.scanner.atEnd()
			break
		}
		f.spansLines = f.spansLines || d.spansLines
	}
	f.settleOrder(evidence)
	return nil
}

// wrapsRecords reports whether an opening "[" holds the records, or starts the first of them.
func (h head) wrapsRecords(root *schema.Type) bool {
	s := &jsonScanner{p: h.text}
	if s.peek() != '[' {
		return false
	}
	whole, inner := *s, jsonScanner{p: h.text, pos: s.pos + 1}
	_, fault := s.skip()
	alone := fault != nil || s.atEnd()
	switch {
	case root == nil:
		return alone
	case hasParent(root):
		root = root.Args[0]
	case isHierarchy(root):
		return alone || inner.peek() == '{' || inner.peek() == '['
	}
	if !startsLike(root, whole, 0) {
		return alone || startsLike(root, inner, 0)
	}
	// The first member could be a record too. Records are far more often objects than arrays.
	if c := inner.peek(); !alone || c == ']' || !startsLike(root, inner, 0) {
		return false
	}
	_, fault = newBuilder(spelling{}).value(root, &whole)
	return fault != nil || root.Kind == schema.Object && inner.peek() == '{' && namesAField(root.Class, inner)
}

// startsLike reports whether the brackets that s starts with suit t.
func startsLike(t *schema.Type, s jsonScanner, depth int) bool {
	switch c := s.peek(); {
	case depth > MaxDepth:
		return false
	case s.null():
		return !t.IsRaw()
	case t.Kind == schema.Option:
		return startsLike(t.Args[0], s, depth+1)
	case isValueClass(t):
		return c == '{' || startsLike(t.Item(0), s, depth+1)
	case isVector(t):
		return c == '{' || startsLike(asTable(t), s, depth+1)
	case hasParent(t):
		return startsLike(t.Args[0], s, depth+1)
	case t.Kind == schema.Union || t.Kind == schema.Enum || t.Class != nil && t.Class.Flavor == schema.Module:
		return c != '[' && (c != '{' || !isAny(t))
	case c == '{':
		return hasMembers(t) || t.Kind.IsMap()
	case c != '[':
		return t.Kind.IsScalar() || c == '"' && t.IsBinary()
	case t.Kind.IsScalar():
		return false
	}
	s.pos++
	if empty := s.peek() == ']'; empty || hasMembers(t) && members(t) == 0 {
		return empty && (!hasMembers(t) || members(t) == 0)
	}
	if t.Kind.IsMap() {
		return startsLike(&schema.Type{Kind: schema.Tuple, Args: t.Args}, s, depth+1)
	}
	return startsLike(t.Item(0), s, depth+1)
}

// namesAField reports whether the first key of the object that s is at belongs to c.
func namesAField(c *schema.Class, s jsonScanner) bool {
	if s.pos++; s.peek() != '"' {
		return false
	}
	key, _ := s.string()
	i, _ := newNames(c).find(key)
	return i >= 0
}
