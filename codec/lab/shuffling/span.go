package shuffling

// span is a figure with its range.
type span struct{ low, likely, high float64 }

func sure(x float64) span { return span{x, x, x} }

func (s span) plus(o span) span { return span{s.low + o.low, s.likely + o.likely, s.high + o.high} }

func (s span) times(o span) span { return span{s.low * o.low, s.likely * o.likely, s.high * o.high} }

// widened moves the ends out by fractions of themselves.
func (s span) widened(below, above float64) span {
	return span{s.low * max(1-below, 0), s.likely, s.high * (1 + above)}
}

// including moves the ends out to those of another.
func (s span) including(o span) span { return span{min(s.low, o.low), s.likely, max(s.high, o.high)} }
