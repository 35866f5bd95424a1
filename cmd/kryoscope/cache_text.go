package main

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// printCache prints each row, with the reason of this block, or of its first shortage for -1.
func printCache(c *console, answer *report.Cache, block int) {
	c.printf("%s\n\nJob: %s\n%s\n", answer.Text, answer.Job.Words, answer.Scale())
	for _, row := range answer.Rows() {
		if row.Error != "" {
			c.printf("\n%s: fails: %s\n", row.ID, row.Error)
			continue
		}
		c.printf("\n%s: %s (%s)\n", row.ID, row.Outcome, row.Basis)
		printPlacement(c, &row.Placement, slices.Concat([]report.Figure{{Name: "Storage Level", Value: row.StorageLevel}}, row.Figures(), row.Reach()))
		if index := block; index >= 0 || row.FirstShortage != nil {
			if index < 0 {
				index = *row.FirstShortage
			}
			b := row.Blocks[index]
			c.printf("  Block %d, %s, %s: %s\n", index, words.Count(b.Records, "record"), report.Amount(b.Bytes), b.Why())
		}
		for _, note := range row.Notes {
			c.println("  " + note.Text)
		}
	}
	c.println("\n" + stripLegend)
	if answer.ByColumn != nil {
		printByColumn(c, answer.ByColumn)
	}
	c.printNotes(slices.Concat(answer.Warnings, answer.Notes).Texts())
}

// printByColumn puts the reasons below the table, where they need not fit in a line with it.
func printByColumn(c *console, b *report.ByColumn) {
	const mostColumns, mostReasons, longestCell = 30, 8, 32
	oneLine := strings.NewReplacer("\n", " ", "\t", " ").Replace
	c.printf("\nBy column (%s): %s\n", b.Basis, oneLine(b.Text))
	var table [][]string
	for _, cells := range b.Table(mostColumns).Cells() {
		for i, cell := range cells {
			cells[i] = words.Clip(oneLine(cell), longestCell)
		}
		cells[0] = "  " + cells[0]
		table = append(table, cells)
	}
	c.printTable(table)
	c.println("")
	for _, column := range b.Costliest(mostReasons) {
		c.printf("  %s: %s\n", words.Clip(oneLine(column.Name), longestCell), column.Why)
	}
}

const stripLegend = "# memory   d disk   x dropped"

var stripMarks = map[report.Where]string{report.Memory: "#", report.Disk: "d", report.Dropped: "x", report.Lost: "!", "": "."}

func printPlacement(c *console, p *report.Placement, figures []report.Figure) {
	const width = 72
	var strip strings.Builder
	for _, cell := range p.Cells(width) {
		strip.WriteString(stripMarks[cell.Where])
	}
	c.printf("  [%s]\n", strip.String())
	printFigures(c, figures)
}

// printFigures puts a figure without a name in brackets after the one before it.
func printFigures(c *console, figures []report.Figure) {
	var table [][]string
	for _, f := range figures {
		if f.Name == "" {
			table[len(table)-1][1] += " (" + f.Value + ")"
		} else {
			table = append(table, []string{"  " + f.Name, f.Value})
		}
	}
	c.printTable(table)
}
