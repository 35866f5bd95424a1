package main

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// printTable aligns rows of cells. text/tabwriter would give a Chinese character one place, not two.
func (c *console) printTable(rows [][]string) {
	var widest []int
	for _, row := range rows {
		for i := range len(row) - 1 {
			if i == len(widest) {
				widest = append(widest, 0)
			}
			widest[i] = max(widest[i], places(row[i]))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if line.WriteString(cell); i < len(row)-1 {
				line.WriteString(strings.Repeat(" ", widest[i]-places(cell)+2))
			}
		}
		c.println(strings.TrimRight(line.String(), " "))
	}
}

// places returns how wide a terminal draws text.
func places(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
