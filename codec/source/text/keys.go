package text

import (
	"math"
	"slices"
)

// Keys returns the names that the first records give their values, each once: a header's columns,
// or the keys of JSON or printed objects. It needs no types, and reads only the start of the text.
// A fault in the records ends the list, and is left for a reader to report.
func (f *File) Keys() []string {
	if f.header != nil {
		return slices.DeleteFunc(slices.Clone(f.header), func(name string) bool { return name == "" })
	}
	h, err := readHead(f.text, atoi([]byte(f.options.SkipLines)))
	if err != nil {
		return nil
	}
	if f.body > h.offset && f.body-h.offset <= int64(len(h.text)) {
		h = h.from(f.body)
	}
	found := keyList{seen: map[string]bool{typeKey: true}}
	switch f.options.Format {
	case formatJSON:
		found.addJSON(f.newDocuments(h.window()))
	case formatPrinted:
		found.addPrinted(f.newPrintouts(h.window(), new(notes)))
	default:
		// Without types, a header above nothing but text passes for a record.
		if rows := h.sample(f.dialect, 1).rows; len(rows) > 0 && f.options.Header == "" && f.width > 1 && !anyValue(rows[0].cells) {
			for _, cell := range rows[0].cells {
				found.add(headerName(cell))
			}
		}
	}
	return found.keys
}

type keyList struct {
	keys []string
	seen map[string]bool
}

func (l *keyList) add(key []byte) {
	if len(key) > 0 && len(key) <= longestName && len(l.keys) < MaxFields && !l.seen[string(key)] {
		l.keys, l.seen[string(key)] = append(l.keys, string(key)), true
	}
}

func (l *keyList) addJSON(d *documents) {
	var first jsonScanner
	records := 0
	for ; records < fewRows && d.seek(math.MaxInt64) == nil; records++ {
		if records == 0 {
			first.p = d.rest()
		}
		if d.read(l.addObject) != nil {
			break
		}
	}
	if records <= 1 && !d.wrapped && enterWrapper(&first, 0) {
		l.keys, l.seen = nil, map[string]bool{typeKey: true}
		_, _ = first.each(func(int) *Error { return l.addObject(&first) }) // The head may end inside it.
	}
}

func (l *keyList) addObject(s *jsonScanner) *Error {
	if s.peek() != '{' {
		_, fault := s.skip()
		return fault
	}
	return s.eachKey(func(key []byte) *Error {
		l.add(key)
		_, fault := s.skip()
		return fault
	})
}

var wrapperKeys = []string{"data", "results", "result", "records", "rows", "response", "content", "value", "docs", "hits"}

// enterWrapper moves to the array of objects that an API's usual keys lead to, if there is one.
func enterWrapper(s *jsonScanner, depth int) bool {
	if s.peek() != '{' || depth == deepestWrapper {
		return s.peek() == '[' && depth > 0 && (&jsonScanner{p: s.p, pos: s.pos + 1}).peek() == '{'
	}
	for i := 0; ; i++ {
		if more, _ := s.next(i, '}'); !more {
			return false
		}
		key, fault := s.key()
		if fault != nil {
			return false
		}
		if inner := *s; isOneOf(key, wrapperKeys) && enterWrapper(&inner, depth+1) {
			*s = inner
			return true
		}
		if _, fault := s.skip(); fault != nil {
			return false
		}
	}
}

func (l *keyList) addPrinted(c *printouts) {
	parser := printParser{notes: new(notes)}
	for range fewRows {
		it, err := c.next(math.MaxInt64)
		if err != nil {
			return
		}
		v := parser.parse(it.text, anyCount)
		for _, item := range v.items {
			l.add(item.appendKey(nil))
		}
		parser.release(v)
	}
}
