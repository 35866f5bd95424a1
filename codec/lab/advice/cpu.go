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

func spentOn(records float64, e jvmtime.Estimate, method string, compressed float64) spent {
	each, known := e.Under(method, compressed)
	return spent{each.Times(records), method, known}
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
	return spentOn(float64(rows), jvmtime.Of(t.work, t.work.Writer()), held.Compression, t.promise.PerRecord)
}

// spentOnShuffle prices each pair that moves as one record, and compresses the bytes that really move.
func spentOnShuffle(t *trial) spent {
	plan, err := shuffle.NewPlan(t.work, 1)
	if err != nil {
		return spent{}
	}
	pairs := float64(max(t.moved.Records, 1))
	return spentOn(pairs, jvmtime.Of(t.work, plan.Format).Sized(float64(t.moved.RawBytes)/pairs), plan.Form.Compression, float64(t.moved.Bytes)/pairs)
}

// cpu is nil unless both the job and the change have a time.
func (a *adviser) cpu(t *trial) *report.CPU {
	was, then := a.spentBy(a.now), a.spentBy(t)
	if !was.known || !then.known {
		return nil
	}
	write, read := differ(was.Encode, then.Encode, jvmtime.EncodeError), differ(was.Decode, then.Decode, jvmtime.DecodeError)
	if (was.method == "") != (then.method == "") && t.work.Serializer.ID == a.now.work.Serializer.ID {
		write, read = true, true // A compressor takes time, whatever the error of the serializer's.
	}
	rows, reading := a.rows, "for each pass to read"
	if a.shuffle != nil {
		rows, reading = a.shuffle.Records, "to read"
	}
	more := then.Plus(was.Time, -1)
	return &report.CPU{
		WriteSeconds: more.Encode / 1e9, ReadSeconds: more.Decode / 1e9,
		Text: fmt.Sprintf("%s to write %s once, and %s %s.", moreTime(more.Encode, write), words.Count(rows, "record"), moreTime(more.Decode, read), reading),
	}
}

func differ(a, b, within float64) bool { return jvmtime.Beats(min(a, b), max(a, b), within) }

func moreTime(ns float64, clearly bool) string {
	var text string
	switch {
	case ns == 0:
		return "the same"
	case ns < 0:
		text = report.AboutTime(-ns) + " less"
	default:
		text = report.AboutTime(ns) + " more"
	}
	if !clearly {
		return text + " (within the error)"
	}
	return text
}
