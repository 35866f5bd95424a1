package jvmtime

import "github.com/kryoscope/kryoscope/codec/wire"

const FittedOn = "x"
const EncodeError, DecodeError = 0.3, 0.3

var fitted = map[string]Costs{
	"org.apache.spark.serializer.JavaSerializer": {wire.Objects: {100, 100}},
	"org.apache.spark.serializer.KryoSerializer": {wire.ClassLookups: {30, 30}, wire.NamedLookups: {50, 50}},
}
