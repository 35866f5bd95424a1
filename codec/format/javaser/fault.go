package javaser

import (
	"fmt"
	"math"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// faultOf returns what Spark throws when it writes an object of this class or reads it back. A Scala
// object that is proxied is not constructed again.
func faultOf(runtime *jvm.Class, proxied bool) error {
	c := runtime.User
	if c == nil || c.Flavor == schema.JavaEnum || c.Flavor == schema.Enumeration {
		return nil
	}
	remedy := "extends Serializable"
	if c.Language == schema.Java {
		remedy = "implements Serializable"
	}
	if !c.Serializable {
		return fmt.Errorf("%s is not Serializable, so Spark throws NotSerializableException; add \"%s\" to it, or use Kryo", runtime.Name, remedy)
	}
	if len(c.Fields) > math.MaxUint16 {
		return fmt.Errorf("%s has %d fields, and the JVM allows a class %d; split it", c.Name, len(c.Fields), math.MaxUint16)
	}
	base := c.Super
	if c.State != nil && !proxied {
		base = c.State.Super
	}
	for base != nil && base.Serializable {
		base = base.Super
	}
	if base != nil && !base.NoArgConstructor {
		return fmt.Errorf("%s can be written but not read back (InvalidClassException: no valid constructor), because %s "+
			"is not Serializable and has no constructor without arguments; give it one, or add \"%s\" to it", c.Name, base.Name, remedy)
	}
	return nil
}
