// Package broadcast is what Spark does to send a whole data set to every executor: its tasks send
// their records to the driver, which broadcasts an RDD's as an array and a Dataset's as a hash table.
// See docs/shuffle.md.
package broadcast

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Plan is a job's broadcast.
type Plan struct {
	job.Work
	// Result is what a task sends. Its Err says why Spark would throw; the rest is then void.
	Result measure.Form
	// ByJava says that Java serialization writes the results.
	ByJava bool
	// Route has a Dataset's key, and is nil for an RDD.
	Route *shuffle.Route
	// NewArray starts an RDD's records.
	NewArray func(length int) wire.ArrayEncoder

	newRows func() wire.Encoder
}

// NewPlan takes a Dataset's key from the job's shuffle. A fault in that is an *experiment.Problem.
func NewPlan(w job.Work) (p *Plan, err error) {
	p = &Plan{Work: w, ByJava: w.Serializer.Registration == wire.NoRegistry}
	if w.API.SQL {
		w.Experiment.Shuffle = experiment.ShuffleInputs{Key: w.Experiment.Shuffle.Key, Reducers: 1}
		if p.Route, err = shuffle.NewRoute(w, 1); err != nil {
			return nil, err
		}
		p.Result = w.Block(unsaferow.Format)
		p.newRows, p.Result.Err, p.Result.Compression = p.Result.NewEncoder, cmp.Or(p.Route.Err, p.Result.Err), w.Settings.CompressionCodec
		p.Result.NewEncoder = func() wire.Encoder { return joining{p.newRows(), p.Route.NewJoinKey()} }
		p.Result.Name = "rows by " + p.Route.Key.String()
		return p, nil
	}
	// Results and broadcasts never switch to Kryo by themselves.
	p.Result = w.Block(w.Serializer)
	var arrays wire.Arrays = kryo.Arrays
	if p.ByJava {
		arrays = javaser.Arrays
	}
	if w.Serializer.Registration != wire.Registered {
		p.Result.Spec.Register = nil
	}
	p.NewArray, err = arrays(p.Result.Spec, !w.API.ClassTags)
	p.Result.Name, p.Result.Err, p.Result.Compression = "array in "+w.API.ID+" "+p.Result.Name, cmp.Or(p.Result.Err, err), ""
	p.Result.NewEncoder = func() wire.Encoder { return p.NewArray(0) }
	return p, nil
}

// joining leaves out the rows with a null in their key, as the filter does that Spark puts before a join.
type joining struct {
	wire.Encoder
	key *unsaferow.JoinKey
}

func (j joining) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	if _, joins := j.key.Of(b, v); !joins {
		return nil
	}
	return j.Encoder.Encode(out, b, v)
}

func (joining) Close(out *wire.Output) {
	out.Bytes = binary.BigEndian.AppendUint32(out.Bytes, math.MaxUint32)
	out.Flushes = append(out.Flushes, out.Len())
}

// Blocks returns the form in which an RDD's records are broadcast.
func (p *Plan) Blocks() measure.Form {
	f := p.Result
	if p.Settings.BroadcastCompress {
		f.Compression = p.Settings.CompressionCodec
	}
	return f
}

// Heap returns the form in which an executor holds an RDD's records. Apart takes each to come from a task of its own.
func (p *Plan) Heap(wide, apart bool) measure.Form {
	apart = apart || !p.ByJava && !p.Settings.ReferenceTracking // Kryo then writes a shared value out each time.
	f := p.Objects().Widened(wide)
	s := *f.Spec.Schema
	s.Received, f.Spec.Schema = &schema.Received{ByJava: p.ByJava, Apart: apart}, &s
	if f.Name = fmt.Sprint(f.Name, " of ", p.Result.Name, apart); s.Root.IsRaw() && !p.API.ClassTags {
		s.Root = &schema.Type{Kind: s.Root.Kind, Boxed: true}
		f.Make = func(to, _ *record.Batch, v record.Value) record.Value { return to.Add(v) }
	}
	return f
}

const (
	// mostDirect is spark.task.maxDirectResultSize, and metrics about what a task's metrics take.
	mostDirect, metrics = 1 << 20, 1070
	// Java writes what is given to it as bytes in blocks, each with a header.
	blockData = 5.0 / 1024
	// What a Dataset's task writes around its rows.
	aroundByJava, aroundByKryo = 253, 71
)

// Counted returns what spark.driver.maxResultSize counts of a task that has so many records, and
// whose Result has this size. Only the size of a small result is exact: a large one is counted with
// the metrics of its task.
func (p *Plan) Counted(records, size int64) (counted int64, exact bool) {
	switch {
	case p.Route == nil:
		var withLength, without wire.Output
		p.NewArray(int(min(records, MostElements))).Close(&withLength)
		p.NewArray(0).Close(&without)
		size += withLength.Len() - without.Len()
	case p.ByJava:
		size += aroundByJava + int64(blockData*float64(size))
	default:
		size += aroundByKryo
	}
	wrapped := size + metrics + int64(blockData*float64(size))
	if wrapped > mostDirect {
		return wrapped, false
	}
	return size, p.Route == nil && wrapped+metrics <= mostDirect
}
