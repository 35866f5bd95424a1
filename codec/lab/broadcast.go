package lab

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/report"
)

// Broadcast sizes the broadcast that could take the place of the job's shuffle. It projects when
// Shuffle does, and from a large source too. It may be asked under Options.CacheOnly.
func (l *Lab) Broadcast(ctx context.Context) (*report.Broadcast, error) {
	if err := l.needsRecords(); err != nil {
		return nil, err
	}
	rows := l.work.Data.Records
	if d := l.work.Data; d.Partial && d.Limit == 0 && !l.work.Experiment.Cache.Projects() {
		// The shuffle counts the records, and has usually just done so.
		shuffled, err := l.shuffler().Predict(ctx, l.work)
		if err != nil {
			return blamed[*report.Broadcast](nil, err)
		}
		if rows = shuffled.Records; shuffled.Codecs[0].Error != "" {
			rows = 0
		}
	}
	return blamed(l.broadcasts.Broadcast(ctx, l.forecasts, l.work, rows))
}
