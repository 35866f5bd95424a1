package catalyst

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// checkFamily refuses the collections that an encoder does not know, and the types of one language
// inside the other's encoder.
func (p *planner) checkFamily(n *jvm.Node, inBean bool) {
	switch k := n.Kind; {
	case isVector(n.Type), k == schema.Union:
	case p.version < conf.Spark34 && k == schema.LocalDateTime:
		p.refuse(n, "Spark SQL has no column type for %s before Spark 3.4; declare it as java.time.Instant", n.Type)
	case p.version < conf.Spark34 && k.IsSet() && isMutable(n.Type):
		p.refuse(n, "Spark SQL has no encoder for %s before Spark 3.4; declare it as an immutable Set", n.Type)
	case n.Type.IsJava() && k == schema.Seq && inBean && !strings.HasSuffix(n.Type.Name, "List"):
		p.refuse(n, "Spark SQL's bean encoder does not take %s for a collection; declare it as a List", n.Type)
	case k.IsSet() && n.Type.IsJava() && inBean && p.version.IsSpark3():
		p.refuse(n, "the bean encoder of Spark 3 does not know %s, and would lose its elements; declare it as a List", n.Type)
	case n.Type.IsJava():
		if !inBean {
			p.refuse(n, "Spark SQL encodes %s only in a Java bean; declare it as a Scala Seq, Set or Map", n.Type)
		}
	case strings.HasSuffix(n.Type.Name, "Iterable"):
		p.refuse(n, "Spark SQL has no encoder for %s; declare it as a Seq", n.Type)
	case inBean && (k == schema.Object && n.Type.Class.Language == schema.Scala || k > schema.Object && k != schema.Array || k == schema.ScalaBigDecimal || k == schema.ScalaBigInt):
		p.refuse(n, "Spark SQL cannot encode Scala's %s in a Java bean; declare it with a Java type", n.Type)
	case inBean && k == schema.Array && isGeneric(n.Type.Args[0]):
		p.refuse(n, "Spark SQL's bean encoder does not know arrays of a generic type, such as %s; declare it as a List", n.Type)
	case !inBean && k == schema.Object && n.Type.Class.Flavor == schema.JavaClass && !p.isTop(n):
		p.refuse(n, "Spark SQL encodes the bean %s only as the root, in a root tuple or in another bean; make it the root", n.Type)
	}
}

func isGeneric(t *schema.Type) bool {
	if t.Class != nil {
		return len(t.Class.Args) > 0
	}
	return t.Kind > schema.Union && t.Kind != schema.Array
}

// checkParameters refuses a field of a generic bean whose type the encoder cannot fill in.
func (p *planner) checkParameters(n *jvm.Node, f *schema.Field) {
	isArgument := func(t *schema.Type) bool {
		return slices.ContainsFunc(f.Owner.Args, func(arg *schema.Type) bool { return arg.String() == t.String() })
	}
	switch {
	case f.Type.Kind == schema.Array && f.Erasure != "":
		p.refuse(n, "Spark SQL's bean encoder does not know arrays of a type parameter; declare it with the type itself")
	case p.version.IsSpark3() && f.Type.IsJava() && slices.ContainsFunc(f.Type.Args, isArgument):
		p.refuse(n, "the bean encoder of Spark 3 does not know collections of a type parameter; declare it in a class that is not generic")
	}
}

func (p *planner) throwsAsElement(t *schema.Type) bool {
	return isWhole(t.Kind) && p.version >= conf.Spark34 || t.Kind.IsSet() && (t.IsJava() || isMutable(t) && p.version.IsSpark3())
}

func isMutable(t *schema.Type) bool { return strings.HasPrefix(t.Runtime, "scala.collection.mutable.") }

func (p *planner) isTop(n *jvm.Node) bool {
	root := p.model.Root
	return n == root || root.Kind == schema.Tuple && slices.Contains(root.Items, n)
}
