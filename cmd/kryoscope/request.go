package main

import (
	"context"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/parquet"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

// request is an experiment as the command line gave it.
type request struct {
	experiment experiment.Experiment
	options    lab.Options
	// records is their path, and origin finds a line of the types in its file. Both are for messages.
	records string
	origin  func(line int) (path string, fileLine int)
	// guesses is false for a link's own types, whose root its maker has seen.
	guesses bool
	madeUp  int
	// registrators has the texts to read registrations from, and read what they gave once the lab is open.
	registrators []string
	read         report.Registrator
	// jobText is that of --job, which may hold secrets. jobLists says that its settings have classes
	// to register, and jobRegisters that its code has.
	jobText                string
	jobLists, jobRegisters bool
	// lead is the part of an event log that the job is. given tells the flags that override it.
	lead  *report.Lead
	given func(flag string) bool
	// takesOwnSerializers is set by a command that gives no figure of Kryo's.
	takesOwnSerializers bool
}

// withRequest reads RECORDS or --link, then the flags, and calls use.
func (f *experimentFlags) withRequest(ctx context.Context, c *console, operands []string, use func(*request) error) (err error) {
	if err := f.checkOperands(operands); err != nil {
		return err
	}
	r := &request{options: lab.Options{Decode: charset.Decode, Parquet: parquet.Open, Progress: c.progress}}
	if f.flags.Changed("link") {
		if r.experiment, err = openLink(ctx, c, *f.link); err != nil {
			return err
		}
	}
	r.guesses = !f.flags.Changed("link") || len(*f.types) > 0
	if err := f.takeJob(ctx, c, r); err != nil {
		return err
	}
	if err := f.apply(&r.experiment); err != nil {
		return err
	}
	if len(operands) > 0 && isFolder(operands[0]) {
		if r.options.Folder, err = listFolder(operands[0]); err != nil {
			return err
		}
		r.records = operands[0]
	} else if len(operands) > 0 {
		records, err := openSource(c, operands[0])
		if err != nil {
			return err
		}
		defer records.Close()
		r.options.Source, r.options.Name, r.records = records.SectionReader, records.name, operands[0]
	}
	if err := r.readTypes(c, *f.types); err != nil {
		return r.locate(err)
	}
	if err := r.readRegistrators(c, *f.registrators, f.flags.Changed("register") || r.jobLists); err != nil {
		return err
	}
	if r.madeUp = *f.madeUp; f.flags.Changed("made-up") && r.madeUp < 1 {
		return usagef("--made-up takes a number of records, from 1")
	}
	return r.locate(use(r))
}

func (f *experimentFlags) checkOperands(operands []string) error {
	linked, madeUp := f.flags.Changed("link"), f.flags.Changed("made-up")
	typed := len(*f.types) > 0 || f.flags.Changed("root")
	paths := slices.Concat(operands, *f.types, *f.registrators, []string{*f.link, *f.job.path})
	switch {
	case len(slices.DeleteFunc(paths, func(path string) bool { return path != "-" })) > 1:
		return usagef("standard input can be read only once; give all but one input in files")
	case madeUp && len(operands) > 0:
		return usagef("give a file of records or --made-up, not both")
	case len(operands) == 1 && !linked, len(operands) == 0 && (linked || typed && (madeUp || f.recordsOptional)):
		return nil
	case len(operands) == 0 && (madeUp || f.recordsOptional):
		return usagef("give --types, a file of records, or --link")
	case len(operands) == 0 && typed:
		return usagef("give a file of records, - for standard input, or --made-up 200 to play with made-up ones")
	default:
		return usagef("give one file of records, - for standard input, or --link in place of either")
	}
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
func (r *request) open(ctx context.Context, c *console) (l *lab.Lab, err error) {
	given := r.experiment
	if r.madeUp > 0 {
		r.experiment, err = lab.MakeUp(given, r.madeUp)
	}
	if err == nil {
		l, err = lab.Open(ctx, r.experiment, r.options)
	}
	var rivals []string
	switch {
	case !r.guesses:
	case err == nil && r.madeUp == 0:
		rivals = l.Summary().Rivals
	case err == nil || mayBeOfWrongRoot(err):
		rivals = lab.UnclearRoot(given, r.options)
	}
	if rivals != nil {
		return nil, askForRoot(rivals)
	}
	if err != nil {
		return nil, err
	}
	if err := checkSelection(r.experiment, l.Summary()); err != nil {
		return nil, err
	}
	for _, note := range l.Summary().Notes {
		c.warn(note)
	}
	if l, err = r.matchRun(ctx, l); err != nil {
		return nil, err
	}
	if r.registrators != nil {
		return r.register(ctx, c, l)
	}
	if r.experiment.Register != nil {
		warnOfMisspelling(c, l.Registrations().Classes)
	}
	return l, nil
}

// openToScan opens the lab for a query that reads the whole source itself. A job that cannot run
// is refused before a large file is read.
func (r *request) openToScan(ctx context.Context, c *console) (*lab.Lab, error) {
	if err := lab.Validate(r.experiment); err != nil {
		return nil, err
	}
	r.options.CacheOnly = true
	return r.open(ctx, c)
}

// warnOfCaveats is for a command whose output has no room for them.
func warnOfCaveats(c *console, l *lab.Lab) {
	for _, note := range l.Summary().Job.Notes() {
		c.warn(note.Text)
	}
}
