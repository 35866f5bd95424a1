// Package reshape is what df.select makes of a source: fewer columns, or a struct's fields as
// columns of their own.
package reshape

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Selection is a choice among the columns of a schema.
type Selection struct {
	// Columns has all that could be selected. It is nil for a root that has no columns to choose from.
	Columns []report.Selectable
	// Read is the schema less the dropped columns, and Schema that with its structs flattened.
	// Either is the given schema itself where nothing changes.
	Read, Schema *schema.Schema
}

// Select drops and flattens top-level columns. One that is named for both is dropped.
func Select(s *schema.Schema, dropped, flattened []string) (Selection, error) {
	all := columnsOf(s.Root)
	selection := Selection{Columns: selectable(all), Read: s, Schema: s}
	if len(dropped)+len(flattened) == 0 {
		return selection, nil
	}
	if all == nil {
		return selection, fmt.Errorf("%s has no columns to drop or flatten; give the types as a DataFrame's schema", s.Root)
	}
	if err := mark(selection.Columns, dropped, flattened); err != nil {
		return selection, err
	}
	var read, result []*schema.Field
	for i, c := range selection.Columns {
		if c.Dropped {
			continue
		}
		if read = append(read, all[i].Field); !c.Flattened {
			result = append(result, all[i].Field)
			continue
		}
		for j, inner := range fieldsOf(all[i].Type) {
			result = append(result, promote(s, all[i].Field, inner.Field, c.Fields[j].Column))
		}
	}
	if len(result) == 0 {
		return selection, errors.New("every column is dropped; keep at least one")
	}
	if len(dropped) > 0 {
		selection.Read = withColumns(s, read)
	}
	selection.Schema = withColumns(s, result)
	return selection, nil
}

// selectable names the fields of every struct at once, so that no choice changes another's names.
func selectable(all []member) (columns []report.Selectable) {
	uses := map[string]int{} // by lower case, in which Spark compares names
	for _, m := range all {
		uses[strings.ToLower(m.Name)] = 1
	}
	for _, m := range all {
		c := report.Selectable{Name: m.Name, Type: simpleString(m.Type)}
		for _, inner := range fieldsOf(m.Type) {
			base := m.Name + "_" + inner.Name
			name, key := base, strings.ToLower(base)
			for uses[strings.ToLower(name)] > 0 {
				uses[key]++
				name = base + "_" + strconv.Itoa(uses[key])
			}
			uses[strings.ToLower(name)] = 1
			c.Struct, c.Fields = true, append(c.Fields, report.StructField{Name: inner.Name, Column: name})
		}
		columns = append(columns, c)
	}
	return columns
}

func mark(columns []report.Selectable, dropped, flattened []string) error {
	byName := map[string]int{}
	for i, c := range columns {
		byName[c.Name] = i
	}
	for n, name := range slices.Concat(dropped, flattened) {
		verb := "flatten"
		if n < len(dropped) {
			verb = "drop"
		}
		switch i, ok := byName[name]; {
		case !ok:
			return fmt.Errorf("cannot %s %.80q: there is no such column; choose from %s", verb, name, some(columns))
		case n < len(dropped):
			columns[i].Dropped = true
		case !columns[i].Struct:
			return fmt.Errorf("cannot flatten %.80q: it is %s, and only a struct has fields to make columns of", name, columns[i].Type)
		default:
			columns[i].Flattened = !columns[i].Dropped
		}
	}
	return nil
}

func some(columns []report.Selectable) string {
	const most = 12
	var names []string
	for _, c := range columns[:min(most, len(columns))] {
		names = append(names, fmt.Sprintf("%.80q", c.Name))
	}
	if len(columns) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
