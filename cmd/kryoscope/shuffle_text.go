package main

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
)

func printShuffle(c *console, answer *report.Shuffle) {
	c.printf("%s\n\nJob: %s\n%s\n\n", answer.Text, answer.Job.Words, answer.Scale())
	c.printTable(answer.Table())
	if own := &answer.Codecs[0]; own.Error == "" {
		c.printf("\n%s, by reducer:\n  [%s]\n", own.ID, reducerChart(own))
		if printFigures(c, own.Figures()); len(own.Keys) > 0 {
			c.println("")
			c.printTable(own.KeyTable())
		}
	}
	c.printNotes(append(answer.Warnings.Texts(), answer.Remarks()...))
}

func reducerChart(row *report.ShuffleRow) string {
	const width = 72
	heights, most := []rune(" ▁▂▃▄▅▆▇█"), max(row.Reducers[row.Largest].Bytes, 1)
	var chart strings.Builder
	for _, bar := range row.Bars(width) {
		chart.WriteRune(heights[(bar.Bytes*int64(len(heights)-1)+most-1)/most])
	}
	return chart.String()
}

func printBroadcast(c *console, answer *report.Broadcast) {
	c.printf("\nBroadcast instead? %s\n", answer.Text)
	if table := answer.Table(); table != nil {
		c.println("")
		c.printTable(table)
	}
	c.printNotes(answer.Notes.Texts())
}
