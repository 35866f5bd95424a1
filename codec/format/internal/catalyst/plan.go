package catalyst

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// MaxParts is the most columns, nested ones included, in a Dataset. A class counts once for each
// place that uses it.
const MaxParts = 1_000_000

// planner follows Spark's two families of encoders: those of Scala's products and of Java's beans.
type planner struct {
	*Table
	version conf.Version
	planned map[*jvm.Node]*Type
	// open holds the classes around the place being planned.
	open    map[*schema.Class]bool
	assumed map[string]bool
	err     error
}

// New plans the Dataset of a schema. The error names a type that Spark SQL cannot encode.
func New(spec wire.Spec) (*Table, error) {
	p := planner{
		Table: &Table{
			model: jvm.New(spec.Schema, spec.Conf.Spark), fromSQL: spec.Schema.Table,
			ansi: spec.Conf.Spark != conf.Spark35, dropped: map[*schema.Field]string{},
		},
		version: spec.Conf.Spark,
		planned: map[*jvm.Node]*Type{}, open: map[*schema.Class]bool{}, assumed: map[string]bool{},
	}
	p.root = p.plan(p.model.Root, false)
	switch {
	case p.err != nil:
		return nil, p.err
	case p.root.parts > MaxParts || p.root.height > 2*schema.MaxNesting:
		return nil, fmt.Errorf("as a Dataset, %s has more than %d nested columns or %d levels; choose a smaller root",
			spec.Schema.Root, MaxParts, 2*schema.MaxNesting)
	}
	p.Columns = p.root.fields
	if p.wrapped = p.root.Kind != Struct || p.root.options > 0; p.wrapped {
		p.Columns = []Field{{Name: valueColumn, Type: p.root}}
	}
	p.notes = assumptions(p.assumed)
	return p.Table, nil
}

func (p *planner) refuse(n *jvm.Node, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%s: %s", where(n), fmt.Sprintf(format, args...))
	}
}

func where(n *jvm.Node) string {
	if n.Field == nil {
		return "the root"
	}
	return "field " + n.Field.ID()
}

func (p *planner) plan(declared *jvm.Node, inBean bool) *Type {
	if t := p.planned[declared]; t != nil {
		return t
	}
	t := &Type{node: declared}
	p.checkFamily(declared, inBean)
	for t.node.Kind == schema.Option {
		t.node, t.options = t.node.Items[0], t.options+1
		p.checkFamily(t.node, inBean)
	}
	switch n := t.node; {
	case p.err != nil:
	case n.Kind.IsScalar():
		p.scalar(t)
	case n.Kind == schema.Object:
		p.object(t)
	case n.Kind == schema.Tuple:
		t.Kind = Struct
		for i, member := range n.Items {
			t.fields = append(t.fields, Field{Name: "_" + strconv.Itoa(i+1), Type: p.plan(member, inBean), index: i})
		}
	case n.Kind.IsMap():
		t.Kind, t.key, t.element = Map, p.plan(n.Items[0], inBean), p.plan(n.Items[1], inBean)
	case n.Kind == schema.Array && n.Items[0].Kind == schema.Byte && n.Items[0].Raw:
		t.Kind = Binary
	default:
		t.Kind, t.element = Array, p.plan(n.Items[0], inBean)
	}
	t.measure()
	p.planned[declared] = t
	return t
}

func (t *Type) measure() {
	t.parts, t.height = 1, 1
	for _, inner := range t.inner() {
		t.parts, t.height = min(t.parts+inner.Type.parts, MaxParts+1), max(t.height, inner.Type.height+1)
	}
}

// inner returns the types directly inside t, named as printSchema names them.
func (t *Type) inner() []Field {
	switch t.Kind {
	case Array:
		return []Field{{Name: "element", Type: t.element}}
	case Map:
		return []Field{{Name: "key", Type: t.key}, {Name: "value", Type: t.element}}
	default:
		return t.fields
	}
}

// checkFamily refuses the types of one language inside the other's encoder.
func (p *planner) checkFamily(n *jvm.Node, inBean bool) {
	switch k := n.Kind; {
	case k.IsSet() && n.Type.IsJava() && inBean && p.version == conf.Spark35:
		p.refuse(n, "the bean encoder of Spark 3.5 does not know %s, and would lose its elements; declare it as a List", n.Type)
	case n.Type.IsJava():
		if !inBean {
			p.refuse(n, "Spark SQL encodes %s only in a Java bean; declare it as a Scala Seq, Set or Map", n.Type)
		}
	case inBean && (k > schema.Object && k != schema.Array || k == schema.ScalaBigDecimal || k == schema.ScalaBigInt):
		p.refuse(n, "Spark SQL cannot encode Scala's %s in a Java bean; declare it with a Java type", n.Type)
	case inBean && k == schema.Array && n.Items[0].Kind > schema.Object && n.Items[0].Kind != schema.Array:
		p.refuse(n, "Spark SQL's bean encoder does not know arrays of a generic type, such as %s; declare it as a List", n.Type)
	case !inBean && k == schema.Object && n.Type.Class.Flavor == schema.JavaClass && !p.isTop(n):
		p.refuse(n, "Spark SQL encodes the bean %s only as the root, in a root tuple or in another bean; make it the root", n.Type)
	}
}

func (p *planner) isTop(n *jvm.Node) bool {
	root := p.model.Root
	return n == root || root.Kind == schema.Tuple && slices.Contains(root.Items, n)
}

var scalarKinds = map[schema.Kind]Kind{
	schema.Boolean: Boolean, schema.Byte: Byte, schema.Short: Short, schema.Int: Int, schema.Long: Long,
	schema.Float: Float, schema.Double: Double, schema.String: String, schema.Enum: String,
	schema.SQLDate: Date, schema.LocalDate: Date, schema.Timestamp: Timestamp, schema.Instant: Timestamp, schema.LocalDateTime: TimestampNTZ,
	schema.JavaBigDecimal: LargeDecimal, schema.ScalaBigDecimal: LargeDecimal, schema.JavaBigInteger: LargeDecimal, schema.ScalaBigInt: LargeDecimal,
}

func (p *planner) scalar(t *Type) {
	n := t.node
	kind, ok := scalarKinds[n.Kind]
	switch t.Kind = kind; {
	case n.Kind == schema.UtilDate:
		p.refuse(n, "Spark SQL has no column type for java.util.Date; declare it as java.sql.Timestamp or java.time.Instant")
	case !ok:
		p.refuse(n, "Spark SQL has no column type for %s; declare it as a String", n.Type)
	case n.Kind == schema.Enum:
		t.ordinals = map[string]int{}
		for i, name := range n.Type.Class.Constants {
			t.ordinals[name] = i
		}
	case n.Type.Precision > 0:
		if t.precision, t.scale = n.Type.Precision, n.Type.Scale; t.precision <= longDigits {
			t.Kind = SmallDecimal
		}
	case kind == LargeDecimal:
		if t.precision = mostDigits; !isWhole(n.Kind) {
			t.scale = defaultScale
		}
	}
}

func (p *planner) object(t *Type) {
	n, c := t.node, t.node.Type.Class
	t.Kind = Struct
	switch {
	case p.open[c]:
		p.refuse(n, "%s contains itself, and Spark SQL has no recursive types; hold an ID there instead", n.Type)
	case c.Flavor == schema.ScalaClass:
		p.refuse(n, "Spark SQL has no encoder for the plain class %s; make it a case class", n.Type)
	case c.Flavor == schema.JavaRecord:
		p.refuse(n, "Spark SQL's bean encoder finds no getters in the record %s; declare it as a class with getters", n.Type)
	case c.Flavor == schema.CaseClass:
		t.fields = p.parameters(n)
	default:
		t.fields = p.properties(n)
	}
	p.open[c] = true
	for i, f := range t.fields {
		t.fields[i].Type = p.plan(n.Items[f.index], c.Flavor == schema.JavaClass)
	}
	delete(p.open, c)
}

// parameters returns a case class's columns: its constructor's parameters, transient or not.
func (p *planner) parameters(n *jvm.Node) (fields []Field) {
	c := n.Type.Class
	for i, f := range c.Fields {
		switch {
		case f.InBody || f.Owner != c:
			p.dropped[f] = "it is not a parameter of the case class, so it is no column"
		case !p.fromSQL && !isJavaName(f):
			p.refuse(n.Items[i], "Spark SQL takes no field whose name is a Java keyword or starts with a digit; rename it")
		default:
			fields = append(fields, Field{Name: f.Name, source: f, index: i})
		}
	}
	return fields
}

var javaKeywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default do double
	else enum extends false final finally float for goto if implements import instanceof int interface long native new null
	package private protected public return short static strictfp super switch synchronized this throw throws transient true
	try void volatile while`)

func isJavaName(f *schema.Field) bool {
	return !slices.Contains(javaKeywords, f.Name) && (f.JVMName[0] < '0' || f.JVMName[0] > '9')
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
