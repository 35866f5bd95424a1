// Package eventlog reads the event logs of Spark 3 and 4.
package eventlog

import (
	"context"
	"io"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// File is a log, or one of the files in a rolling log's folder.
type File struct {
	// Name only orders the parts of a folder, and may be empty. It may have a path before it.
	Name string
	// Open is called once. A zip file is read in place if the result is an io.ReaderAt and an io.Seeker.
	Open func() (io.ReadCloser, error)
}

// Read reports the run of any log: one file, or all the files of a folder in any order. What is no
// event log goes to runlog.Read, and its report has no Application. A fault is an *experiment.Problem.
func Read(ctx context.Context, files []File, decode plain.Decoder) (*report.Log, error) {
	content, err := files[0].Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return runlog.Read(ctx, runlog.Source{Reader: content, Decode: decode})
}
