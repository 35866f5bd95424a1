package export

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// A program holds its records as text, since a JVM method has room for only a few hundred written
// as code. The text is tokens, each before a comma; line breaks mean nothing. Its characters are
// so few that none can end a string in Java or Scala.
type tokens struct{ strings.Builder }

// add appends a token. A space becomes +, and any UTF-16 unit but the plainest becomes %XXXX.
func (t *tokens) add(token string) {
	for rest := []byte(token); len(rest) > 0; {
		r, size := record.DecodeRune(rest)
		rest = rest[size:]
		switch high, low := utf16.EncodeRune(r); {
		case r == ' ':
			t.WriteByte('+')
		case isAlphanumeric(r) || strings.ContainsRune(".:-_$[;@", r):
			t.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(t, "%%%04x%%%04x", high, low)
		default:
			fmt.Fprintf(t, "%%%04x", r)
		}
	}
	t.WriteByte(',')
}

func (t *tokens) addCount(kind string, n int) { t.add(kind + ":" + strconv.Itoa(n)) }

// literals returns the text as arguments: multi-line strings, each short enough for a class file.
func (t *tokens) literals() string {
	const mostBytes = 60_000
	var chunks []string
	for rest := t.String(); len(rest) > 0; {
		size := min(len(rest), mostBytes)
		if lineEnd := strings.LastIndexByte(rest[:size], '\n'); lineEnd >= 0 {
			size = lineEnd + 1
		}
		chunks, rest = append(chunks, "\"\"\"\n"+rest[:size]+`"""`), rest[size:]
	}
	return strings.Join(chunks, ", ")
}

var tokenKinds = [...]string{
	schema.Boolean: "boolean", schema.Byte: "byte", schema.Short: "short", schema.Char: "char", schema.Int: "int",
	schema.Long: "long", schema.Float: "float", schema.Double: "double", schema.String: "string",
	schema.JavaBigDecimal: "java-decimal", schema.ScalaBigDecimal: "decimal",
	schema.JavaBigInteger: "java-bigint", schema.ScalaBigInt: "bigint", schema.UUID: "uuid",
	schema.UtilDate: "date", schema.SQLDate: "sql-date", schema.Timestamp: "timestamp", schema.Instant: "instant",
	schema.LocalDate: "local-date", schema.LocalDateTime: "local-date-time", schema.Enum: "enum",
	schema.Object: "object", schema.Tuple: "tuple", schema.Option: "option", schema.Array: "array",
	schema.Seq: "list", schema.Set: "set", schema.Map: "map",
}

// recordWriter writes values as tokens, each before its items.
type recordWriter struct {
	tokens
	inspector *jvm.Inspector
	// asRows builds a DataFrame's Rows in place of objects.
	asRows bool
	// kept numbers the objects of shared fields, by their identity.
	kept map[string]int
}

// recordTokens lists the fields of each class, and then the records, one a line.
func (j Job) recordTokens(batches []*record.Batch) *tokens {
	model := jvm.New(j.Schema, j.Spark)
	w := recordWriter{inspector: model.NewInspector(), asRows: j.DataFrame, kept: map[string]int{}}
	var classes []*schema.Class
	if !w.asRows {
		classes = j.Schema.Classes
	}
	w.add(strconv.Itoa(len(classes)))
	for _, c := range classes {
		w.WriteString("\n")
		w.add(c.Name)
		w.add(strconv.Itoa(len(c.OwnFields())))
		for _, f := range c.OwnFields() {
			w.add(f.JVMName)
		}
	}
	w.WriteString("\n")
	for _, b := range batches {
		for _, v := range b.Records {
			w.value(model.Root, b, v)
			w.WriteString("\n")
		}
	}
	return &w.tokens
}

func (w *recordWriter) value(n *jvm.Node, b *record.Batch, v record.Value) {
	if n.IsNull(v) {
		w.add("null:")
		return
	}
	if n.Shared && n.Constant(b, v) < 0 {
		identity := string(n.AppendIdentity(nil, b, v))
		if number, seen := w.kept[identity]; seen {
			w.addCount("same", number)
			return
		}
		w.addCount("keep", len(w.kept))
		w.kept[identity] = len(w.kept)
	}
	if n.Kind.IsScalar() {
		w.scalar(n, b, v)
		return
	}
	w.composite(n, b, v)
	for i, item := range b.Items(v) {
		w.value(n.Item(i), b, item)
	}
}

func (w *recordWriter) scalar(n *jvm.Node, b *record.Batch, v record.Value) {
	switch kind := tokenKinds[n.Kind] + ":"; n.Kind {
	case schema.Enum:
		w.add(kind + n.Type.Class.Name)
		w.add(strconv.FormatInt(n.Bits(b, v).Int(), 10))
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
	switch kind := tokenKinds[n.Kind]; {
	case n.Kind == schema.Object && w.asRows:
		w.addCount("row", v.Len())
	case n.Kind == schema.Object, n.Kind == schema.Tuple:
		w.add(kind + ":" + w.inspector.Class(n, b, v).Name)
	case n.Kind == schema.Array:
		w.addCount(kind, v.Len())
		w.add(n.Declared.Name)
	case n.Kind.IsMap():
		w.addCount(kind, v.Len()/2)
	default:
		w.addCount(kind, v.Len())
	}
}
