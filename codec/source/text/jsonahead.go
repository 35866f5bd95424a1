package text

// A Union's class may be told by its last key, so the reader looks ahead and comes back.

// position is a place in the text to come back to.
type position struct{ pos, depth int }

func (s *jsonScanner) mark() position { return position{s.pos, s.depth} }

func (s *jsonScanner) rewind(to position) { s.pos, s.depth = to.pos, to.depth }

// span is where an object or array starts and ends.
type span struct{ start, end int32 }

// leap is skip for looking ahead. It remembers where long values end, so that Unions inside Unions
// do not scan their text once for each level.
func (s *jsonScanner) leap() (text []byte, fault *Error) {
	const shortest = 32
	c := s.peek()
	if c != '{' && c != '[' {
		return s.skip()
	}
	start, low := s.pos, 0
	for high := len(s.spans); low < high; {
		if middle := (low + high) / 2; int(s.spans[middle].start) < start {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(s.spans) {
		if int(s.spans[low].start) != start {
			return s.skip()
		}
		s.pos = int(s.spans[low].end)
		return s.p[start:s.pos], nil
	}
	s.spans = append(s.spans, span{start: int32(start)})
	leapItem := func() *Error {
		_, fault := s.leap()
		return fault
	}
	if c == '{' {
		fault = s.eachKey(func([]byte) *Error { return leapItem() })
	} else {
		_, fault = s.each(func(int) *Error { return leapItem() })
	}
	if s.spans[low].end = int32(s.pos); s.pos-start < shortest || fault != nil {
		s.spans = s.spans[:low]
	}
	return s.p[start:s.pos], fault
}

// count returns the number of elements in the array that s is at, and stays there unless it is broken.
func (s *jsonScanner) count() (int, *Error) {
	start := s.mark()
	n, fault := s.each(func(int) *Error {
		_, fault := s.leap()
		return fault
	})
	if fault == nil {
		s.rewind(start)
	}
	return n, fault
}
