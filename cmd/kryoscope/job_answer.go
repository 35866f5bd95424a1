package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/report"
)

// rewrite returns a text like that of --job, with the other flags and a change applied. The zero change is none.
func (r *request) rewrite(l *lab.Lab, text string, change report.Change) (launch.Rewritten, error) {
	e := r.experiment
	if change.ID != "" {
		e = change.Apply
	}
	for _, s := range l.SparkConf() {
		if s.Key == conf.ClassesToRegister && e.Register == nil {
			e.Register = strings.Split(s.Value, ",")
		}
	}
	return launch.Rewrite(text, e, change.Settings)
}

// printOwnText shows the first change that sets something in the user's own text. Advice gets
// pasted into tickets, so what looks like a secret is hidden.
func (r *request) printOwnText(c *console, l *lab.Lab, changes []report.Change) error {
	const mostLines = 40
	i := slices.IndexFunc(changes, func(change report.Change) bool { return len(change.Settings) > 0 })
	if r.jobText == "" || i < 0 {
		return nil
	}
	text := launch.Redacted(r.jobText)
	own, err := r.rewrite(l, text, changes[i])
	if err != nil {
		return err
	}
	heading, lines := "Your "+own.Title, strings.Split(strings.TrimSpace(strings.ReplaceAll(own.Text, "\r", "")), "\n")
	if len(lines) > mostLines {
		old := map[string]bool{}
		for line := range strings.Lines(text) {
			old[strings.TrimSpace(line)] = true
		}
		heading, lines = "The new lines of your "+own.Title, slices.DeleteFunc(lines, func(line string) bool { return old[strings.TrimSpace(line)] })
	}
	c.printf("\n%s, with change %d:\n\n%s\n\n", heading, i+1, strings.Join(lines, "\n"))
	if changes[i].Code != "" {
		c.println("The change needs its code too.")
	}
	c.println("For any change, kryoscope export --as job --advice N takes the same flags and writes all of the text, secrets included.")
	return nil
}

// exportOwnText writes the user's own text, with the change of this number if that is not 0.
func (r *request) exportOwnText(ctx context.Context, c *console, l *lab.Lab, number int) error {
	if r.jobText == "" {
		return usagef("an event log has no text to rewrite; give --job the job's settings, or use --as flags")
	}
	var change report.Change
	if number != 0 {
		advice, err := adviseBoth(ctx, l)
		if err != nil {
			return err
		}
		changes := advice.all()
		if number < 0 || number > len(changes) {
			return fmt.Errorf("there is no change %d; kryoscope advise lists %d", number, len(changes))
		}
		if change = changes[number-1]; change.Code != "" {
			c.warn("the change needs its code too:\n" + change.Code)
		}
	}
	own, err := r.rewrite(l, r.jobText, change)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(own.Text, "\r\n") {
		if i > 0 {
			fmt.Fprint(c.out, "\r\n")
		}
		c.printf("%s", line)
	}
	return nil
}
