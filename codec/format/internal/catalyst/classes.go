package catalyst

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// parent plans a union. Spark SQL knows only the declared class, so that must be one of the variants.
func (p *planner) parent(t *Type, inBean bool) {
	n, c := t.node, t.node.Type.Class
	t.inUnion, t.variant = true, slices.IndexFunc(n.Type.Args, func(variant *schema.Type) bool { return c != nil && variant.Class.Name == c.Name })
	switch {
	case c == nil:
		p.refuse(n, "Spark SQL has no column type for %s; declare it with the type that its values have", n.Type)
	case c.Name == "scala.util.Either":
		p.refuse(n, "Spark SQL has no column for the content of %s; declare an Option for each side", n.Type)
	case t.variant < 0 || slices.ContainsFunc(n.Type.Args, func(variant *schema.Type) bool { return len(variant.Class.Fields) < len(c.Fields) }):
		p.refuse(n, "Spark SQL has no columns for the subclasses of %s; declare one class, with a field that may be null for each case", n.Type)
	default:
		p.checkFamily(n.Items[t.variant], inBean || p.isTop(n) && c.Flavor == schema.JavaClass)
		p.object(t, n.Items[t.variant])
	}
}

func (p *planner) object(t *Type, n *jvm.Node) {
	c, isBean := n.Type.Class, n.Type.Class.Flavor == schema.JavaClass
	t.Kind, t.width = Struct, len(c.Fields)
	key := c.Name
	if !isBean { // whose encoder takes Box<Box<Integer>> for a class inside itself
		key += c.Title()
	}
	switch {
	case p.open[key]:
		p.refuse(n, "%s contains itself, and Spark SQL has no recursive types; hold an ID there instead", n.Type)
	case c.Flavor == schema.Module:
		p.refuse(n, "Spark SQL has no encoder for the object %s; hold its name as a String", n.Type)
	case c.Flavor == schema.ScalaClass, c.Flavor == schema.ValueClass && !c.Case:
		p.refuse(n, "Spark SQL has no encoder for the plain class %s; make it a case class", n.Type)
	case c.Flavor == schema.JavaRecord:
		p.refuse(n, "Spark SQL's bean encoder finds no getters in the record %s; declare it as a class with getters", n.Type)
	case c.Flavor == schema.Row && p.model.Root.Kind != schema.Object:
		p.refuse(n, "Spark SQL has no encoder for a Row inside %s; make the Row the root", p.model.Root.Type)
	case isBean && len(c.Args) > 0 && p.isTop(t.node):
		p.refuse(n, "Encoders.bean takes a class without its type arguments; make the root a subclass of %s", n.Type)
	case isBean:
		t.fields = p.properties(n)
	default:
		t.fields = p.parameters(n)
	}
	t.initial = literals(c)
	p.open[key] = true
	for i, f := range t.fields {
		if isBean {
			p.checkParameters(n.Items[f.index], f.source)
		}
		t.fields[i].Type = p.plan(n.Items[f.index], isBean)
	}
	delete(p.open, key)
}

const leftOut = "it is left out"

// parameters returns a case class's columns: its constructor's parameters, transient or not, and
// those of its later lists too.
func (p *planner) parameters(n *jvm.Node) (fields []Field) {
	c := n.Type.Class
	column, copies := map[*schema.Field]int{}, neutral.Copies(c)
	for i, f := range c.Parameters {
		column[f] = i - len(c.Parameters)
	}
	for i, f := range c.Fields {
		switch _, isParameter := column[f]; {
		case f.LeftOut:
			p.dropped[f] = leftOut
		case !isParameter && (f.InBody || f.Synthetic || f.Owner != c):
			p.dropped[f] = "it is not a parameter of the case class, so it is no column"
		case !p.fromSQL && !isJavaName(f):
			p.refuse(n.Items[i], "Spark SQL takes no field whose name is a Java keyword or starts with a digit; rename it")
		default:
			fields = append(fields, Field{Name: f.Name, source: f, index: i, copies: copies[f]})
		}
	}
	order.Sort(fields, func(x, y Field) int { return column[x.source] - column[y.source] })
	return fields
}

var javaKeywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default do double
	else enum extends false final finally float for goto if implements import instanceof int interface long native new null
	package private protected public return short static strictfp super switch synchronized this throw throws transient true
	try void volatile while`)

func isJavaName(f *schema.Field) bool {
	return !slices.Contains(javaKeywords, f.Name) && strings.IndexAny(f.Name, "0123456789") != 0
}

// properties returns a bean's columns: one for each getter, by name. A class that has no getter at
// all is taken to have been pasted without them.
func (p *planner) properties(n *jvm.Node) (fields []Field) {
	c := n.Type.Class
	for owner := c; owner != nil; owner = owner.Super {
		if len(owner.Computed) > 0 {
			p.refuse(n, "the property %s of %s would be a column, and its getter does more than return a field of its type, which is not modelled; "+
				"rename the method, or make it return a field", owner.Computed[0], n.Type)
		}
	}
	bare := !slices.ContainsFunc(c.Fields, func(f *schema.Field) bool { return f.Property != "" })
	if bare && len(c.Fields) > 0 || !c.Public {
		p.assumed[n.Type.String()] = true
	}
	for i, f := range c.Fields {
		switch {
		case f.LeftOut:
			p.dropped[f] = leftOut
		case f.Property != "":
			fields = append(fields, Field{Name: f.Property, source: f, index: i})
		case bare && !f.Transient:
			fields = append(fields, Field{Name: f.Name, source: f, index: i})
		default:
			p.dropped[f] = "it has no public getter, so it is no column"
		}
	}
	order.Sort(fields, func(x, y Field) int { return strings.Compare(x.Name, y.Name) })
	return fields
}
