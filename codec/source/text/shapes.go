package text

// shapes is what a survey has learnt of nested records, in whichever notation.
type shapes struct {
	root shape
	// fields is at least the number of fields under root.
	fields int
}

// admit checks the shapes after a record was observed, unless that gave a fault.
func (s *shapes) admit(record []byte, fault *Error) *Error {
	switch {
	case fault != nil:
		return fault
	case s.root.Traits.mixed() && s.root.Traits&(isObject|isArray) != 0:
		return errorf("%s is of another sort than the records before it; remove it, or declare the types", quote(record))
	case s.fields > 2*MaxFields:
		return s.compact()
	}
	return nil
}

// compact turns the objects that are maps into maps, and holds the rest to the limit.
func (s *shapes) compact() *Error {
	if s.fields = s.root.compact(true); s.fields > MaxFields {
		return tooManyFields()
	}
	return nil
}

// valueOf returns the shape for the value of the key at a position in the latest of sh's objects.
func (s *shapes) valueOf(sh *shape, key []byte, position int) (*shape, *Error) {
	if position == 0 {
		sh.expected = 0
	}
	f := sh.find(key)
	if f == nil {
		return s.valueOfNew(sh, key)
	}
	if sh.expected = f.index + 1; f.lastObject != sh.Objects {
		f.Present, f.lastObject = f.Present+1, sh.Objects
	}
	return &f.shape, nil
}

func (s *shapes) valueOfNew(sh *shape, key []byte) (*shape, *Error) {
	// One object may be a map of millions, so it is judged each time that it doubles.
	if n := len(sh.Fields); n > mostParameters && n&(n-1) == 0 && sh.isMap(sh == &s.root) {
		sh.becomeMap()
		s.fields -= n
	}
	if sh.Values != nil {
		return sh.Values, nil
	}
	if s.fields++; s.fields > 10*MaxFields {
		return nil, tooManyFields()
	}
	f := sh.add(string(key))
	sh.expected, f.Present, f.lastObject = f.index+1, 1, sh.Objects
	return &f.shape, nil
}

func (s *shapes) declare(d *declarations) (root string, err error) {
	if fault := s.compact(); fault != nil {
		return "", fault
	}
	if s.root.Traits.sort() != isObject || s.root.Values != nil {
		d.partition = nil
	}
	return d.rootType(&s.root), nil
}
