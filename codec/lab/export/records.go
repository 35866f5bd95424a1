package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

var tokenKinds = [schema.Enum + 1]string{
	schema.Boolean: "boolean", schema.Byte: "byte", schema.Short: "short", schema.Char: "char", schema.Int: "int",
	schema.Long: "long", schema.Float: "float", schema.Double: "double", schema.String: "string",
	schema.JavaBigDecimal: "java-decimal", schema.ScalaBigDecimal: "decimal",
	schema.JavaBigInteger: "java-bigint", schema.ScalaBigInt: "bigint", schema.UUID: "uuid",
	schema.UtilDate: "date", schema.SQLDate: "sql-date", schema.Timestamp: "timestamp", schema.Instant: "instant",
	schema.LocalDate: "local-date", schema.LocalDateTime: "local-date-time",
}

// recordWriter writes values as tokens, each before its items.
type recordWriter struct {
	tokens
	model     *jvm.Model
	inspector *jvm.Inspector
	// asRows builds a DataFrame's Rows in place of objects.
	asRows bool
	// kept numbers the objects of shared fields, by their identity.
	kept  map[string]int
	keeps int
	// copied has the fields whose value a constructor puts in another too.
	copied map[*schema.Field]bool
	// sorted has the key types of Scala's sorted collections, each once.
	sorted []*schema.Type
}

// recordTokens lists the fields of each class, and then the records, one a line.
func (j Job) recordTokens(batches []*record.Batch) *recordWriter {
	model := jvm.New(j.Schema, j.Spark)
	w := recordWriter{model: model, inspector: model.NewInspector(), asRows: j.DataFrame, kept: map[string]int{}, copied: map[*schema.Field]bool{}}
	classes := slices.DeleteFunc(slices.Clone(j.Schema.Classes), func(c *schema.Class) bool {
		return w.asRows || c.Library || c.Flavor == schema.Row || len(c.Fields) == 0
	})
	w.add(strconv.Itoa(len(classes)))
	for _, c := range classes {
		w.WriteString("\n")
		w.fields(c)
	}
	w.WriteString("\n")
	for _, b := range batches {
		for _, v := range b.Records {
			w.value(model.Root, b, v)
			w.WriteString("\n")
		}
	}
	return &w
}

// fields lists a class's fields in the order of its values. Each that is not the class's own
// follows its owner's name and a colon.
func (w *recordWriter) fields(c *schema.Class) {
	w.add(c.Name + c.Specialised)
	w.add(strconv.Itoa(len(c.Fields)))
	for _, f := range c.Fields {
		w.copied[f.Same] = true
		owner := f.Owner.Name
		if f.Specialised != "" {
			owner += f.Owner.Specialised
		}
		if owner == c.Name+c.Specialised {
			w.add(f.JVMName + f.Specialised)
		} else {
			w.add(owner + ":" + f.JVMName + f.Specialised)
		}
	}
}

func (w *recordWriter) value(n *jvm.Node, b *record.Batch, v record.Value) {
	if n.IsNull(v) {
		w.add("null:")
		return
	}
	if n.Kind == schema.Union {
		i, v := b.Variant(v)
		w.value(n.Items[i], b, v)
		return
	}
	if n.IsShared(b, v) && n.Constant(b, v) < 0 {
		identity := string(n.AppendIdentity(nil, b, v))
		if number, seen := w.kept[identity]; seen {
			w.addCount("same", number)
			return
		}
		w.kept[identity] = w.keep()
	}
	if n.Kind.IsScalar() {
		w.scalar(n, b, v)
		return
	}
	w.composite(n, b, v)
	var numbers map[*schema.Field]int
	for i, item := range b.Items(v) {
		if source := w.sourceOf(n.Type, b.Items(v), i); source != nil {
			if number, seen := numbers[source]; seen {
				w.addCount("same", number)
				continue
			} else if numbers == nil {
				numbers = map[*schema.Field]int{}
			}
			numbers[source] = w.keep()
		}
		w.value(n.Item(i), b, item)
	}
}

// keep has the program remember the next value, and returns its number.
func (w *recordWriter) keep() int {
	w.addCount("keep", w.keeps)
	w.keeps++
	return w.keeps - 1
}

// sourceOf returns the field whose very object stands in several of an object's fields, if the i-th
// is one of them.
func (w *recordWriter) sourceOf(t *schema.Type, items []record.Value, i int) *schema.Field {
	if t.Kind != schema.Object {
		return nil
	}
	source := cmp.Or(t.Class.Fields[i].Same, t.Class.Fields[i])
	if !w.copied[source] || items[slices.Index(t.Class.Fields, source)] != items[i] {
		return nil
	}
	return source
}

func (w *recordWriter) scalar(n *jvm.Node, b *record.Batch, v record.Value) {
	if t := n.Type; t.Runtime != "" {
		w.add("time:" + t.Runtime)
		w.add(b.Text(t, v))
		return
	}
	switch kind := tokenKinds[n.Kind] + ":"; n.Kind {
	case schema.Enum:
		c, ordinal := n.Type.Class, int(n.Bits(b, v))
		if kind = "enum:"; c.Flavor == schema.Enumeration {
			kind, ordinal = "enumeration:", c.Values[ordinal].ID
		}
		w.add(kind + c.Name)
		w.add(strconv.Itoa(ordinal))
	case schema.UtilDate, schema.Instant:
		w.add(kind + isoTime(b.Time(v), time.RFC3339Nano))
	case schema.SQLDate, schema.LocalDate:
		w.add(kind + isoTime(b.Time(v), time.DateOnly))
	case schema.Timestamp, schema.LocalDateTime:
		w.add(kind + isoTime(b.Time(v), "2006-01-02T15:04:05.999999999"))
	default:
		w.add(kind + b.Text(n.Type, v))
	}
}

// isoTime gives a year of five digits the sign that java.time expects.
func isoTime(t time.Time, layout string) string {
	if t.Year() > 9999 {
		return "+" + t.Format(layout)
	}
	return t.Format(layout)
}

func (w *recordWriter) composite(n *jvm.Node, b *record.Batch, v record.Value) {
	switch t := n.Type; {
	case t.Kind == schema.Object && (w.asRows || isRow(t)):
		w.addCount("row", v.Len())
	case t.Kind == schema.Object && t.Class.Flavor == schema.Module:
		w.add("module:" + t.Class.Name)
	case t.Kind == schema.Object && !t.Class.Library:
		w.add("object:" + t.Class.Name + t.Class.Specialised)
	case t.Kind == schema.Object, t.Kind == schema.Tuple:
		w.add("new:" + w.inspector.Class(n, b, v).Name)
	case t.Kind == schema.Option:
		w.addCount("option", v.Len())
	case t.Kind == schema.Array:
		w.addCount("array", v.Len())
		w.add(n.Declared.Name)
	default:
		w.collection(n, v.Len()/len(t.Args))
	}
}

func (w *recordWriter) collection(n *jvm.Node, size int) {
	switch t := n.Type; {
	case t.IsJava():
		w.addCount("java", size)
		w.add(t.Runtime)
	case t.Runtime == schema.Grouped:
		w.addCount("grouped", size)
		w.add(w.model.ArrayOf(n.Items[0].Declared).Name)
	case t.Runtime == schema.RowArray: // df.rdd makes its own
		w.addCount("immutable.List", size)
	default:
		w.addCount(strings.TrimPrefix(t.Runtime, "scala.collection."), size)
		if t.IsSorted() {
			w.add(strconv.Itoa(w.ordering(t.Args[0])))
		}
	}
}

func (w *recordWriter) ordering(key *schema.Type) int {
	i := slices.IndexFunc(w.sorted, func(t *schema.Type) bool { return t.String() == key.String() })
	if i < 0 {
		i, w.sorted = len(w.sorted), append(w.sorted, key)
	}
	return i
}
