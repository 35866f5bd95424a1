package advice

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// spent is the time of a job's serializer and compressor on the whole data set.
type spent struct {
	jvmtime.Time
	method string
	known  bool
}

func (a *adviser) spentBy(t *trial) spent {
	if t.spent == nil {
		t.spent = new(spent)
		switch {
		case t.failed || t.promise.Error != "" || t.work.API.SQL: // Columns and rows have no fitted costs.
		case a.shuffle != nil:
			*t.spent = spentOnShuffle(t)
		default:
			*t.spent = spentOnCache(t, a.rows)
		}
	}
	return *t.spent
}

func spentOnCache(t *trial, rows int64) spent {
	held := t.work.Held()
	if held.IsObjects() {
		return spent{known: true}
	}
	each, known := jvmtime.Of(t.work, t.work.Writer()).Under(held.Compression, t.promise.PerRecord)
	return spent{each.Times(float64(rows)), held.Compression, known}
}

// spentOnShuffle prices each pair that moves as one record, and compresses the bytes that really move.
func spentOnShuffle(t *trial) spent {
	plan, err := shuffle.NewPlan(t.work, 1)
	if err != nil {
		return spent{}
	}
	pairs, method := float64(max(t.moved.Records, 1)), plan.Form.Compression
	each, known := jvmtime.Of(t.work, plan.Format).Sized(float64(t.moved.RawBytes)/pairs).Under(method, float64(t.moved.Bytes)/pairs)
	return spent{each.Times(pairs), method, known}
}

// cpu is nil unless both the job and the change have a time.
func (a *adviser) cpu(t *trial) *report.CPU {
	was, then := a.spentBy(a.now), a.spentBy(t)
	if !was.known || !then.known {
		return nil
	}
	word := func(was, then, within float64, compressor bool) string {
		if was == then || !compressor && !jvmtime.Beats(min(was, then), max(was, then), within) {
			return "about the same"
		}
		return report.MoreTime(then - was)
	}
	// A compressor that is added to the same serializer costs time, whatever the error of that one's.
	compressor := was.method != then.method && t.work.Serializer.ID == a.now.work.Serializer.ID
	rows, read := a.rows, "for each pass to read"
	if a.shuffle != nil {
		rows, read = a.shuffle.Records, "to read"
	}
	return &report.CPU{
		WriteSeconds: (then.Encode - was.Encode) / 1e9, ReadSeconds: (then.Decode - was.Decode) / 1e9,
		Text: fmt.Sprintf("%s to write %s once, and %s %s.", word(was.Encode, then.Encode, jvmtime.EncodeError, compressor),
			words.Count(rows, "record"), word(was.Decode, then.Decode, jvmtime.DecodeError, compressor), read),
	}
}
