package shuffling

import (
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
)

// Deal is a forecast.Dealer. With a combine, the records are the keys of the whole data set.
func Deal(e forecast.Extent, route *shuffle.Route) (forecast.Dealt, error) {
	s := newKeyedSample(e.Sample.Take(mostKeyed), route)
	if s.err != nil {
		return forecast.Dealt{}, s.err
	}
	p := projection{keyedSample: s, extent: extent{Extent: e}, spread: s.spread(float64(e.Rows), 1)}
	share := func(s span) forecast.Share { return forecast.Share{Low: s.low, Likely: s.likely, High: s.high} }
	dealt := forecast.Dealt{All: share(p.pairs), Doubts: p.doubts()}
	for _, records := range p.written {
		dealt.Reducers = append(dealt.Reducers, share(records))
	}
	return dealt, nil
}
