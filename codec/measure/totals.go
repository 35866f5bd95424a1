package measure

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/record"
)

// Totals returns all the records as one block in each form, and decodes nothing. It reads them only
// for the forms whose size is neither counted nor known from an earlier pass.
func (d *Data) Totals(ctx context.Context, forms ...Form) ([]Weight, error) {
	var unknown []Form
	for _, f := range forms {
		if _, known := d.total(f); !known {
			unknown = append(unknown, f)
		}
	}
	if unknown != nil {
		s := newScales(unknown, Form.NewStream)
		if err := s.take(d.All(ctx, "Encoding")); err != nil {
			return nil, err
		}
		d.keepTotals(unknown, s)
	}
	weights := make([]Weight, len(forms))
	for i, f := range forms {
		weights[i], _ = d.total(f)
	}
	return weights, nil
}

func (d *Data) total(f Form) (w Weight, known bool) {
	if f.Err != nil {
		return Weight{Err: f.Err}, true
	}
	if w, known = d.totals[f.Key()]; !known && f.Counted != nil {
		w.Bytes, known = f.Counted()
		w.Plain = w.Bytes
	}
	return w, known
}

func (d *Data) keepTotals(forms []Form, s *scales) {
	for i, weight := range s.finish() {
		d.totals[forms[i].Key()] = weight
	}
}

// onTheWay weighs Options.Early during the survey. It starts only when the records outgrow memory,
// with those that are kept, so records that fit are not weighed twice.
type onTheWay struct {
	forms  []Form
	scales *scales
}

func (w *onTheWay) add(d *Data, kept *keeper, b *record.Batch) {
	if w.scales == nil {
		if d.Early == nil || kept.footprint+b.Footprint() <= keptFootprint {
			return
		}
		w.forms = d.Early(d)
		w.scales = newScales(w.forms, Form.NewStream)
		for _, earlier := range kept.batches {
			w.scales.add(earlier)
		}
	}
	w.scales.add(b)
}

func (w *onTheWay) finish(d *Data) {
	if w.scales != nil {
		d.keepTotals(w.forms, w.scales)
	}
}
