package main

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/report"
)

// loggedBlock is a block in the JSON of logs.
type loggedBlock struct {
	RDD   int `json:"rdd"`
	App   int `json:"app,omitempty"`
	Index int `json:"index"`
	// Bytes is nil where the log gives no size.
	Bytes       *int64       `json:"bytes"`
	Where       report.Where `json:"where"`
	Executor    string       `json:"executor,omitempty"`
	Unpersisted bool         `json:"unpersisted,omitempty"`
	Why         string       `json:"why"`
}

// printLogJSON writes the blocks last and one by one, since there may be a million.
func printLogJSON(c *console, log *report.Log) error {
	if len(log.RDDs) == 0 && log.Application == nil {
		c.warn(log.Text)
	}
	rdds := make([]report.Storage, len(log.RDDs))
	for i := range log.RDDs {
		rdds[i] = log.RDDs[i].Storage()
	}
	head, err := json.MarshalIndent(struct {
		Verdict string   `json:"verdict"`
		Notes   []string `json:"notes,omitempty"`
		Spark   string   `json:"spark,omitempty"`
		*report.Application
		RDDs []report.Storage `json:"rdds"`
	}{log.Text, log.Notes, log.Spark, log.Application, rdds}, "", "  ")
	if err != nil {
		return err
	}
	c.clearProgress()
	fmt.Fprintf(c.out, "%s,\n  \"blocks\": [", bytes.TrimSuffix(head, []byte("\n}")))
	separator := ""
	for _, rdd := range log.RDDs {
		holders := rdd.Holders()
		for _, b := range rdd.Blocks {
			block := loggedBlock{RDD: rdd.ID, App: rdd.App, Index: b.Index, Where: b.Where, Executor: holders[b.Index], Unpersisted: rdd.Unpersisted, Why: b.Why()}
			if b.Bytes > 0 {
				block.Bytes = &b.Bytes
			}
			text, err := json.MarshalIndent(block, "    ", "  ")
			if err != nil {
				return err
			}
			fmt.Fprintf(c.out, "%s\n    %s", separator, text)
			separator = ","
		}
	}
	fmt.Fprintln(c.out, "\n  ]\n}")
	return nil
}
