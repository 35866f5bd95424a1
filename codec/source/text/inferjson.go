package text

// jsonSurvey learns the shape of JSON records.
type jsonSurvey struct {
	*documents
	classifier
	shapes
}

func (s *jsonSurvey) enter(f *File, w *window, _ *notes) { s.documents = f.newDocuments(w) }

func (s *jsonSurvey) next(last int64) error {
	if err := s.seek(last); err != nil {
		return err
	}
	text, err := s.whole()
	if err != nil {
		return err
	}
	s.scanner.reset(text)
	if fault := s.admit(text, s.observe(&s.root)); fault != nil {
		return fault.at(s.line(-len(text)))
	}
	return nil
}

// whole passes over a record before it is observed, so that no part of it is seen cut short or twice.
func (s *jsonSurvey) whole() (text []byte, err error) {
	if text = pairedOnItsLine(s.rest()); text != nil {
		s.pos += len(text)
		return text, nil
	}
	err = s.read(func(scanner *jsonScanner) (fault *Error) {
		text, fault = scanner.skip()
		return fault
	})
	return text, err
}

// pairedOnItsLine returns the object that p starts with, or nil unless its braces pair before a line
// break. It checks nothing else, and so is several times as fast as the scanner.
func pairedOnItsLine(p []byte) []byte {
	depth, inString := 0, false
	for i := 0; i < len(p) && p[0] == '{'; i++ {
		switch c := p[i]; {
		case !pairingStops[c]:
		case c == '"':
			inString = !inString
		case c == '\\' && i+1 < len(p) && !isBreak(p[i+1]):
			i++
		case isBreak(c):
			return nil
		case inString:
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return p[:i+1]
			}
		}
	}
	return nil
}

var pairingStops = [256]bool{'"': true, '\\': true, '\n': true, '\r': true, '{': true, '}': true}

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
	sh.Traits, sh.latest = sh.Traits|seen, seen
	return fault
}

func (s *jsonSurvey) observeObject(sh *shape) *Error {
	sh.Objects++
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
	if sh.Element == nil {
		sh.Element = new(shape)
	}
	var slots [longestTuple]traits
	n, fault := s.scanner.each(func(i int) *Error {
		fault := s.observe(sh.Element)
		if i < len(slots) {
			slots[i] = sh.Element.latest
		}
		return fault
	})
	if n > len(slots) {
		n = 0
	}
	sh.addSlots(slots[:n])
	return fault
}
