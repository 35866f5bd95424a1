package trend

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

const (
	// leastSeen is the fewest values from which an order can be told.
	leastSeen = 32
	// mostRuns is the most runs of equal values that still count as a few groups.
	mostRuns = 16
	// mostNumbers is how many runs of digits in a text are followed.
	mostNumbers = 4
)

var blanks = []string{"", `\n`, "null", "none", "na", "n/a", "-"}

// column follows the values at one place.
type column struct {
	place record.Place
	seen  int
	// runs has the value of each run of equal ones, until there are too many or one returns.
	runs  []string
	mixed bool

	numbers [mostNumbers]movement
	// order follows a text's place in the alphabet.
	order         movement
	previous      []byte
	lengthsDiffer bool
}

// movement is how a number moves along the sample.
type movement struct {
	seen, rises, falls int
	first, last        int64
}

func (m *movement) observe(n int64) {
	switch {
	case m.seen == 0:
		m.first = n
	case n > m.last:
		m.rises++
	case n < m.last:
		m.falls++
	}
	m.seen, m.last = m.seen+1, n
}

// isSteady reports whether it keeps to one direction, but for a few slips.
func (m *movement) isSteady() bool {
	const leastSteps, stepsPerSlip = 4, 20
	steps, slips := m.rises, m.falls
	if m.last < m.first {
		steps, slips = slips, steps
	}
	return m.last != m.first && steps >= leastSteps && steps >= stepsPerSlip*slips
}

func (c *column) observe(b *record.Batch, v record.Value) {
	t := c.place.Type
	if v == record.Null && !t.IsRaw() {
		return
	}
	if c.seen++; !c.mixed {
		c.observeRun(b, v)
	}
	switch {
	case t.Kind == schema.String:
		c.observeText(b.Bytes(v))
	case mostOfKind[t.Kind] == 0:
	case t.Boxed:
		c.numbers[0].observe(b.Item(v, 0).Int())
	default:
		c.numbers[0].observe(v.Int())
	}
}

func (c *column) observeRun(b *record.Batch, v record.Value) {
	value := b.Text(c.place.Type, v)
	if i := slices.Index(c.runs, value); i < 0 {
		c.runs, c.mixed = append(c.runs, value), len(c.runs) == mostRuns
	} else {
		c.mixed = i < len(c.runs)-1
	}
}

func (c *column) observeText(text []byte) {
	if c.seen > 1 {
		c.order.observe(c.order.last + int64(bytes.Compare(text, c.previous)))
		c.lengthsDiffer = c.lengthsDiffer || len(text) != len(c.previous)
	}
	c.previous = text
	for i := range c.numbers {
		start, end := digitRun(text, 0)
		n, err := strconv.ParseInt(string(text[start:min(end, start+mostDigits)]), 10, 64)
		if start == end {
			return
		} else if err == nil {
			c.numbers[i].observe(n)
		}
		text = text[end:]
	}
}

// isGrouped reports whether the values come in a few runs, or in one. A flag that never changes and
// a text that is never given are too common to mean that.
func (c *column) isGrouped() bool {
	kind := c.place.Type.Kind
	unused := len(c.runs) == 1 && (kind == schema.Boolean || kind == schema.String && slices.Contains(blanks, strings.ToLower(string(c.previous))))
	return !c.mixed && !unused && c.seen >= leastSeen && c.seen >= 2*len(c.runs)
}

// isSortedText leaves out keys of one length, such as hashes and times, whose order changes no size.
func (c *column) isSortedText() bool {
	return c.seen >= leastSeen && c.lengthsDiffer && c.order.isSteady()
}

func (c *column) counters(span int64) (counters []*Counter) {
	for run, m := range c.numbers {
		if m.isSteady() && 2*m.seen > c.seen {
			counters = append(counters, &Counter{Place: c.place, run: run, first: m.first, last: m.last, span: span})
		}
	}
	return counters
}
