package compiler

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

// run is one experiment of a step, and the source of its figures.
type run struct {
	ctx        context.Context
	experiment experiment.Experiment
	lab        *lab.Lab
	sizes      report.Sizes
}

func newRun(ctx context.Context, e experiment.Experiment) (r *run, err error) {
	r = &run{ctx: ctx, experiment: e}
	if r.lab, err = lab.Open(ctx, e, lab.Options{}); err == nil {
		r.sizes, err = r.lab.Sizes(ctx)
	}
	return r, err
}

// figure returns one figure of a subject: a codec, the objects, or the file of records.
func (r *run) figure(subject, name string, args []string) (float64, error) {
	switch {
	case name == "shortage" || name == "in_memory" || name == "partitions":
		return r.cacheFigure(subject, name)
	case slices.Contains(shuffleFigures, name):
		return r.shuffleFigure(subject, name)
	case name == "record" && len(args) > 0:
		return r.recordBytes(subject, args[0], args[1:])
	case name == "id" && len(args) == 1:
		return r.kryoID(args[0])
	}
	size, err := r.size(subject)
	if err != nil {
		return 0, err
	}
	if name == "fails" {
		return map[bool]float64{true: 1}[size.Error != ""], nil
	}
	n, known := map[string]float64{
		"records": float64(r.sizes.Records), "bytes": float64(size.Bytes), "per_record": float64(size.Bytes) / float64(r.sizes.Records),
		"values": float64(size.Kinds.Values), "names": float64(size.Kinds.Names), "markers": float64(size.Kinds.Markers),
	}[name]
	switch {
	case !known:
		return 0, fmt.Errorf("there is no figure %s", name)
	case size.Error != "":
		return 0, errors.New(size.Error)
	default:
		return n, nil
	}
}

func (r *run) size(subject string) (report.Size, error) {
	switch subject {
	case report.Objects:
		return report.Size{Bytes: r.sizes.ObjectBytes}, nil
	case "file":
		return report.Size{Bytes: int64(len(r.experiment.Records))}, nil
	}
	i := slices.IndexFunc(r.sizes.Codecs, func(s report.Size) bool { return s.ID == subject })
	if i < 0 {
		return report.Size{}, fmt.Errorf("%s is not among the experiment's codecs, so the reader could not see this figure", subject)
	}
	return r.sizes.Codecs[i], nil
}

// recordBytes returns the size of one record, or of the value at a path in it.
func (r *run) recordBytes(codec, number string, path []string) (float64, error) {
	block, err := r.lab.Explain(r.ctx, codec)
	if err != nil {
		return 0, err
	}
	index, _ := strconv.ParseInt(number, 10, 64)
	record := block.Record(index, 0)
	if strconv.FormatInt(record.Index, 10) != number {
		return 0, fmt.Errorf("there is no record %s", number)
	}
	if len(path) == 0 {
		return float64(record.Size), nil
	}
	for _, s := range record.Spans {
		if s.Path == path[0] {
			return float64(s.End - s.Start), nil
		}
	}
	return 0, fmt.Errorf("record %s has no value at %s", number, path[0])
}

func (r *run) kryoID(short string) (float64, error) {
	for _, class := range r.lab.Registrations().Classes {
		if class.Short == short {
			return float64(class.ID), nil
		}
	}
	return 0, fmt.Errorf("the records bring in no class %s", short)
}

func (r *run) cacheFigure(subject, name string) (float64, error) {
	cache, err := r.lab.Cache(r.ctx)
	if err != nil {
		return 0, err
	}
	for _, row := range cache.Rows() {
		switch {
		case row.ID != subject || row.Error != "":
		case name == "partitions":
			return float64(row.Partitions), nil
		case name == "in_memory":
			return float64(row.InMemory), nil
		case row.FirstShortage == nil:
			return math.Inf(1), nil // later than any, and not to be printed
		default:
			return float64(*row.FirstShortage), nil
		}
	}
	return 0, fmt.Errorf("the cache has no row for %s", subject)
}
