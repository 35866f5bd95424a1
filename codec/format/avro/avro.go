// Package avro writes records in Avro's binary encoding, bare: with no container, header or
// fingerprint. The schema that a reader needs is derived from the user's types.
package avro

import (
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Format is bare Avro records.
var Format = wire.Format{
	ID:      "avro",
	Title:   "Avro",
	About:   "Values alone, in field order, with no names or tags: the reader must have the schema.",
	Role:    wire.Comparison,
	Compile: compile,
}

func compile(spec wire.Spec) (wire.Codec, error) {
	root, notes := neutral.Plan(spec), []string{"The size leaves out the schema, which a reader must get from elsewhere."}
	if spec.DataFrame || spec.Schema.Table {
		root, notes = neutral.PlanColumns(spec), append(notes, "Nullable columns and decimals are mapped as spark-avro maps them.")
	}
	return &neutral.Codec{
		Spec:       spec,
		Write:      func(w *neutral.Writer, v record.Value) { encoder{w}.datum(root, v) },
		Read:       func(r *neutral.Reader) record.Value { return (&decoder{Reader: r}).datum(root) },
		Definition: definition(root, neutral.Package(spec.Schema)),
		Notes:      notes,
		Loses:      func(t *schema.Type) string { return loses(t, root.Column) },
	}, nil
}

func loses(t *schema.Type, columns bool) string {
	switch {
	case t.Kind == schema.Timestamp, t.Kind == schema.Instant, t.Kind == schema.LocalDateTime:
		return "Avro's usual timestamp counts microseconds, so finer digits are dropped"
	case columns && (t.Kind == schema.JavaBigDecimal || t.Kind == schema.ScalaBigDecimal):
		return "an Avro decimal is padded or rounded to the scale that its schema declares"
	}
	return ""
}

// isAvroMap reports whether a map can be Avro's own, whose keys are strings. Any other is an
// array of records with a key and a value.
func isAvroMap(n *neutral.Node) bool { return n.Key.Form == neutral.String && !n.Key.Nullable }

// isDecimal reports whether n has the one scale that the logical type decimal needs.
func isDecimal(n *neutral.Node) bool { return n.Form == neutral.Decimal && n.Column }

// valueBranch is the index in a nullable place's union of the branch that is not null. Avro's
// custom puts null first, and spark-avro puts it last.
func valueBranch(n *neutral.Node) int64 { return record.Bool(!n.Column).Int() }

// branches returns the indexes of a Union's first variant, and of its null or -1. Avro has no
// union inside a union, so the null of a nullable one is just one more branch.
func branches(n *neutral.Node) (first, null int64) {
	switch {
	case !n.Nullable:
		return 0, -1
	case n.Column:
		return 0, int64(len(n.Choice.Variants))
	default:
		return 1, 0
	}
}

// ticksPerSecond returns the unit of a time's logical type.
func ticksPerSecond(n *neutral.Node) int64 {
	if n.Type.Kind == schema.UtilDate {
		return 1e3
	}
	return 1e6
}
