package text

import "math"

// jsonSurvey learns the shape of JSON records.
type jsonSurvey struct {
	*documents
	classifier
	shapes
}

func (s *jsonSurvey) enter(f *File, w *window) { s.documents = f.newDocuments(w) }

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
	if fault := s.admit(text, s.observe(&s.root)); fault != nil {
		return fault.at(s.line(-len(text)))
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
	position := -1
	return s.scanner.eachKey(func(key []byte) *Error {
		position++
		value, fault := s.valueOf(sh, key, position)
		if fault != nil {
			return fault
		}
		return s.observe(value)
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
