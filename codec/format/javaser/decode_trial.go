package javaser

import (
	"maps"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/wire"
)

// mostTrials bounds the classes whose data is read on trial, and with that the passes over a stream.
const mostTrials = 32

// writers is what an untyped stream has shown of the classes that have a writeObject.
type writers struct {
	omitFields map[string]bool
	trials     int
}

func (w *writers) clone() *writers {
	if w == nil {
		return nil
	}
	return &writers{maps.Clone(w.omitFields), w.trials}
}

// omitsFields reports whether a class's writeObject does without defaultWriteObject. The stream
// does not say, so the class's first object is read both ways if it leaves a doubt.
func (d *decoder) omitsFields(class *descriptor) bool {
	if d.writers == nil || class.flags&scWriteMethod == 0 || len(class.fields) == 0 {
		return false
	}
	omits, known := d.writers.omitFields[class.name]
	if known {
		return omits
	}
	if first := d.c.Peek(); first >= tcNull && first <= tcEnum && d.writers.trials < mostTrials {
		d.writers.trials++
		without, with := d.reach(class, true), d.reach(class, false)
		// Block data that is whole is hardly a field's value by chance.
		omits = without > with || without == math.MaxInt64 && first == tcBlockData
	}
	d.writers.omitFields[class.name] = omits
	return omits
}

// reach returns the offset of the fault that ownData would meet, or the greatest if there is none.
func (d *decoder) reach(class *descriptor, omitsFields bool) int64 {
	d.writers.omitFields[class.name] = omitsFields
	trial := decoder{
		c: wire.NewCursor(d.c.Rest(), 0, nil), fields: d.fields, writers: d.writers,
		table: table{kept: d.kept, recent: slices.Clip(d.recent), first: d.first},
	}
	if trial.ownData(class, omitsFields); trial.c.Failed() {
		return trial.c.Offset()
	}
	return math.MaxInt64
}
