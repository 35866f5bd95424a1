package export

import (
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// dialect is how a language writes a DataFrame's code.
type dialect struct {
	quote func(string) string
	// These stand around a new variable's name and value, and around the name of a column.
	declare, assign, end, openColumn, closeColumn string
}

var dialects = map[api.Language]dialect{
	api.InScala:  {literal, "val ", " = ", "", "(", ")"},
	api.InJava:   {literal, "var ", " = ", ";", ".col(", ")"},
	api.InPython: {strconv.QuoteToASCII, "", " = (", ")", "[", "]"},
}

// column writes a reference, in which Spark would take a bare dot for a step into a struct.
func (c Caching) column(name string) string {
	d := dialects[c.Language]
	return c.Variable + d.openColumn + d.quote(backticked(name)) + d.closeColumn
}

func backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// derive writes a line that names the result of some calls, and returns the caching of that.
func (c Caching) derive(variable, calls string) (string, Caching) {
	d := dialects[c.Language]
	line := d.declare + variable + d.assign + c.Variable + calls + d.end + "\n"
	c.Variable, c.Columns = variable, nil
	return line, c
}

// selected writes the job's choice of columns, if it makes one.
func (c Caching) selected() (string, Caching) {
	quote := dialects[c.Language].quote
	var items []string
	switch dropped, flattened := report.Choices(c.Columns); {
	case flattened != nil:
		for _, s := range report.Selection(c.Columns) {
			item := c.column(s.Path[0])
			if len(s.Path) > 1 {
				item += ".getField(" + quote(s.Path[1]) + ").alias(" + quote(s.Name) + ")"
			}
			items = append(items, "\n  "+item)
		}
		return c.derive("selected", ".select("+strings.Join(items, ",")+")")
	case dropped != nil:
		for _, name := range dropped {
			items = append(items, quote(name)) // drop takes names as they are, with no backticks.
		}
		return c.derive("selected", ".drop("+strings.Join(items, ", ")+")")
	}
	return "", c
}

// Cast writes the code that gives selected columns of a DataFrame other types before it is cached.
func (c Caching) Cast(columns []string, kinds []schema.Kind) string {
	selection, c := c.selected()
	calls := ""
	for i, name := range columns {
		calls += "\n  .withColumn(" + dialects[c.Language].quote(name) + ", " + c.column(name) + `.cast("` + sqlNames[kinds[i]] + `"))`
	}
	cast, c := c.derive("narrow", calls)
	return selection + cast + c.persist()
}
