package advice

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// datasetLacks says why a Dataset is no safe place for these types although Spark would cache the
// records at hand, or returns "".
func datasetLacks(s *schema.Schema) string {
	if len(s.LeftOut) > 0 {
		return "Spark may have no encoder for what is left out: " + words.List(s.LeftOut)
	}
	if lack := beanLacks(s); lack != "" {
		return "Encoders.bean would lose the values without a word: " + lack
	}
	lack := typeLacks(s.Root)
	for _, f := range s.Fields() {
		if lack == "" {
			lack = typeLacks(f.Type)
		}
	}
	return lack
}

func typeLacks(t *schema.Type) string {
	switch {
	case t.Kind == schema.Union && t.Class != nil && !t.Class.Library:
		return "it would drop the fields of any subclass of " + t.String()
	case t.Kind == schema.Union:
		return ""
	case t.IsSorted(), t.IsJava() && t.Kind == schema.Map && t.Name != "java.util.Map", isVectorClass(t):
		return "Spark throws when it makes a " + t.String() + " of its column again"
	}
	for _, arg := range t.Args {
		if lack := typeLacks(arg); lack != "" {
			return lack
		}
	}
	return ""
}

// isVectorClass reports whether t is MLlib's DenseVector or SparseVector, and not their parent.
func isVectorClass(t *schema.Type) bool {
	return t.Kind == schema.Object && t.Class.Library && strings.HasSuffix(t.Class.Name, "Vector")
}

// beanLacks says what Encoders.bean needs and a Java class has not, or returns "". It would cache
// such a class without an error, and without its values.
func beanLacks(s *schema.Schema) string {
	for _, c := range s.Classes {
		var fields []string
		for _, f := range c.OwnFields() {
			if !f.Transient && (f.Property == "" || !f.HasSetter) {
				fields = append(fields, f.Name)
			}
		}
		switch {
		case c.Flavor != schema.JavaClass:
		case fields != nil:
			return c.SimpleName() + " needs a public getter and setter for " + words.List(fields)
		case !c.Public || !c.NoArgConstructor && !isParent(s, c):
			return c.SimpleName() + " must be public, with a constructor that takes no arguments"
		}
	}
	return ""
}

func isParent(s *schema.Schema, parent *schema.Class) bool {
	return slices.ContainsFunc(s.Classes, func(c *schema.Class) bool { return c.Super == parent })
}
