package catalyst

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// maxParts is the most columns, nested ones included, in a Dataset. A class counts once for each
// place that uses it.
const maxParts = 1_000_000

// planner follows Spark's two families of encoders: those of Scala's products and of Java's beans.
type planner struct {
	*Table
	version conf.Version
	planned map[*jvm.Node]*Type
	// open holds the classes around the place being planned.
	open    map[string]bool
	assumed map[string]bool
	err     error
}

// New plans the Dataset of a schema. The error names a type that Spark SQL cannot encode.
func New(spec wire.Spec) (*Table, error) {
	p := planner{
		Table: &Table{
			model: jvm.New(spec.Schema, spec.Conf.Spark), fromSQL: spec.Schema.Table,
			ansi: !spec.Conf.Spark.IsSpark3(), dropped: map[*schema.Field]string{},
		},
		version: spec.Conf.Spark,
		planned: map[*jvm.Node]*Type{}, open: map[string]bool{}, assumed: map[string]bool{},
	}
	p.root = p.plan(p.model.Root, false)
	switch {
	case p.err != nil:
		return nil, p.err
	case p.root.parts > maxParts || p.root.height > 2*schema.MaxNesting:
		return nil, fmt.Errorf("as a Dataset, %s has more than %d nested columns or %d levels; choose a smaller root",
			spec.Schema.Root, maxParts, 2*schema.MaxNesting)
	}
	p.Columns = p.root.fields
	if p.wrapped = p.root.Kind != Struct || p.root.options > 0 || p.root.vectors != nil; p.wrapped {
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
	case isVector(n.Type):
		p.vector(t)
	case n.Kind == schema.Object:
		p.object(t, n)
	case n.Kind == schema.Union:
		p.parent(t, inBean)
	case n.Kind == schema.Tuple:
		t.Kind, t.width = Struct, len(n.Items)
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
	t.throwsAsElement = t.options == 0 && p.throwsAsElement(t.node.Type)
	t.measure()
	p.planned[declared] = t
	return t
}

func (t *Type) measure() {
	t.parts, t.height = 1, 1
	for _, inner := range t.inner() {
		t.parts, t.height = min(t.parts+inner.Type.parts, maxParts+1), max(t.height, inner.Type.height+1)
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

var scalarKinds = map[schema.Kind]Kind{
	schema.Boolean: Boolean, schema.Byte: Byte, schema.Short: Short, schema.Int: Int, schema.Long: Long,
	schema.Float: Float, schema.Double: Double, schema.String: String, schema.Enum: String,
	schema.SQLDate: Date, schema.LocalDate: Date, schema.Timestamp: Timestamp, schema.Instant: Timestamp, schema.LocalDateTime: TimestampNTZ,
	schema.JavaBigDecimal: LargeDecimal, schema.ScalaBigDecimal: LargeDecimal, schema.JavaBigInteger: LargeDecimal, schema.ScalaBigInt: LargeDecimal,
}

var intervalKinds = map[string]Kind{"java.time.Duration": DayTime, "java.time.Period": YearMonth}

func (p *planner) scalar(t *Type) {
	n := t.node
	kind, ok := scalarKinds[n.Kind]
	if n.Kind == schema.Temporal {
		kind, ok = intervalKinds[n.Type.Runtime]
	}
	switch t.Kind = kind; {
	case record.IsJoda(n.Type):
		p.refuse(n, "Spark SQL has no column type for %s; declare it as java.time.Instant, LocalDate or LocalDateTime", n.Type)
	case n.Kind == schema.UtilDate:
		p.refuse(n, "Spark SQL has no column type for java.util.Date; declare it as java.sql.Timestamp or java.time.Instant")
	case !ok:
		p.refuse(n, "Spark SQL has no column type for %s; declare it as a String", n.Type)
	case n.Kind == schema.Enum && n.Type.Class.Flavor == schema.Enumeration && strings.Count(n.Type.Class.Name, "$") > 1:
		p.refuse(n, "Spark SQL throws ClassNotFoundException on an Enumeration inside an object, such as %s; move it to the top of its file", n.Type.Class.Title())
	case n.Kind == schema.Enum:
		t.symbols, t.ordinals = slices.Clone(n.Type.Class.Constants), map[string]int{}
		for i, v := range n.Type.Class.Values {
			t.symbols[i] = cmp.Or(v.Label, v.JVMName)
		}
		for i := len(t.symbols) - 1; i >= 0; i-- {
			t.ordinals[t.symbols[i]] = i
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
