// Package kryo writes and reads Kryo 4 as Spark's KryoSerializer sets it up: with Spark's and
// chill's registrations and serializers, one object graph to a record.
package kryo

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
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
	if p.cons.serializer == consFields && slices.ContainsFunc(p.model.Nodes, isList) {
		facts.Notes = append(facts.Notes, "Registering "+p.cons.name+" yourself replaces Spark's serializer for lists with one "+
			"that writes them cell by cell, and that overflows the stack on a list of some thousands. Spark registers it already: leave it out.")
	}
	return facts
}

func isList(n *jvm.Node) bool { return n.Kind == schema.List || n.Kind == schema.Seq }
