package text

import (
	"bytes"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// A Row's values have passed through Spark SQL's columns, which fix a decimal's scale and hold a
// time to the microsecond.

// findColumns adds the scalars that lie in a Row. Only a tuple stands around one.
func (b *builder) findColumns(t *schema.Type, inRow bool) {
	switch {
	case t.Kind == schema.Object && t.Class.Flavor == schema.Row:
		for _, f := range t.Class.Fields {
			b.findColumns(f.Type, true)
		}
	case t.Kind.IsScalar() && inRow:
		if b.columns == nil {
			b.columns = map[*schema.Type]bool{}
		}
		b.columns[t] = true
	default:
		for _, arg := range t.Args {
			b.findColumns(arg, inRow)
		}
	}
}

// rescale gives an unscaled value, in digits with any sign, its column's scale. It rounds half up.
func (b *builder) rescale(t *schema.Type, unscaled []byte, scale int) (_ []byte, newScale int, fits bool) {
	precision, newScale := t.Digits()
	for ; scale < newScale; scale++ {
		unscaled = append(unscaled, '0')
	}
	sign := bytes.Count(unscaled, []byte("-"))
	if scale > newScale {
		end := len(unscaled) - (scale - newScale)
		if len(bytes.Trim(unscaled[max(end, sign):], "0")) > 0 {
			b.notes.add("Rounded decimals to the scale of their columns, as Spark does.")
		}
		up := end >= sign && unscaled[end] >= '5'
		unscaled = unscaled[:max(end, sign)]
		for i := len(unscaled) - 1; up && i >= sign; i-- {
			if up = unscaled[i] == '9'; up {
				unscaled[i] = '0'
			} else {
				unscaled[i]++
			}
		}
		if up || len(unscaled) == sign {
			if unscaled = append(unscaled, '0'); up {
				unscaled[sign] = '1'
			}
		}
	}
	return unscaled, newScale, len(bytes.TrimLeft(unscaled[sign:], "0")) <= precision
}
