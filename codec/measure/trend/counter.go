package trend

import (
	"fmt"
	"math"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// mostDigits is as many as any number of a text is read to.
const mostDigits = 18

var mostOfKind = map[schema.Kind]int64{
	schema.Short: math.MaxInt16, schema.Int: math.MaxInt32, schema.Long: math.MaxInt64, schema.String: 1e18 - 1,
}

// Counter is a number that keeps rising or falling along the sample, as an ID does. It stands in a
// field of its own, or inside a text such as rider17.
type Counter struct {
	Place record.Place
	// run says which run of digits it is, in a text.
	run int
	// It went from first to last in span records.
	first, last, span int64
}

// At returns the counter's value at a row of the data set, if it keeps its pace.
func (c *Counter) At(row int64) int64 { return c.moved(c.first, row) }

// moved returns a value as it would be so many rows on. A countdown stops at 0.
func (c *Counter) moved(n, rows int64) int64 {
	most, least := mostOfKind[c.Place.Type.Kind], int64(0)
	if min(c.first, c.last) < 0 {
		least = -most
	}
	switch to := float64(n) + (float64(c.last)-float64(c.first))*float64(rows)/float64(c.span); {
	case to >= float64(most):
		return most
	case to <= float64(least):
		return least
	default:
		return int64(to)
	}
}

// MustGoOn reports whether the counter covers too little ground for the sample to have been drawn
// from all through so many rows. Otherwise it may have been.
func (c *Counter) MustGoOn(rows int64) bool {
	return math.Abs(float64(c.last)-float64(c.first)) < float64(rows)/2
}

// ExtraDigits returns how many more digits it has, on average, in so many rows than in the sample.
func (c *Counter) ExtraDigits(rows int64) (extra float64) {
	const points = 64
	digits := func(row int64) float64 { return float64(len(strconv.FormatInt(c.At(row), 10))) }
	for i := int64(1); i < 2*points; i += 2 {
		extra += (digits(rows/(2*points)*i) - digits(c.span*i/(2*points))) / points
	}
	return extra
}

func byType(counters []*Counter) map[*schema.Type][]*Counter {
	found := map[*schema.Type][]*Counter{}
	for _, c := range counters {
		found[c.Place.Type] = append(found[c.Place.Type], c)
	}
	return found
}

// Advance returns a copy of a batch with these counters as they would be so many rows on.
func Advance(b *record.Batch, root *schema.Type, counters []*Counter, rows int64) *record.Batch {
	moved := new(record.Batch)
	for _, v := range b.Records {
		moved.Records = append(moved.Records, Moved(moved, root, moved.Copy(b, root, v), counters, rows))
	}
	return moved
}

// Moved is Advance for one record, which it changes in place.
func Moved(b *record.Batch, root *schema.Type, v record.Value, counters []*Counter, rows int64) record.Value {
	return b.Rewrite(record.Place{Type: root}, v, func(at record.Place, v record.Value) record.Value {
		for _, c := range counters {
			if c.Place.Type == at.Type {
				v = c.advance(b, v, rows)
			}
		}
		return v
	})
}

func (c *Counter) advance(b *record.Batch, v record.Value, rows int64) record.Value {
	switch t := c.Place.Type; {
	case t.IsRaw():
		return record.Int(c.moved(v.Int(), rows))
	case v == record.Null:
		return v
	case t.Boxed:
		return b.Add(record.Int(c.moved(b.Item(v, 0).Int(), rows)))
	}
	text := b.Bytes(v)
	start, end := digitRun(text, c.run)
	n, err := strconv.ParseInt(string(text[start:end]), 10, 64)
	if err != nil {
		return v
	}
	return b.AddString(fmt.Sprintf("%s%0*d%s", text[:start], end-start, c.moved(n, rows), text[end:]))
}

// digitRun finds a run of digits by its number. It is empty if there are not so many.
func digitRun(text []byte, run int) (start, end int) {
	isDigit := func(at int) bool { return text[at]-'0' <= 9 }
	for range run + 1 {
		for start = end; start < len(text) && !isDigit(start); {
			start++
		}
		for end = start; end < len(text) && isDigit(end); {
			end++
		}
	}
	return start, end
}
