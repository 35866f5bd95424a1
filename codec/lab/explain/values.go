package explain

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostValues is how many lines of a record are laid out.
const mostValues = 300

// layOut returns a record as the lines of a tree, and whether there were more.
func layOut(b *record.Batch, root *schema.Type, v record.Value, paths keyedPaths) (lines []report.Value, cut bool) {
	t := tree{batch: b}
	t.add(report.Value{Label: "record"}, root, v)
	for i, line := range t.lines {
		if keyed := paths.of(line.Path); keyed != line.Path {
			t.lines[i].Path, t.lines[i].Counted = keyed, line.Path
		}
	}
	return t.lines, t.cut
}

type tree struct {
	batch *record.Batch
	lines []report.Value
	cut   bool
}

// add completes a line with a value's type and text, and adds the lines of the values inside it.
func (t *tree) add(line report.Value, typ *schema.Type, v record.Value) {
	if t.cut = t.cut || len(t.lines) == mostValues; t.cut {
		return
	}
	line.Type = typ.String()
	typ, v = content(t.batch, typ, v)
	line.Text = valueText(t.batch, typ, v)
	t.lines = append(t.lines, line)
	if typ.Kind.IsScalar() {
		return
	}
	items := t.batch.Items(v)
	for i := 0; i < len(items) && !t.cut; i++ {
		inner := report.Value{Depth: line.Depth + 1, Path: memberPath(line.Path, typ, i), Label: strconv.Itoa(i)}
		switch {
		case typ.Kind == schema.Object:
			inner.Label = typ.Class.Fields[i].Name
		case typ.Kind == schema.Tuple:
			inner.Label = "_" + strconv.Itoa(i+1)
		case typ.Kind.IsMap():
			// A simple key is its value's label.
			inner.Label = [2]string{"key", "value"}[i&1]
			if key := typ.Args[0]; key.Kind.IsScalar() {
				inner.Label = valueText(t.batch, key, items[i])
				i++
			}
		}
		t.add(inner, typ.Item(i), items[i])
	}
}

func valueText(b *record.Batch, typ *schema.Type, v record.Value) string {
	switch k := typ.Kind; {
	case v == record.Null && !typ.IsRaw():
		return "null"
	case k == schema.String:
		return `"` + shorten(b.Text(typ, v)) + `"`
	case k.IsScalar():
		return shorten(b.Text(typ, v))
	case k == schema.Option:
		return "None"
	case k.IsMap():
		return words.Count(v.Len()/2, "key")
	case k.IsSequence():
		return words.Count(v.Len(), "item")
	default:
		return ""
	}
}
