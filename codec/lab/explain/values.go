package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	declared := typ
	for declared.Kind == schema.Option {
		declared = declared.Args[0]
	}
	typ, v = content(t.batch, typ, v)
	if line.Text = cmp.Or(line.Text, valueText(t.batch, typ, v)); line.Text == "" && declared.Kind == schema.Union {
		line.Text = strings.Join(typ.Class.Path, ".")
	}
	t.lines = append(t.lines, line)
	if typ.Kind.IsScalar() {
		return
	}
	items := t.batch.Items(v)
	for i := 0; i < len(items) && !t.cut; i++ {
		inner := report.Value{Depth: line.Depth + 1, Path: memberPath(line.Path, typ, i), Label: strconv.Itoa(i)}
		switch {
		case typ.Kind == schema.Object:
			inner.Label, inner.Text = typ.Class.Fields[i].Name, absence(typ.Class, items, i)
		case typ.Kind == schema.Tuple:
			inner.Label = "_" + strconv.Itoa(i+1)
		case typ.Kind.IsMap():
			// A simple key is its value's label.
			inner.Label = [2]string{"key", "value"}[i&1]
			if text, simple := keyText(t.batch, typ.Args[0], items[i]); simple && i&1 == 0 {
				inner.Label = text
				i++
			}
		}
		t.add(inner, typ.Item(i), items[i])
	}
}

// absence says why the i-th field of an object has no value of its own, or returns "".
func absence(c *schema.Class, items []record.Value, i int) string {
	switch f := c.Fields[i]; {
	case f.LeftOut:
		return "left out"
	case f.Flags != nil && items[i] == record.Null && items[slices.Index(c.Fields, f.Flags)]>>f.Flag&1 == 0:
		return "not computed yet"
	}
	return ""
}

// keyText spells a set's element or a map's key, and reports whether that is all there is to it.
func keyText(b *record.Batch, typ *schema.Type, v record.Value) (text string, simple bool) {
	typ, v = b.Open(typ, v)
	return valueText(b, typ, v), typ.Kind.IsScalar() || isModule(typ)
}

func isModule(t *schema.Type) bool { return t.Kind == schema.Object && t.Class.Flavor == schema.Module }

func valueText(b *record.Batch, typ *schema.Type, v record.Value) string {
	switch k := typ.Kind; {
	case v == record.Null && !typ.IsRaw():
		return "null"
	case k == schema.String:
		return `"` + shorten(b.Text(typ, v)) + `"`
	case k.IsScalar():
		return shorten(b.Text(typ, v))
	case isModule(typ):
		return typ.Class.Title()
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
