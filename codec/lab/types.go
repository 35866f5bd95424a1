package lab

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// The roots of a DataFrame's schema: its rows as df.rdd gives them, and a case class in their place.
const (
	rowRoot    = "Row"
	recordRoot = "Record"
)

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// withStatedTypes gives an experiment without types those that its table states.
func (o Options) withStatedTypes(e experiment.Experiment) experiment.Experiment {
	if table := o.files.table; table != nil && isBlank(e.Types) && (isBlank(e.Root) || asksForRows(e) || e.Root == recordRoot) {
		e.Types = columnsOf(table)
	}
	return e
}

// declaredTypes returns nil where the types come from the records. A root such as (Long, String)
// needs no declarations.
func declaredTypes(e experiment.Experiment, o Options) (*schema.Schema, job.Types, error) {
	if isBlank(e.Types) && (isBlank(e.Root) || asksForRows(e)) {
		return nil, job.Inferred, nil
	}
	var keys []string
	if isBlank(e.Root) && !e.RootByTypes {
		keys = o.keys(e)
	}
	s, err := parseTypes(e, keys)
	if err != nil || !s.Table {
		return s, job.Classes, err
	}
	// Only an RDD holds its Rows as objects.
	switch a, unnamed := api.Find(e.API); {
	case unnamed != nil:
	case a.SQL && asksForRows(e):
		e.Root = ""
		s, err = parseTypes(e, nil)
	case !a.SQL && isBlank(e.Root) && !e.RootByTypes:
		e.Root = rowRoot
		s, err = parseTypes(e, nil)
	}
	if err == nil && (s.Root.Class == nil || s.Root.Class.Flavor == schema.Row) {
		return s, job.Rows, nil
	}
	return s, job.Columns, err
}

func asksForRows(e experiment.Experiment) bool {
	return strings.TrimPrefix(strings.TrimSpace(e.Root), "org.apache.spark.sql.") == rowRoot
}

func parseTypes(e experiment.Experiment, keys []string) (*schema.Schema, error) {
	s, err := schema.ParseWith(e.Types, schema.Choices{Root: e.Root, Keys: keys, ByTypes: e.RootByTypes, LeftOut: e.LeftOut})
	if err == nil {
		err = s.Share(e.Shared)
	}
	return s, problem(experiment.InTypes, err)
}

// inferredTypes takes what was inferred for an experiment's records. For a root of Row, those are columns.
func inferredTypes(e experiment.Experiment, classes, root string) (string, *schema.Schema, error) {
	if !asksForRows(e) {
		e.Types, e.Root = classes, root
		s, err := parseTypes(e, nil)
		return classes, s, err
	}
	s, err := parseTypes(experiment.Experiment{Types: classes, Root: root}, nil)
	if err == nil {
		e.Types = schema.DDL(s.Root)
		s, _, err = declaredTypes(e, Options{})
	}
	return e.Types, s, err
}
