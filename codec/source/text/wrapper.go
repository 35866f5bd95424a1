package text

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// An API answers with an object around its records, as in {"page":1,"data":[{…},{…}]}.

const deepestWrapper = 8

// wrapperSearch looks through such an object for the arrays whose first element names most fields.
type wrapperSearch struct {
	jsonScanner
	// fields has the keys that a record may have, and own those that make the outer object one.
	fields, own *names
	most        int
	paths       [][]string
	// ofUnion says that the fields are those of many classes, of which a record has few.
	ofUnion bool
}

// findWrapper sets the path to the records, if they fit the class better than what holds them.
func (f *File) findWrapper(h head, root *schema.Type) *Error {
	w := &wrapperSearch{jsonScanner: jsonScanner{p: h.text}, ofUnion: root.Kind == schema.Union}
	if w.peek() != '{' {
		return nil
	}
	var list []string
	if w.ofUnion {
		u := newVariants(root)
		list, w.fields = slices.Concat(u.fieldNames, u.tagKeys), newNames(u.outline(true).Class)
	} else {
		list, w.fields = fieldNames(root.Class), newNames(root.Class)
	}
	w.own = namesFrom(list)
	own := countNamedKeys(w.own, w.jsonScanner)
	if 2*own > len(list) {
		return nil
	}
	// The head may end inside the object, and any other fault is for the reader to report.
	for fault := w.search(nil); fault == nil && w.paths != nil && !w.atEnd(); _, fault = w.skip() {
		if own > 0 || w.peek() != '{' || countNamedKeys(w.own, w.jsonScanner) > 0 {
			return nil
		}
	}
	switch {
	case w.most <= own:
		return nil
	case len(w.paths) > 1:
		return errorf("the arrays %s and %s could both hold the records; remove one", quote(strings.Join(w.paths[0], ".")), quote(strings.Join(w.paths[1], ".")))
	}
	f.wrapper, f.wrapped = w.paths[0], true
	f.notes.add("Read the records in the array " + quote(strings.Join(f.wrapper, ".")) + ", and left out what stands around it.")
	return nil
}

// countNamedKeys counts the keys that name a field in the object that s is at.
func countNamedKeys(fields *names, s jsonScanner) (n int) {
	_ = s.eachKey(func(key []byte) *Error {
		if i, _ := fields.find(key); i >= 0 {
			n++
		}
		_, fault := s.skip()
		return fault
	})
	return n
}

func (w *wrapperSearch) search(path []string) *Error {
	return w.eachKey(func(key []byte) *Error {
		path := append(slices.Clip(path), string(key))
		field, _ := w.own.find(key)
		switch first, c := (jsonScanner{p: w.p}), w.peek(); {
		case w.ofUnion && field >= 0:
		case c == '{' && len(path) < deepestWrapper:
			return w.search(path)
		case c == '[':
			if first.pos = w.pos + 1; first.peek() == '{' {
				w.consider(path, countNamedKeys(w.fields, first))
			}
		}
		_, fault := w.skip()
		return fault
	})
}

func (w *wrapperSearch) consider(path []string, named int) {
	if named > w.most {
		w.most, w.paths = named, nil
	}
	if named == w.most && named > 0 {
		w.paths = append(w.paths, path)
	}
}

// passWrapper reads a brace of a wrapper, a key on the way to its records, or one of its other members.
func (d *documents) passWrapper() error {
	var enters, leaves bool
	var other []byte
	err := d.read(func(s *jsonScanner) (fault *Error) {
		c := s.peek()
		if enters, leaves = d.depth == 0 && c == '{', d.depth > 0 && c == '}'; enters || leaves {
			s.pos++
			return nil
		}
		if d.depth == 0 {
			return s.unexpected("an object like the first")
		}
		key, fault := s.key()
		if fault != nil {
			return fault
		}
		opener := byte('{')
		if d.depth == len(d.wrapper) {
			opener = '['
		}
		if enters = string(key) == d.wrapper[d.depth-1] && s.peek() == opener; enters {
			s.pos++
			return nil
		}
		other, fault = s.skip()
		return fault
	})
	switch {
	case enters && d.depth == len(d.wrapper):
		d.inArray = true
	case enters:
		d.depth++
	case leaves:
		d.depth--
	default:
		d.mask.json(other)
	}
	return err
}
