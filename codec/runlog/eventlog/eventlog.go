// Package eventlog reads the event logs of Spark 3 and 4. It feeds their blocks to a
// runlog.History, sums up their stages, and ranks their caches and shuffles.
package eventlog

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// Read reports the run of any log: one file, a zip file, or all the files of a folder in any order.
// What is no event log goes to runlog.Read, and its report has no Application. A fault is an
// *experiment.Problem.
func Read(ctx context.Context, files []File, decode plain.Decoder) (*report.Log, error) {
	if len(files) != 1 {
		return readFolder(ctx, files, decode)
	}
	content, err := files[0].Open()
	if err != nil {
		return nil, unreadable(files[0].Name, err)
	}
	defer content.Close()
	buffered := bufio.NewReader(content)
	if magic, _ := buffered.Peek(len(ZipMagic)); string(magic) == ZipMagic {
		if files, err = unzip(content); err != nil {
			return nil, err
		}
		return readFolder(ctx, files, decode)
	}
	only := File{files[0].Name, func() (io.ReadCloser, error) { return io.NopCloser(buffered), nil }}
	t, err := openText(only, decode)
	if err == nil {
		err = t.refusal(partOf(only))
	}
	if err != nil {
		return nil, err
	} else if hasEvents(t.start) {
		return readEvents(ctx, t, []part{partOf(only)}, decode)
	}
	return runlog.Read(ctx, runlog.Source{Reader: t, Name: baseName(only.Name)})
}

// readFolder reads the event log that is last by name, which is the latest application or attempt.
// With none, the files are the text logs of one run. Notes name those that are refused.
func readFolder(ctx context.Context, files []File, decode plain.Decoder) (*report.Log, error) {
	logs := applications(files)
	if len(logs) == 0 {
		return nil, experiment.Problemf(experiment.InLog, "the folder holds no log")
	}
	var others []part
	var refusals []string
	for _, parts := range slices.Backward(logs) {
		t, err := openText(parts[0].File, decode)
		if err != nil {
			others = append(others, parts...) // If no other is an event log, the reader of text meets this fault again.
			continue
		}
		if refusal := t.refusal(parts[0]); len(parts) == 1 && (refusal != nil || !hasEvents(t.start)) {
			if t.content.Close(); refusal == nil {
				others = append(others, parts...)
			} else {
				refusals = append(refusals, fmt.Sprintf("%s was not read: %v", baseName(parts[0].Name), refusal))
			}
			continue
		}
		log, err := readEvents(ctx, t, parts, decode)
		if err == nil && len(logs) > 1 {
			log.Notes = slices.Insert(log.Notes, 0, fmt.Sprintf("Of the %d logs here, only the last event log by name was read: %s. Give another on its own to read it.",
				len(logs), baseName(parts[0].Name)))
		}
		return log, err
	}
	if others == nil {
		return nil, experiment.Problemf(experiment.InLog, "%s", refusals[0])
	}
	slices.Reverse(others)
	log, err := runlog.ReadAll(ctx, texts(others, decode))
	if err != nil {
		return nil, err
	}
	for _, refusal := range refusals[:min(len(refusals), mostFlaws)] {
		log.Notes = slices.Insert(log.Notes, 0, refusal+".")
	}
	return log, nil
}

// Filter is runlog.Filter for a text log as it comes: packed or not, and in either encoding.
func Filter(ctx context.Context, w io.Writer, f File, decode plain.Decoder) (kept int64, err error) {
	t, err := openText(f, decode)
	if err != nil {
		return 0, err
	}
	defer t.content.Close()
	if err := t.refusal(partOf(f)); err != nil {
		return 0, err
	} else if hasEvents(t.start) {
		return 0, experiment.Problemf(experiment.InLog, "this is an event log, and only a text log has lines to filter")
	}
	return runlog.Filter(ctx, w, runlog.Source{Reader: t, Name: baseName(f.Name)})
}

// readEvents reads the parts of one log, of which the first is open.
func readEvents(ctx context.Context, t *text, parts []part, decode plain.Decoder) (_ *report.Log, err error) {
	r := newRun()
	for i, p := range parts {
		if i > 0 {
			if t, err = openText(p.File, decode); err != nil {
				r.reading.begin(p, true)
				r.reading.hole(err.Error() + ".")
				continue
			}
		}
		r.reading.begin(p, len(parts) > 1)
		err := r.readPart(&scanner{ctx: ctx, r: t.Reader})
		t.content.Close()
		if errors.Is(err, errAnotherApplication) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return r.report(), nil
}

func (r *run) readPart(s *scanner) error {
	for e := new(event); s.nextLine(); {
		r.reading.nextLine()
		switch {
		case s.peek() == 0:
		case !s.event(e):
			r.reading.skip(s.err != nil, e.apply != nil)
		case e.apply != nil:
			if err := e.apply(r, e); err != nil {
				return err
			}
		}
	}
	if err := s.ctx.Err(); err != nil {
		return err
	}
	r.reading.end(s.failure())
	return nil
}
