package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

var logsCommand = command{
	name:     "logs",
	operands: "FILE",
	summary:  "Show what a real run cached, from its log",
	setup: func(flags *pflag.FlagSet) action {
		filter := flags.Bool("filter", false, "print only the lines of MemoryStore and BlockManagerInfo")
		asJSON := flags.Bool("json", false, "print JSON")
		return func(ctx context.Context, c *console, operands []string) error {
			if len(operands) != 1 {
				return usagef("give one log, or - for standard input")
			}
			if *filter && *asJSON {
				return usagef("give --filter or --json, not both")
			}
			source := runlog.Source{Reader: c.in, Decode: charset.Decode}
			if operands[0] != "-" {
				file, err := openFile(operands[0])
				if err != nil {
					return err
				}
				defer file.Close()
				source.Reader = file
			}
			if *filter {
				return filterLog(ctx, c, source)
			}
			log, err := runlog.Read(ctx, source)
			if err != nil {
				return err
			}
			if *asJSON {
				return printLogJSON(c, log)
			}
			printLog(c, log)
			return nil
		}
	},
}

func filterLog(ctx context.Context, c *console, source runlog.Source) error {
	kept, err := runlog.Filter(ctx, c.out, source)
	if err == nil && kept == 0 {
		c.warn(runlog.NoCacheLines.Text)
	}
	return err
}

func printLog(c *console, log *report.Log) {
	c.println(log.Text)
	for _, rdd := range log.RDDs {
		c.printf("\n%s: %s\n", rdd.Title(), rdd.Outcome)
		printPlacement(c, &rdd.Placement, rdd.Figures())
		if len(rdd.Executors) == 1 {
			continue
		}
		for _, e := range rdd.Executors {
			c.printf("\nRDD %d on %s: %s\n", rdd.ID, e.Title(), e.Outcome)
			printPlacement(c, &e.Placement, e.Figures())
		}
	}
	if len(log.RDDs) > 0 {
		c.println("\n" + stripLegend + "   . not here")
	}
	c.printNotes(log.Notes)
}

// loggedBlock is a block in the JSON of logs.
type loggedBlock struct {
	RDD   int `json:"rdd"`
	Index int `json:"index"`
	// Bytes is nil where the log gives no size.
	Bytes       *int64       `json:"bytes"`
	Where       report.Where `json:"where"`
	Executor    string       `json:"executor,omitempty"`
	Unpersisted bool         `json:"unpersisted,omitempty"`
	Why         string       `json:"why"`
}

func printLogJSON(c *console, log *report.Log) error {
	if len(log.RDDs) == 0 {
		c.warn(log.Text)
	}
	blocks := []loggedBlock{}
	for _, rdd := range log.RDDs {
		holders := rdd.Holders()
		for _, b := range rdd.Blocks {
			block := loggedBlock{RDD: rdd.ID, Index: b.Index, Where: b.Where, Executor: holders[b.Index], Unpersisted: rdd.Unpersisted, Why: b.Why()}
			if b.Bytes > 0 {
				block.Bytes = &b.Bytes
			}
			blocks = append(blocks, block)
		}
	}
	return c.printJSON(struct {
		Verdict string        `json:"verdict"`
		Notes   []string      `json:"notes,omitempty"`
		Spark   string        `json:"spark,omitempty"`
		Blocks  []loggedBlock `json:"blocks"`
	}{log.Text, log.Notes, log.Spark, blocks})
}
