package forecast

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/codec/words"
)

// cutMemo is a file in one cut, and the forms in which it has been measured.
type cutMemo struct {
	splits cache.Splits
	forms  map[formKey]*sizes
	// records and notes are known after the first pass.
	records int64
	notes   []string
}

// wholeFile is a data set that is all there to be read.
type wholeFile struct {
	*cutMemo
	data *Data
	job  *job
}

func cutFile(d *Data, j *job) (*wholeFile, error) {
	splits := cache.Splits{Count: 1, Size: d.FileBytes, FileBytes: d.FileBytes}
	if !d.File.Gzipped() {
		textBytes, err := d.textBytes()
		if err != nil {
			return nil, err
		}
		if splits, err = j.cut(textBytes); err != nil {
			return nil, err
		}
	}
	if was := d.Memo.cut; was == nil || was.splits != splits || len(was.forms) > mostForms {
		d.Memo.cut = &cutMemo{splits: splits, forms: map[formKey]*sizes{}}
	}
	return &wholeFile{cutMemo: d.Memo.cut, data: d, job: j}, nil
}

// textBytes returns the length of the file as UTF-8, which takes a pass if it is not.
func (d *Data) textBytes() (int64, error) {
	if d.Memo.cut != nil {
		return d.Memo.cut.splits.FileBytes, nil
	}
	return d.File.TextBytes()
}

func (w *wholeFile) measure(ctx context.Context, forms []form) ([]*sizes, error) {
	var missing []form
	for _, f := range forms {
		key := f.key(w.data.Settings)
		if w.forms[key] == nil && !slices.ContainsFunc(missing, func(m form) bool { return m.key(w.data.Settings) == key }) {
			missing = append(missing, f)
		}
	}
	if len(missing) > 0 {
		p, err := w.read(ctx, missing)
		if err != nil {
			return nil, err
		}
		w.records, w.notes = p.records, p.notes()
		for i, f := range missing {
			w.forms[f.key(w.data.Settings)] = w.sum(f, p.profiles[i], p.refusals[i].err)
		}
	}
	all := make([]*sizes, len(forms))
	for i, f := range forms {
		all[i] = w.forms[f.key(w.data.Settings)]
	}
	return all, nil
}

// read reads the splits side by side, or in order if a record may take several lines.
func (w *wholeFile) read(ctx context.Context, forms []form) (*pass, error) {
	p := newPass(w.data, w.splits, forms, w.data.File.Splittable())
	err := p.run(ctx)
	if errors.Is(err, text.ErrSpansLines) {
		p = newPass(w.data, w.splits, forms, false)
		err = p.run(ctx)
	}
	return p, err
}

func (w *wholeFile) sum(f form, profiles []cache.Profile, refusal error) *sizes {
	if refusal != nil {
		return &sizes{err: refusal}
	}
	s := &sizes{profiles: make([]*cache.Profile, len(profiles)), records: w.records, cost: newCost(w.data, f)}
	for i := range profiles {
		s.profiles[i] = &profiles[i]
		s.bytes += profiles[i].Bytes
	}
	s.cost.perRecord = float64(s.bytes) / float64(max(w.records, 1))
	return s
}

func (w *wholeFile) describe(report *experiment.Cache) {
	report.Basis, report.Records, report.Partitions = experiment.Exact, w.records, int(w.splits.Count)
	report.Notes = slices.Clone(w.notes)
	if w.data.File.Gzipped() {
		report.Notes = append(report.Notes, "Spark cannot split a gzip file, so it is one partition. Unpack it to get more.")
	} else {
		report.Notes = append(report.Notes, cutNotes(w.splits, w.job)...)
	}
}

// cutNotes explains a count of partitions that is not the one asked for.
func cutNotes(splits cache.Splits, j *job) []string {
	asked := j.inputs.Partitions
	if asked == 0 || splits.Count == int64(asked) {
		return nil
	}
	why := "it cuts whole bytes, and the file is small"
	if splits.Size == j.blockSize {
		why = "no split is larger than the file system's block of " + j.inputs.BlockSize
	}
	return []string{fmt.Sprintf("textFile makes %s, not %s: %s.", words.Count(splits.Count, "partition"), words.Number(asked), why)}
}
