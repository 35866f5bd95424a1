package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/runlog/eventlog"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

var logsCommand = command{
	name:     "logs",
	operands: "LOG...",
	summary:  "Show what a real run cached and shuffled, from its text logs or its event log",
	setup: func(flags *pflag.FlagSet) action {
		filter := flags.Bool("filter", false, "print only a text log's lines of MemoryStore and BlockManagerInfo")
		all := flags.Bool("all", false, "print all of an event log's stages and RDDs, and not only the costliest")
		asJSON := flags.Bool("json", false, "print JSON")
		return func(ctx context.Context, c *console, operands []string) error {
			switch {
			case len(operands) == 0 || len(operands) > 1 && slices.Contains(operands, "-"):
				return usagef("give one log, the logs of one run, a folder or a zip file, or - for standard input")
			case *filter && *asJSON:
				return usagef("give --filter or --json, not both")
			case *filter:
				return filterLogs(ctx, c, operands)
			}
			log, err := readLogs(ctx, c, operands)
			if err != nil {
				return err
			}
			if *asJSON {
				return printLogJSON(c, log)
			}
			printLog(c, log, *all)
			return nil
		}
	},
}

func filterLogs(ctx context.Context, c *console, paths []string) error {
	var total int64
	for _, path := range paths {
		file := eventlog.File{Open: func() (io.ReadCloser, error) { return openLog(c, path) }}
		kept, err := eventlog.Filter(ctx, c.out, file, charset.Decode)
		if err != nil {
			return fmt.Errorf("%s%w", inFile(path), err)
		}
		total += kept
	}
	if total == 0 {
		c.warn(runlog.NoCacheLines.Text)
	}
	return nil
}
