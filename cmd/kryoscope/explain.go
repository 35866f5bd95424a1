package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

var explainCommand = command{
	name:     "explain",
	operands: "RECORDS, or --bytes FILE",
	summary:  "Annotate every byte of one cached block, or of one block of a shuffle",
	setup: func(flags *pflag.FlagSet) action {
		index := flags.Int64("record", 0, "explain only the record of this `INDEX`, counted from 0")
		path := flags.String("bytes", "", "explain the block in `FILE` (raw, hex or Base64) instead; a Java stream needs no other flag")
		input := addExperimentFlags(flags)
		id := input.addCodecFlag(func() bool { return *path == "" && !flags.Changed("reducer") })
		shuffled := input.addShuffleBlockFlags()
		return func(ctx context.Context, c *console, operands []string) error {
			show := func(block *explain.Block, err error) error {
				if err != nil {
					return err
				}
				if flags.Changed("record") {
					return printRecord(c, block, *index)
				}
				return printBlock(ctx, c, block)
			}
			if flags.Changed("reducer") {
				return shuffled.explain(ctx, c, operands, *id, show)
			}
			if *path == "" {
				return input.withLab(ctx, c, operands, func(l *lab.Lab) error { return show(l.Explain(ctx, *id)) })
			}
			data, err := readBytes(c, *path)
			if err != nil {
				return err
			}
			if input.recordsOptional = true; len(operands) > 0 || flags.Changed("link") || flags.Changed("registrator") {
				return input.withLab(ctx, c, operands, func(l *lab.Lab) error { return show(l.ExplainBytes(ctx, *id, data)) })
			}
			r := new(request)
			if err := input.apply(&r.experiment); err != nil {
				return err
			}
			if err := r.readTypes(c, *input.types); err != nil {
				return r.locate(err)
			}
			return r.locate(show(lab.ExplainBytes(ctx, r.experiment, *id, data)))
		}
	},
}

func readBytes(c *console, path string) ([]byte, error) {
	content, err := readFile(c, path, explain.MaxText)
	if err != nil {
		return nil, err
	}
	return explain.FromFile(content)
}

func printBlock(ctx context.Context, c *console, block *explain.Block) error {
	stream := block.Report
	c.printf("%s: %s, %s.\n", words.Capital(stream.Title), words.Count(stream.Bytes, "byte"), words.Count(stream.Records, "record"))
	c.printNotes(stream.Notes)
	listing := newListing(c)
	err := block.Each(func(e report.Excerpt) error {
		listing.print(e)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	printFieldBytes(c, stream)
	return faultOf(stream)
}

func faultOf(stream report.Stream) error {
	if fault := stream.Fault; fault != nil {
		return fmt.Errorf("byte %d (0x%x), in record %d: %s", fault.Offset, fault.Offset, stream.Records, fault.Cause)
	}
	return nil
}

func printRecord(c *console, block *explain.Block, index int64) error {
	r := block.Record(index, 0)
	if r.Index != index {
		return fmt.Errorf("there is no record %d: the block has %s, counted from 0", index, words.Count(block.Report.Records, "record"))
	}
	newListing(c).print(r.Excerpt)
	if r.Cut {
		c.warn("this record is too large to list alone; leave --record out to see all of it")
	}
	if index == block.Report.Records {
		return faultOf(block.Report)
	}
	return nil
}

func printFieldBytes(c *console, stream report.Stream) {
	row := func(name string, b report.Breakdown) []string {
		return []string{name, words.Number(b.Total()), words.Number(b.Values), words.Number(b.Names), words.Number(b.Markers)}
	}
	table := [][]string{{"WHERE THE BYTES GO", "BYTES", "VALUES", "NAMES", "MARKERS"}}
	for _, f := range stream.Fields {
		if f.ID == "" {
			f.ID = "(outside any field)"
		}
		table = append(table, row(f.ID, f.Kinds))
	}
	c.println("")
	c.printTable(append(table, row("(all)", stream.Kinds)))
}

// listing prints spans as lines of offset, hex and meaning. It gives a term's reason once.
type listing struct {
	console  *console
	reasoned map[report.Term]bool
	// start is that of the last excerpt, which the next one shares if it goes on with a long record.
	start int64
}

func newListing(c *console) *listing { return &listing{c, map[report.Term]bool{}, -1} }

func (l *listing) print(e report.Excerpt) {
	const perLine, hexWidth = 8, 3*8 - 1
	if len(e.Spans) > 0 && e.Start != l.start {
		l.start = e.Start
		l.console.printf("\nRecord %d\n", e.Spans[0].Record)
	}
	for _, s := range e.Spans {
		term, indent := e.Terms[s.Term], strings.Repeat("  ", s.Depth)
		meaning := indent + describeSpan(term, s)
		if s.Group {
			l.console.printf("%8s  %*s  %s\n", "", hexWidth, "", meaning)
			continue
		}
		data := e.Bytes(s)
		for at := 0; at == 0 || at < len(data); at, meaning = at+perLine, "" {
			line := fmt.Sprintf("%08x  % -*x  %s", s.Start+int64(at), hexWidth, data[at:min(at+perLine, len(data))], meaning)
			l.console.println(strings.TrimRight(line, " "))
		}
		if !l.reasoned[term] {
			l.reasoned[term] = true
			l.console.printf("%8s  %*s  %s# %s\n", "", hexWidth, "", indent, term.Why)
		}
	}
}

func describeSpan(term report.Term, s report.Span) string {
	text := term.Name
	if s.Text != "" {
		// Quoting would hide a backslash, so only a value that would break the line gets it.
		if strings.ContainsFunc(s.Text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
			s.Text = strconv.QuoteToGraphic(s.Text)
		}
		text += ": " + s.Text
	}
	if s.Target != nil {
		text += fmt.Sprintf(" -> %08x", *s.Target)
	}
	if s.Rows > 1 {
		text += fmt.Sprintf(" (records %d to %d)", s.Record, s.Record+int64(s.Rows)-1)
	}
	return text
}
