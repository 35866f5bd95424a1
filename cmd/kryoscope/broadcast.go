package main

import "github.com/kryoscope/kryoscope/codec/report"

func printBroadcast(c *console, answer *report.Broadcast) {
	c.printf("\nBroadcast instead? %s\n", answer.Text)
	if table := answer.Table(); table != nil {
		c.println("")
		c.printTable(table)
	}
	c.printNotes(answer.Notes.Texts())
}
