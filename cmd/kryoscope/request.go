package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
	"github.com/kryoscope/kryoscope/codec/words"
)

// request is an experiment as the command line gave it.
type request struct {
	experiment experiment.Experiment
	options    lab.Options
	// files holds the path behind each input, for messages.
	files map[experiment.Input]string
}

// withRequest reads RECORDS or --link, then the flags, and calls use.
func (f *experimentFlags) withRequest(ctx context.Context, c *console, operands []string, use func(*request) error) (err error) {
	linked := f.flags.Changed("link")
	if linked && len(operands) != 0 || !linked && len(operands) != 1 {
		return usagef("give one file of records, - for standard input, or --link in place of either")
	}
	types, _ := f.flags.GetStringArray("types")
	if slices.Contains(types, "-") && (*f.link == "-" || slices.Contains(operands, "-")) {
		return usagef("standard input can be read only once; give the types in a file")
	}
	r := &request{options: lab.Options{Decode: charset.Decode, Progress: c.progress}, files: map[experiment.Input]string{}}
	if linked {
		if r.experiment, err = openLink(ctx, c, *f.link); err != nil {
			return err
		}
	}
	if err := f.apply(c, &r.experiment); err != nil {
		return err
	}
	if len(types) > 0 {
		r.files[experiment.InTypes] = types[len(types)-1]
	}
	if linked {
		return r.locate(use(r))
	}
	records, err := openSource(c, operands[0])
	if err != nil {
		return err
	}
	defer records.close()
	r.options.Source, r.files[experiment.InRecords] = records.SectionReader, operands[0]
	return r.locate(use(r))
}

// withLab opens the experiment, and calls use.
func (f *experimentFlags) withLab(ctx context.Context, c *console, operands []string, use func(*lab.Lab) error) error {
	return f.withRequest(ctx, c, operands, func(r *request) error {
		l, err := r.open(ctx, c)
		if err != nil {
			return err
		}
		return use(l)
	})
}

// open opens the lab. What reading assumed or skipped goes to standard error, whatever the
// command prints.
func (r *request) open(ctx context.Context, c *console) (*lab.Lab, error) {
	l, err := lab.Open(ctx, r.experiment, r.options)
	if err != nil {
		return nil, err
	}
	for _, note := range l.Summary().Notes {
		c.warn(note)
	}
	if r.experiment.Register != nil {
		warnOfMisspelling(c, l.Registrations().Classes)
	}
	return l, nil
}

// warnOfMisspelling speaks where the list has a class that no record needs, and lacks one that they
// do. Either alone is an ordinary experiment, and a job may well register classes for other data.
func warnOfMisspelling(c *console, classes []report.Class) {
	var unused, missing []string
	for _, class := range classes {
		switch {
		case class.BySpark:
		case class.Unused:
			unused = append(unused, class.Name)
		case !class.Registered:
			missing = append(missing, class.Name)
		}
	}
	if unused != nil && missing != nil {
		c.warn(fmt.Sprintf("--register has %s, which these records do not use, and lacks %s, which they do. Spell each class in full, as Class.getName does.",
			words.List(unused), words.List(missing)))
	}
}

// locate puts the file's name before a problem that names a line of it.
func (r *request) locate(err error) error {
	var p *experiment.Problem
	if errors.As(err, &p) && p.Line > 0 && r.files[p.In] != "" && r.files[p.In] != "-" {
		return fmt.Errorf("%s: %w", r.files[p.In], err)
	}
	return err
}
