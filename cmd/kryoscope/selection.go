package main

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// checkSelection refuses the names that the lab passes over: a typo must not share a column that
// was to be dropped.
func checkSelection(e experiment.Experiment, s report.Summary) error {
	for i, name := range slices.Concat(e.Dropped, e.Flattened) {
		flag := map[bool]string{true: "--drop", false: "--flatten"}[i < len(e.Dropped)]
		switch at := slices.IndexFunc(s.Columns, func(c report.Selectable) bool { return c.Name == name }); {
		case s.Columns == nil:
			return usagef("%s selects among a DataFrame's columns, and this job is none; give a schema in place of classes, with --api dataset or pyspark", flag)
		case at < 0:
			return usagef("%s %q: there is no such column; kryoscope cache lists them", flag, name)
		case i >= len(e.Dropped) && !s.Columns[at].Struct:
			return usagef("%s %q: it is %s, and only a struct has fields to make columns of", flag, name, s.Columns[at].Type)
		}
	}
	return nil
}
