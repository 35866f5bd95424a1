// Package javaser writes and reads the Java Object Serialization stream as Spark's
// JavaSerializer produces it. Names follow the grammar in the specification's chapter 6.
package javaser

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Format is Java serialization.
var Format = wire.Format{
	ID:      "java",
	Title:   "Java serialization",
	About:   "Spark's default serializer, which describes each class once and refers back to that until the stream is reset.",
	Role:    wire.RDDCache,
	Compile: compile,
	Magic:   "\xac\xed",
	Untyped: Untyped,

	Serializer: "org.apache.spark.serializer.JavaSerializer",
	Batches:    planBatches,
	Counter:    func(conf.Settings) wire.Counter { return count },
	Switch:     wire.Advice{ID: "java", Title: "use Java serialization", Cost: "On the JVM it is usually the slowest to write and to read."},
}

// The stream's constants.
const (
	streamMagic   = 0xaced
	streamVersion = 5
	baseHandle    = 0x7e0000

	tcNull           = 0x70
	tcReference      = 0x71
	tcClassDesc      = 0x72
	tcObject         = 0x73
	tcString         = 0x74
	tcArray          = 0x75
	tcClass          = 0x76
	tcBlockData      = 0x77
	tcEndBlockData   = 0x78
	tcReset          = 0x79
	tcBlockDataLong  = 0x7a
	tcException      = 0x7b
	tcLongString     = 0x7c
	tcProxyClassDesc = 0x7d
	tcEnum           = 0x7e

	scWriteMethod    = 0x01
	scSerializable   = 0x02
	scExternalizable = 0x04
	scBlockData      = 0x08
	scEnum           = 0x10
)

// plan is Java serialization compiled for a schema and its settings.
type plan struct {
	model      *jvm.Model
	resetEvery int
	// classes has, by jvm.Class.ID, how an object of that class is written.
	classes []class
	// plain has, by jvm.Node.ID, the class of each place that holds only fresh objects of the user's.
	plain  []*descriptor
	byName map[string]*descriptor
	// slots counts what a stream has only once between resets, besides the records' own objects:
	// descriptors, their signatures, and the objects that libraries keep in static fields.
	slots       int
	signatures  map[string]*signature
	descriptors map[*jvm.Class]*descriptor
	statics
}

func compile(spec wire.Spec) (wire.Codec, error) {
	p := newPlan(jvm.New(spec.Schema, spec.Conf.Spark), spec.Conf)
	if err := p.classes[p.model.Root.Family.ID].fault; err != nil && p.model.Root.Kind != schema.Union {
		return nil, err
	}
	return p, nil
}

func newPlan(model *jvm.Model, settings conf.Settings) *plan {
	p := &plan{
		model: model, resetEvery: settings.ObjectStreamReset,
		byName: map[string]*descriptor{}, signatures: map[string]*signature{}, descriptors: map[*jvm.Class]*descriptor{},
	}
	p.describeStatics()
	for i := 0; i < len(model.Classes); i++ { // planning one may add others
		p.classes = append(p.classes, p.planClass(model.Classes[i]))
	}
	for _, c := range model.Named() {
		p.describe(c)
	}
	p.plain = make([]*descriptor, len(model.Nodes))
	for _, n := range model.Nodes {
		if c := &p.classes[n.Family.ID]; n.IsPlain() && c.fault == nil {
			p.plain[n.ID] = c.descriptor
		}
	}
	return p
}

// Facts implements wire.Codec.
func (p *plan) Facts() wire.Facts {
	facts := p.model.Facts(func(f *schema.Field) string {
		if f.Owner.Serializable {
			return ""
		}
		return "its class " + f.Owner.SimpleName() + " is not Serializable, so it is not written, and comes back as the constructor leaves it"
	})
	var standIns []string
	for _, c := range p.model.Classes {
		if c.DerivesUID && c.Serializable && p.descriptors[c] != nil {
			standIns = append(standIns, c.User.SimpleName())
		}
	}
	slices.Sort(standIns)
	standIns = slices.Compact(standIns)
	facts.Differs = facts.Differs || len(standIns) > 0 || p.model.MayStoreHashes()
	if len(standIns) > 0 {
		facts.Notes = append(facts.Notes, fmt.Sprintf("A stand-in serialVersionUID is written for %s: without a declared one, "+
			"Java derives those 8 bytes from the compiled class. Only a compressed size depends on them.", jvm.Some(standIns)))
	}
	return facts
}
