package lab

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Shuffle predicts what the job's shuffle writes, and what each reducer reads. It projects from
// the records just when Cache does, and it too may be asked under Options.CacheOnly.
func (l *Lab) Shuffle(ctx context.Context) (*report.Shuffle, error) {
	if err := l.needsRecords(); err != nil {
		return nil, err
	}
	return blamed(l.shuffler().Shuffle(ctx, l.work))
}

func (l *Lab) shuffler() *shuffling.Memo {
	if l.shuffles == nil {
		l.shuffles = shuffling.NewMemo(l.forecasts)
	}
	return l.shuffles
}
