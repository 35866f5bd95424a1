// Package kryo writes and reads Kryo 4 as Spark's KryoSerializer sets it up: with Spark's and
// chill's registrations and serializers, one object graph to a record.
package kryo

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Format is Kryo with none of the user's classes registered.
var Format = wire.Format{
	ID:    "kryo",
	Title: "unregistered Kryo",
	About: "Spark's KryoSerializer with no class registered, so each record spells out its class names.",
	Role:  wire.RDDCache,
	Compile: func(spec wire.Spec) (wire.Codec, error) {
		spec.Register = nil
		return compile(spec)
	},

	Serializer:   serializerClass,
	Registration: wire.Unregistered,
	Counter:      counter,
	Batches:      func(spec wire.Spec) func() wire.BatchEncoder { return planBatches(wire.Spec{Conf: spec.Conf}) },
}

// Registered is Kryo with the classes of Spec.Register.
var Registered = wire.Format{
	ID:      "kryo-registered",
	Title:   "registered Kryo",
	About:   "Spark's KryoSerializer with classes registered, so a small number stands for each class name.",
	Role:    wire.RDDCache,
	Compile: compile,

	Serializer:   serializerClass,
	Registration: wire.Registered,
	Counter:      counter,
	Batches:      planBatches,
	Switch:       wire.Advice{ID: "register", Title: "use Kryo with the classes registered", Cost: "Whatever reads these bytes needs the same registrations in the same order."},
	Tunings:      tunings,
}

const serializerClass = "org.apache.spark.serializer.KryoSerializer"

var tunings = []wire.Tuning{
	{
		Key: conf.KryoUnsafe, IsOn: func(s conf.Settings) bool { return s.KryoUnsafe },
		CostOn:  "Numbers take their full width, which costs bytes wherever later values are small.",
		CostOff: "Numbers become varints, which take a little more CPU, and more bytes for values that fill their type.",
	},
	{
		Key: conf.ReferenceTracking, IsOn: func(s conf.Settings) bool { return s.ReferenceTracking },
		CostOn:  "Kryo keeps a table of the objects in each record, which takes more CPU.",
		CostOff: "An object that is referred to twice is written twice and read back as two, and a cycle overflows the stack, in this job's shuffles too.",
	},
}

func compile(spec wire.Spec) (wire.Codec, error) {
	p, err := newPlan(jvm.New(spec.Schema, spec.Conf.Spark), spec.Conf, spec.Register)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Facts implements wire.Codec.
func (p *plan) Facts() wire.Facts {
	facts := p.model.Facts(func(*schema.Field) string { return "" })
	facts.Notes = append(facts.Notes, p.replacementNotes()...)
	if zoned := p.model.Class("java.time.ZonedDateTime"); zoned != nil {
		facts.Loses = also(facts.Loses, func(t *schema.Type) bool { return t.Runtime == zoned.Name },
			"Kryo writes a region without the offset, and takes that from the rules of the JVM that reads it")
	}
	facts.Loses = also(facts.Loses, func(t *schema.Type) bool { c := p.byName[t.Runtime]; return c != nil && c.losesEntries() },
		"its class is registered by hand, so Kryo writes its fields, which are all transient")
	facts.Spoils = map[record.Place]wire.Loss{}
	for _, n := range p.model.Nodes {
		if n.HasCalendar() && (n.Field == nil || !n.Field.Transient) {
			facts.Spoils[record.Place{Field: n.Field, Type: n.Type}] = wire.Loss{Reason: emptyCalendar}
		}
	}
	return facts
}

const emptyCalendar = "Kryo brings Joda's calendar back empty, so getYear and the like throw NullPointerException; hold a java.time value"

// also adds a reason to those for which a value may not come back.
func also(loses func(record.Place) string, matches func(*schema.Type) bool, reason string) func(record.Place) string {
	return func(at record.Place) string {
		if matches(at.Type) {
			return reason
		}
		return loses(at)
	}
}
