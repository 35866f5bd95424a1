package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// mostChoices bounds the RDDs and the executors that the page lists.
const mostChoices = 300

// openLog is the last log that was read, so that choosing a part of it reads nothing.
type openLog struct {
	serial int
	*report.Log
}

func readLog(ctx context.Context, call *Call, args protocol.LogArgs) (protocol.LogPart, error) {
	s := call.service
	if s.log.Log == nil || s.log.serial != args.Serial {
		if call.File == nil {
			return protocol.LogPart{}, errors.New("the log query has no file")
		}
		log, err := runlog.Read(ctx, runlog.Source{Reader: &reportingReader{call: call}, Decode: refuseEncoding})
		if err != nil {
			return protocol.LogPart{}, err
		}
		s.log = openLog{args.Serial, log}
	}
	return partOf(s.log.Log, args), nil
}

// refuseEncoding meets only what the page could not decode first: text inside gzip.
func refuseEncoding(name string, _ io.Reader) (io.Reader, error) {
	return nil, fmt.Errorf("it is in %s, so unpack it first", name)
}

// reportingReader reads a call's file, and tells the page how far.
type reportingReader struct {
	call *Call
	done int64
}

func (r *reportingReader) Read(p []byte) (int, error) {
	n, err := r.call.File.Read(p)
	r.done += int64(n)
	r.call.Progress(experiment.Progress{Step: "Reading the log", Done: r.done, Total: r.call.File.Size()})
	return n, err
}

func partOf(log *report.Log, args protocol.LogArgs) protocol.LogPart {
	part := protocol.LogPart{Verdict: log.Verdict, Notes: slices.Clone(log.Notes), RDD: args.RDD}
	if len(log.RDDs) == 0 {
		return part
	}
	rdds := log.RDDs[:min(len(log.RDDs), mostChoices)]
	if part.RDD < 0 || part.RDD >= len(rdds) {
		part.RDD = max(0, slices.IndexFunc(rdds, func(r report.LoggedRDD) bool { return r.FirstShortage != nil }))
	}
	rdd := rdds[part.RDD]
	executors := rdd.Executors[:min(len(rdd.Executors), mostChoices)]
	if len(rdds) < len(log.RDDs) || len(executors) < len(rdd.Executors) {
		part.Notes = append(part.Notes, fmt.Sprintf("Only the first %d RDDs and executors are listed here; the logs command has all.", mostChoices))
	}
	for _, r := range rdds {
		part.RDDs = append(part.RDDs, r.Title())
	}
	for _, e := range executors {
		part.Executors = append(part.Executors, words.Capital(e.Title()))
	}
	count := len(rdd.Executors)
	part.Job = experiment.CacheInputs{Partitions: rdd.Partitions, Executors: count, StorageBytes: rdd.Limit / int64(count)}
	shown := rdd.Placement
	if args.Executor >= 0 && args.Executor < len(executors) {
		shown = executors[args.Executor].Placement
	}
	keepBlock(&shown, args.Block)
	part.Shown = &shown
	return part
}
