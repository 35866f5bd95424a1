package columnar

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Account is a column's tally in words.
type Account struct {
	Name, Type string
	Bytes      int64
	// Encodings has Spark's names for those that it chose, that of the most batches first.
	Encodings []string
	Why       string
}

// Accounts words each column of the Dataset that was tallied. It fails where Format does not compile.
func (t *Tally) Accounts(spec wire.Spec) ([]Account, error) {
	const longestType = 200
	c, err := compile(spec)
	if err != nil {
		return nil, err
	}
	accounts := make([]Account, len(t.Columns))
	for i := range accounts {
		column, f := &t.Columns[i], c.table.Columns[i]
		chosen := column.chosen()
		a := Account{Name: f.Name, Type: f.Type.Simple(longestType), Bytes: column.Bytes(), Encodings: []string{}}
		for _, e := range chosen {
			if hasEncoding(f.Type.Kind) {
				a.Encodings = append(a.Encodings, encodingTerms[e].Name)
			}
		}
		if a.Why = column.why(f.Type, chosen[0], c.settings); len(chosen) > 1 && column[valueCount] > 0 {
			a.Why = "In " + words.Count(column[chosen[0]], "batch") + " of " + words.Number(column.batches()) + ": " + a.Why
		}
		switch nulls := intWidth * column[nullCount]; {
		case column[valueCount] == 0 || 10*nulls < a.Bytes:
		case 10*nulls >= 9*a.Bytes:
			a.Why = "Nearly all of it is the list of its nulls, at 4 bytes each."
		default:
			a.Why += " Nulls take 4 bytes each" + column.share(nulls)
		}
		accounts[i] = a
	}
	return accounts, nil
}

func isNested(k catalyst.Kind) bool { return k >= catalyst.Struct }

func (t *ColumnTally) chosen() (chosen []encoding) {
	for e := range encodings {
		if t[e] > 0 {
			chosen = append(chosen, e)
		}
	}
	order.Sort(chosen, func(x, y encoding) int { return int(t[y] - t[x]) })
	return chosen
}

func (t *ColumnTally) batches() (n int64) {
	for e := range encodings {
		n += t[e]
	}
	return n
}

// share ends a sentence on some of the column's bytes.
func (t *ColumnTally) share(bytes int64) string {
	return ", " + words.Percent(float64(bytes)/float64(t.Bytes())) + " of the column."
}

func (t *ColumnTally) why(typ *catalyst.Type, e encoding, settings conf.Settings) string {
	switch k := typ.Kind; {
	case t[valueCount] == 0:
		return "Every value is null, and a null takes 4 bytes."
	case isNested(k):
		return "Nested values stay in the row format, with no encoding and up to 8 bytes a slot. That layout alone is " +
			words.Percent(float64(t[overheadBytes])/float64(t.Bytes())) + " of the column."
	case e == runLength:
		return "Equal values come in runs, and a run is stored once."
	case e == booleanBitSet:
		return "A value takes 1 bit."
	case e == intDelta || e == longDelta:
		return fmt.Sprintf("A value within 127 of the one before takes 1 byte, and any other %d.", 1+k.Width())
	case e == dictionaryEncoding && 5*t[dictionaryBytes] < t.Bytes():
		return "A value takes 2 bytes, as its place in a small dictionary."
	case e == dictionaryEncoding:
		return "A value takes 2 bytes, and each batch builds its dictionary anew" + t.share(t[dictionaryBytes])
	case k.Width() > 0:
		return unencoded(typ, settings) + ", so a value takes " + words.Count(k.Width(), "byte") + "."
	default:
		return unencoded(typ, settings) + ", so a value is kept whole. Its length takes 4 bytes" + t.share(t[overheadBytes])
	}
}

func unencoded(typ *catalyst.Type, settings conf.Settings) string {
	switch {
	case !runLength.supports(typ.Kind):
		return "Spark has no encoding for " + typ.String()
	case !settings.ColumnarCompressed:
		return "The job has turned the encodings off"
	case dictionaryEncoding.supports(typ.Kind):
		return "A batch has too many distinct values for a dictionary"
	default:
		return "No encoding saves over 20%"
	}
}
