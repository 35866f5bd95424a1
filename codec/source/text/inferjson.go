package text

import "math"

// jsonSurvey learns the shape of JSON records.
type jsonSurvey struct {
	*documents
	classifier
	root shape
	// fields is at least the number of fields under root.
	fields int
}

func (s *jsonSurvey) next() error {
	if err := s.seek(math.MaxInt64); err != nil {
		return err
	}
	// The record is checked whole first, so that no part of it is seen cut short or twice.
	var text []byte
	err := s.read(func(scanner *jsonScanner) (fault *Error) {
		text, fault = scanner.skip()
		return fault
	})
	if err != nil {
		return err
	}
	s.scanner.reset(text)
	fault := s.observe(&s.root)
	switch {
	case fault == nil && s.root.mixed() && s.root.traits&(isObject|isArray) != 0:
		fault = errorf("%s is of another sort than the records before it; remove it, or declare the types", quote(text))
	case fault == nil && s.fields > 2*MaxFields:
		fault = s.compact()
	}
	if fault != nil {
		return fault.at(s.line(-len(text)))
	}
	return nil
}

// compact turns the objects that are maps into maps, and holds the rest to the limit.
func (s *jsonSurvey) compact() *Error {
	if s.fields = s.root.compact(true); s.fields > MaxFields {
		return tooManyFields()
	}
	return nil
}

// observe adds the value that the scanner is at to a shape.
func (s *jsonSurvey) observe(sh *shape) (fault *Error) {
	var seen traits
	switch s.scanner.peek() {
	case '{':
		seen, fault = isObject, s.observeObject(sh)
	case '[':
		seen, fault = isArray, s.observeArray(sh)
	case '"':
		_, fault = s.scanner.string()
		seen = isText
	default:
		var text []byte
		text, fault = s.scanner.literal()
		seen = s.literal(text)
	}
	sh.traits, sh.latest = sh.traits|seen, seen
	return fault
}

func (s *jsonSurvey) observeObject(sh *shape) *Error {
	sh.objects++
	expected := 0
	return s.scanner.eachKey(func(key []byte) *Error {
		if sh.values != nil {
			return s.observe(sh.values)
		}
		f := sh.find(key, expected)
		if f == nil {
			if s.fields++; s.fields > 10*MaxFields {
				return tooManyFields()
			}
			f = sh.add(string(key))
		}
		if expected = f.index + 1; f.lastObject != sh.objects {
			f.present, f.lastObject = f.present+1, sh.objects
		}
		fault := s.observe(&f.shape)
		// One object may be a map of millions, so it is judged each time that it doubles.
		if n := len(sh.fields); n == f.index+1 && f.present == 1 && n > mostParameters && n&(n-1) == 0 && sh.isMap(sh == &s.root) {
			sh.becomeMap()
			s.fields -= n
		}
		return fault
	})
}

func (s *jsonSurvey) observeArray(sh *shape) *Error {
	if sh.element == nil {
		sh.element = new(shape)
	}
	var slots [longestTuple]traits
	n, fault := s.scanner.each(func(i int) *Error {
		fault := s.observe(sh.element)
		if i < len(slots) {
			slots[i] = sh.element.latest
		}
		return fault
	})
	if n > len(slots) {
		n = 0
	}
	sh.addSlots(slots[:n])
	return fault
}

func (s *jsonSurvey) declare() (source, root string, err error) {
	if fault := s.compact(); fault != nil {
		return "", "", fault
	}
	d := newDeclarations()
	root = d.rootType(&s.root)
	return d.source(), root, nil
}
