package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog/eventlog"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
	"github.com/kryoscope/kryoscope/codec/words"
)

// leadKinds has the flag of each kind, which is named as the kind is.
var leadKinds = []report.LeadKind{report.CacheLead, report.ShuffleLead}

// leadWords has each kind's command, and what it is called.
var leadWords = map[report.LeadKind]struct{ command, noun string }{
	report.CacheLead:   {"cache", "persisted RDD"},
	report.ShuffleLead: {"shuffle", "stage that wrote a shuffle"},
}

func (f *experimentFlags) addLeadFlags() {
	for _, kind := range leadKinds {
		if f.suits(kind) {
			f.flags.Int(string(kind), 0, "with an event log as --job, the `ID` of the "+leadWords[kind].noun+" (default: the costliest)")
		}
	}
}

// suits reports whether the command is not the other kind's.
func (f *experimentFlags) suits(kind report.LeadKind) bool {
	return !slices.ContainsFunc(leadKinds, func(other report.LeadKind) bool { return other != kind && leadWords[other].command == f.flags.Name() })
}

// namedLead returns the kind and the ID that a flag gives, or "".
func (f *experimentFlags) namedLead() (named report.LeadKind, id int, err error) {
	for _, kind := range leadKinds {
		switch {
		case !f.flags.Changed(string(kind)):
			continue
		case named != "" || !f.flags.Changed("job"):
			return "", 0, usagef("give one of --rdd and --stage, with an event log as --job")
		}
		named = kind
		id, err = f.flags.GetInt(string(kind))
	}
	return named, id, err
}

// readAnyJob reads the settings or the event log of --job.
func (f *experimentFlags) readAnyJob(ctx context.Context, c *console, r *request, path string) (job report.RealJob, err error) {
	if !isFolder(path) {
		file, err := openLog(c, path)
		if err != nil {
			return job, err
		}
		defer file.Close()
		// A pipe cannot be opened again, so its start is kept.
		stream := bufio.NewReaderSize(file, eventlog.LookBytes)
		start, _ := stream.Peek(eventlog.LookBytes)
		piped := &console{in: stream, out: c.out, err: c.err}
		if !eventlog.Looks(start, charset.Decode) {
			if kind, _, _ := f.namedLead(); kind != "" {
				return job, usagef("--%s goes with an event log, and this is none", kind)
			}
			job, r.jobText, err = readJob(piped, "-")
			return job, err
		}
		if _, reopens := file.(*os.File); !reopens {
			c, path = piped, "-"
		}
	}
	log, err := readLogs(ctx, c, []string{path})
	if err != nil {
		return job, err
	} else if log.Application == nil {
		return job, errors.New("there is no event log in it")
	}
	app := log.Application
	for _, note := range append([]string{app.Ending.Text}, log.Notes...) {
		if note != "" {
			c.warn(note)
		}
	}
	if r.lead, err = f.chooseLead(app); err != nil {
		return job, err
	} else if r.lead == nil {
		c.warn("the event log has nothing for " + f.flags.Name() + " to predict, so only its settings and its cluster are taken")
		return app.Job, nil
	}
	c.warn(fmt.Sprintf("the job is %s (%s). %s", r.lead.Subject(), r.lead.Name, r.lead.Text))
	r.given = f.flags.Changed
	return app.JobOf(r.lead), nil
}

// chooseLead returns nil where none is named and none suits the command.
func (f *experimentFlags) chooseLead(app *report.Application) (*report.Lead, error) {
	kind, id, err := f.namedLead()
	if err != nil {
		return nil, err
	}
	var others []string
	for i, lead := range app.Leads {
		switch {
		case kind == "" && f.suits(lead.Kind), kind == lead.Kind && id == lead.ID:
			return &app.Leads[i], nil
		case kind == lead.Kind && len(others) < mostLeads:
			others = append(others, strconv.Itoa(lead.ID))
		}
	}
	switch {
	case kind == "":
		return nil, nil
	case others == nil:
		return nil, fmt.Errorf("the event log has no %s", leadWords[kind].noun)
	}
	return nil, fmt.Errorf("%d is no %s; choose from the costliest, %s, or see kryoscope logs", id, leadWords[kind].noun, words.Or(others))
}
