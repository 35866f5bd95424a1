// Package javaser writes and reads the Java Object Serialization stream as Spark's
// JavaSerializer produces it. Names follow the grammar in the specification's chapter 6.
package javaser

import (
	"fmt"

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
	byName  map[string]*descriptor
	// slots counts what a stream has only once between resets, besides the records' own objects:
	// descriptors, their signatures, and the objects that libraries keep in static fields.
	slots      int
	signatures map[string]*signature
	modules    map[string]*module
	users      map[*schema.Class]*descriptor
	statics
}

func compile(spec wire.Spec) (wire.Codec, error) {
	p := newPlan(spec.Schema, spec.Conf)
	if err := p.classes[p.model.Root.Declared.ID].fault; err != nil {
		return nil, err
	}
	return p, nil
}

func newPlan(s *schema.Schema, settings conf.Settings) *plan {
	p := &plan{
		model: jvm.New(s, settings.Spark), resetEvery: settings.ObjectStreamReset,
		byName: map[string]*descriptor{}, signatures: map[string]*signature{},
		modules: map[string]*module{}, users: map[*schema.Class]*descriptor{},
	}
	p.describeStatics()
	p.classes = make([]class, len(p.model.Classes))
	for i, c := range p.model.Classes {
		p.classes[i] = p.planClass(c)
	}
	p.planUsers()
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
	listed := map[*schema.Class]bool{}
	for _, c := range p.model.Classes {
		for user := c.User; user != nil && user.Serializable && !listed[user]; user = user.Super {
			if listed[user] = true; needsStandIn(user) {
				standIns = append(standIns, user.SimpleName())
			}
		}
	}
	if len(standIns) > 0 {
		facts.Notes = append(facts.Notes, fmt.Sprintf("A stand-in serialVersionUID is written for %s: without a declared one, "+
			"Java derives those 8 bytes from the compiled class. No size depends on them.", jvm.Some(standIns)))
	}
	return facts
}
