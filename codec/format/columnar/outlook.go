package columnar

import (
	"bytes"
	"math"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Outlook tells from one batch what a batch of more or fewer such rows takes. Only a dictionary
// does not grow in step with the rows.
type Outlook struct {
	// Rows is the number of rows that were seen, and Full the number at which a batch ends.
	Rows, Full int
	columns    []columnOutlook
}

// columnOutlook has the sizes of a column in the rows that were seen.
type columnOutlook struct {
	// fixed is its headers, nulls its list of nulls, and plain its values.
	fixed, nulls, plain float64
	// steady is the least of the encodings that grow in step, and steadiest is that one.
	steady    float64
	steadiest encoding
	// values is nil where there can be no dictionary.
	values *vocabulary
}

// NewOutlook looks at the first batch that these records make.
func NewOutlook(spec wire.Spec, batches []*record.Batch) (*Outlook, error) {
	c, err := compile(spec)
	if err != nil {
		return nil, err
	}
	b, full := c.newBuilder(), false
	for _, batch := range batches {
		for i := 0; i < len(batch.Records) && !full; i++ {
			if full, err = b.add(batch, batch.Records[i]); err != nil {
				return nil, err
			}
		}
	}
	return b.outlook(full), nil
}

func (b *builder) outlook(full bool) *Outlook {
	o, stated := &Outlook{Rows: b.rows, Full: b.rows}, 0
	for i := range b.columns {
		o.columns, stated = append(o.columns, b.outlookOf(&b.columns[i])), stated+b.columns[i].statedSize()
	}
	if !full {
		o.Full = int(min(float64(b.settings.ColumnarBatchSize), math.Ceil(fullBatch*float64(b.rows)/float64(stated))))
	}
	return o
}

func (b *builder) outlookOf(c *column) columnOutlook {
	o := columnOutlook{fixed: intWidth, nulls: float64(len(c.nulls)), plain: float64(len(c.plain)), steady: math.Inf(1)}
	if !hasEncoding(c.kind) {
		return o
	}
	o.fixed += intWidth
	for e := runLength; e < encodings && b.settings.ColumnarCompressed && c.count > 0; e++ {
		switch {
		case !e.supports(c.kind):
		case e == dictionaryEncoding:
			o.values = newVocabulary(c)
		default:
			encoded, _ := b.appendAs(e, nil, c, math.MaxInt)
			if size := float64(len(encoded)); size < o.steady {
				o.steady, o.steadiest = size, e
			}
		}
	}
	return o
}

// Buffers returns the size of all the columns of a batch of so many rows. Lean is 0 for the
// likeliest, and -1 or 1 for the least or the most that these rows allow.
func (o *Outlook) Buffers(rows int, lean float64) (bytes float64) {
	for i := range o.columns {
		size, _ := o.buffer(&o.columns[i], rows, lean)
		bytes += size
	}
	return bytes
}

func (o *Outlook) buffer(c *columnOutlook, rows int, lean float64) (bytes float64, chosen encoding) {
	scale := float64(rows) / float64(o.Rows)
	// An encoding that only just saves enough here may not in the next batch.
	threshold := worthwhile * (1 - lean*2/math.Sqrt(float64(min(rows, o.Rows))))
	plain, encoded, chosen := c.plain*scale, c.steady*scale, c.steadiest
	if c.values != nil {
		if size := c.values.dictionary(scale, lean); size < encoded {
			encoded, chosen = size, dictionaryEncoding
		}
	}
	if encoded >= min(threshold, 1)*plain {
		encoded, chosen = plain, passThrough
	}
	return c.fixed + c.nulls*scale + encoded, chosen
}

// vocabulary is how a column's distinct values accrue.
type vocabulary struct {
	// accrued has the bytes of the distinct values after each value.
	accrued []int32
	entries int
	// once and twice count the values that make just one run or two, and onceBytes sums the former.
	once, twice, onceBytes float64
	// late counts the values that were new in the last lateShare of the column.
	late float64
}

const lateShare = 0.2

func newVocabulary(c *column) *vocabulary {
	v, runs := &vocabulary{}, map[string]int{}
	var previous []byte
	var total int32
	for value := range c.values() {
		if !bytes.Equal(value, previous) {
			if runs[string(value)]++; runs[string(value)] == 1 {
				if total += int32(len(value)); float64(len(v.accrued)) >= (1-lateShare)*float64(c.count) {
					v.late++
				}
			}
		}
		v.accrued, previous = append(v.accrued, total), value
	}
	for value, n := range runs {
		switch n {
		case 1:
			v.once, v.onceBytes = v.once+1, v.onceBytes+float64(len(value))
		case 2:
			v.twice++
		}
	}
	v.entries = len(runs)
	return v
}

// dictionary returns the size of the encoding for scale times the values.
func (v *vocabulary) dictionary(scale, lean float64) float64 {
	count := scale * float64(len(v.accrued))
	bytes, entries := float64(v.accrued[min(int(count), len(v.accrued)-1)]), float64(v.entries)*min(scale, 1)
	if scale > 1 && v.once > 0 {
		unseen := v.unseen(scale, lean)
		bytes, entries = bytes+unseen*v.onceBytes/v.once, entries+unseen
	}
	if entries > mostEntries {
		return math.Inf(1)
	}
	return intWidth + bytes + indexWidth*count
}

// unseen returns how many new values scale times as many rows bring. The next row is new about as
// often as a value was seen just once (Good and Turing), and that rate falls the faster, the more
// were seen twice. It falls fastest where all values are equally common (Chao's bound), and slowly
// where a long tail of rare ones follows a power law.
func (v *vocabulary) unseen(scale, lean float64) float64 {
	const sigmas = 2.5
	rate, more := v.once, scale-1
	if expected := lateShare * rate; v.late < expected-sigmas*math.Sqrt(expected) { // as where values come round in turn
		rate = v.late / lateShare
	}
	rate = max(rate+lean*sigmas*math.Sqrt(rate), 0)
	decay := max(2*(v.twice-lean*sigmas*math.Sqrt(v.twice+1))/v.once, 1e-6)
	fast := -rate * math.Expm1(-decay*more) / decay
	slow := func(decay float64) float64 { return rate * math.Expm1((1.001-decay)*math.Log(scale)) / (1.001 - decay) }
	switch {
	case lean < 0:
		return fast
	case lean > 0:
		return slow(0.7 * decay)
	default:
		return (fast + slow(decay)) / 2
	}
}
