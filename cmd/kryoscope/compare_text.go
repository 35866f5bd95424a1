package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

func (r *comparison) print(c *console) {
	c.printf("Read: %s.\n", r.Read)
	if r.inferred {
		c.printf("%s:\n\n%s\n", map[bool]string{false: "Inferred", true: "Its schema"}[r.table], strings.TrimSpace(r.Types))
	}
	c.printf("\n%s\n\nJob: %s\n\n", r.Text, r.Job.Words)
	r.printColumns(c, report.TotalBytes, report.PerRecord, report.OneMore, report.AgainstJava, report.Values, report.Names, report.Markers)
	c.printf("\nAs objects on the heap: %s bytes, %.1f a record.\n", r.ObjectBasis.Mark(words.Number(r.ObjectBytes)), float64(r.ObjectBytes)/float64(r.Records))
	if held := r.Held; held.Error == "" {
		c.printf("The job holds them %s: %s bytes, %.1f a record.\n", held.Form, held.Basis.Mark(words.Number(held.Bytes)), held.PerRecord)
	}
	r.printTimes(c)
	c.printNotes(slices.Concat(r.Failures(), r.Remarks(), r.comparedOnly()))
	if slices.ContainsFunc(r.Codecs, func(row report.Size) bool { return row.Registers }) {
		printClasses(c, r.Classes)
	}
	if r.Compression != nil {
		printCompression(c, r.Compression)
	}
}

// printTimes leads with the estimate of Spark's, and puts those that were measured here second.
func (r *comparison) printTimes(c *console) {
	var columns []*report.Column
	var legend []string
	if t := r.JVMTiming; t != nil {
		if t.Verdict != "" {
			c.printf("\n%s\n", t.Verdict)
		}
		columns = append(columns, report.JVMEncode, report.JVMDecode)
		legend = append(legend, "Spark's times are estimates for a record (against Java), fitted to "+t.FittedOn+".", t.Accuracy())
	}
	if len(r.timings.Codecs) > 0 {
		columns = append(columns, report.Encode, report.Decode)
		legend = append(legend, "Times here are this program's on this machine, not a JVM's: the median for a record (quartiles).")
	}
	if columns != nil {
		c.println("")
		r.printColumns(c, columns...)
		c.printf("\n%s\n", strings.Join(legend, "\n"))
	}
}

func (r *comparison) printColumns(c *console, columns ...*report.Column) {
	table := [][]string{{"CODEC"}}
	for _, column := range columns {
		table[0] = append(table[0], strings.ToUpper(column.Title))
	}
	for _, size := range r.Codecs {
		row := []string{size.ID}
		for _, column := range columns {
			cell := column.Cell(size, r.timings)
			if column != report.TotalBytes && cell.Detail != "" {
				cell.Text += " (" + cell.Detail + ")"
			}
			row = append(row, cell.Text)
		}
		table = append(table, row)
	}
	c.printTable(table)
}

func (r *comparison) comparedOnly() []string {
	var others []string
	for _, row := range r.Codecs {
		if !row.Caches {
			others = append(others, row.ID)
		}
	}
	if others == nil {
		return nil
	}
	return []string{"For comparison only, since Spark does not cache with them: " + words.List(others) + "."}
}

// printClasses lists the classes that Kryo meets.
func printClasses(c *console, classes []report.Class) {
	if len(classes) == 0 {
		return
	}
	table := [][]string{{"KRYO CLASS", "ID", "REGISTERED", "SAVES", "FROM"}}
	for _, class := range classes {
		id, by, saves, from := strconv.Itoa(class.ID), "yes", words.Number(class.Saves), cmp.Or(class.Field, "the root")
		switch {
		case class.BySpark && !class.Registered:
			by, saves = "by Spark", "-"
		case class.FailsFirst:
			id, by = "-", "no, fails first if required"
		case !class.Registered:
			id, by = "-", "no"
		case class.Unused:
			from = "unused"
		}
		table = append(table, []string{class.Name, id, by, saves, from})
	}
	c.println("")
	c.printTable(table)
}

// printCompression prints the grid of codec by compression.
func printCompression(c *console, grid *report.Compression) {
	table := [][]string{{"BYTES A RECORD"}}
	for _, method := range grid.Methods {
		table[0] = append(table[0], strings.ToUpper(method))
	}
	for _, row := range grid.Rows {
		cells := []string{row.ID}
		for _, cell := range row.Cells {
			cells = append(cells, cell.Basis.Mark(words.Tenths(cell.PerRecord)))
		}
		if row.Error != "" {
			cells = append(cells, "fails")
		}
		table = append(table, cells)
	}
	c.printf("\n%s\n\n", grid.Verdict)
	c.printTable(table)
	c.printNotes(grid.Notes.Texts())
}
