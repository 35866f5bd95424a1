// Package madeup writes plausible records for any schema, to play with where there are none.
package madeup

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// The limits on made-up records. Past maxBytes, no further one is started.
const (
	MaxRecords = 100_000
	maxBytes   = 16 << 20
)

// A record that has so many values, or nests so deep, is finished in the shortest way.
const (
	mostValues = 2000
	mostDepth  = 30
)

// lengths is what each collection has in turn. Scala has a class for each size of set and map up to four.
var lengths = []int{2, 1, 3, 0, 2, 6, 1, 4}

// Enough returns a number of records that gives each class of a hierarchy its turn.
func Enough(s *schema.Schema) int { return 200 + 4*len(s.Classes) }

// Records returns n records as JSON Lines, the same at each call. The variants of each union take turns.
func Records(s *schema.Schema, n int) string {
	w := writer{random: rand.New(rand.NewPCG(1, 1)), turns: map[*schema.Type]int{}, open: map[*schema.Class]int{}}
	for ; w.record < n && len(w.out) < maxBytes; w.record++ {
		w.values = 0
		w.value(s.Root, "")
		w.write("\n")
	}
	return string(w.out)
}

type writer struct {
	out    []byte
	random *rand.Rand
	// turns counts the values of each place, and open the objects of each class that are being written.
	turns                 map[*schema.Type]int
	open                  map[*schema.Class]int
	record, values, depth int
}

func (w *writer) write(text string) { w.out = append(w.out, text...) }

func (w *writer) quote(text string) {
	quoted, _ := json.Marshal(text) // Every string has a JSON form.
	w.out = append(w.out, quoted...)
}

func (w *writer) turn(t *schema.Type) int {
	w.turns[t]++
	return w.turns[t] - 1
}

// ends reports whether a value of this type should be left out, lest the record never end.
func (w *writer) ends(t *schema.Type) bool {
	if t.Kind == schema.Object && len(t.Class.Fields) > 0 || t.Kind == schema.Tuple {
		return w.values > mostValues || w.depth > mostDepth || w.open[t.Class] >= 2
	}
	return false
}

// value writes a value for the field of this name.
func (w *writer) value(t *schema.Type, name string) {
	w.values, w.depth = w.values+1, w.depth+1
	switch {
	case t.Kind.IsScalar():
		w.scalar(t, name)
	case t.Kind == schema.Union:
		w.variant(t, name)
	case w.ends(t) && !t.NotNull, t.Kind == schema.Option && (w.ends(t.Args[0]) || w.turn(t)%4 == 3):
		w.write("null")
	case t.Kind == schema.Option:
		w.value(t.Args[0], name)
	case t.Kind == schema.Object:
		w.object(t.Class, "", name)
	case t.Kind == schema.Tuple:
		w.list("[]", len(t.Args), func(i int) { w.value(t.Args[i], name) })
	default:
		w.collection(t, name)
	}
	w.depth--
}

func (w *writer) list(brackets string, n int, item func(i int)) {
	w.write(brackets[:1])
	for i := range n {
		if i > 0 {
			w.write(", ")
		}
		item(i)
	}
	w.write(brackets[1:])
}

func (w *writer) collection(t *schema.Type, name string) {
	n := lengths[w.turn(t)%len(lengths)]
	if w.values > mostValues || slices.ContainsFunc(t.Args, w.ends) {
		n = 0
	}
	key := t.Args[0]
	switch {
	case t.Kind.IsSet():
		keys := w.distinct(key, name, n)
		w.list("[]", len(keys), func(i int) { w.write(keys[i]) })
	case !t.Kind.IsMap():
		w.list("[]", n, func(int) { w.value(key, name) })
	case key.Kind == schema.String:
		first := w.random.IntN(len(nouns))
		w.list("{}", n, func(i int) {
			w.write(`"` + nouns[(first+i)%len(nouns)] + `": `)
			w.value(t.Args[1], name)
		})
	default:
		keys := w.distinct(key, name, n)
		w.list("[]", len(keys), func(i int) {
			w.write("[" + keys[i] + ", ")
			w.value(t.Args[1], name)
			w.write("]")
		})
	}
}

// distinct returns the texts of up to n values that differ, and writes none.
func (w *writer) distinct(t *schema.Type, name string, n int) (texts []string) {
	start := len(w.out)
	for range n {
		w.value(t, name)
		if text := string(w.out[start:]); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		w.out = w.out[:start]
	}
	return texts
}

func (w *writer) variant(t *schema.Type, name string) {
	for range t.Args {
		v := t.Args[w.turn(t)%len(t.Args)]
		switch {
		case w.ends(v):
			continue
		case v.Kind == schema.Long: // In Any, only its size tells a number's class.
			w.write(strconv.FormatInt(1<<40+w.random.Int64N(1<<40), 10))
		case v.Kind == schema.JavaBigInteger:
			w.write("1" + strconv.FormatInt(1<<62+w.random.Int64N(1<<61), 10))
		case v.Kind != schema.Object:
			w.value(v, name)
		case slices.ContainsFunc(t.Args, func(other *schema.Type) bool {
			return other != v && other.Class != nil && other.Class.SimpleName() == v.Class.SimpleName()
		}):
			w.object(v.Class, v.Class.Name, name)
		default:
			w.object(v.Class, v.Class.SimpleName(), name)
		}
		return
	}
	w.write("null")
}

// object names the class by its tag, unless that is empty.
func (w *writer) object(c *schema.Class, tag, name string) {
	w.open[c]++
	switch simple := c.SimpleName(); {
	case c.Flavor == schema.Module:
		w.quote(cmp.Or(tag, simple))
	case c.Flavor == schema.ValueClass && tag == "":
		w.value(c.Fields[0].Type, name)
	case c.Library && (simple == "Left" || simple == "Right"):
		w.write(`{"` + simple + `": `)
		w.value(c.Fields[0].Type, name)
		w.write("}")
	case c.Library && simple == "DenseVector":
		w.list("[]", 8, func(int) { w.write(w.decimal()) })
	case c.Library && simple == "SparseVector":
		w.write(`{"size": 100, "indices": `)
		w.list("[]", 3, func(i int) { w.write(strconv.Itoa(30*i + w.random.IntN(30))) })
		w.write(`, "values": `)
		w.list("[]", 3, func(int) { w.write(w.decimal()) })
		w.write("}")
	default:
		w.fields(c, tag)
	}
	w.open[c]--
}

func (w *writer) fields(c *schema.Class, tag string) {
	w.write("{")
	comma := ""
	if tag != "" {
		w.write(`"@type": `)
		w.quote(tag)
		comma = ", "
	}
	for _, f := range c.Fields {
		if f.Synthetic || f.LeftOut || f.Flags != nil || f.Same != nil || f.InBody && f.Literal {
			continue
		}
		w.write(comma)
		w.quote(f.Name)
		w.write(": ")
		w.value(f.Type, f.Name)
		comma = ", "
	}
	w.write("}")
}
