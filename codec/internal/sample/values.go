package sample

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sizes lie on both sides of each size at which a collection changes: Scala's small sets and maps
// (4), HashMap's table (12, 24, 48, 96), ArrayList's array (10, 15), the levels of a Vector (32,
// 1024), one-byte lengths (127) and the sampling of SizeEstimator (400).
var sizes = []int{8, 9, 10, 11, 12, 13, 15, 16, 17, 24, 25, 31, 32, 33, 48, 49, 64, 65, 96, 97, 126, 127, 128, 400, 401, 1024, 1025, 1060}

const (
	valuesPerCase = 6000
	maxValueDepth = 12
	// longestName is the longest name of a JSON member that Jackson reads.
	longestName = 50_000
)

func (g *generator) records(root *typ) []*value {
	count := g.Records
	if count == 0 {
		count = pick(g, 1, 2, 3, 4, 5, 6, 8, 12, 20, 101, 205)
	}
	g.earlier, g.scalars = map[*typ][]*value{}, map[Feature][]*value{}
	records := make([]*value, count)
	for i := range records {
		g.budget = max(valuesPerCase/count, 20)
		records[i] = g.present(root, 0)
	}
	return records
}

// value makes a value that may be null, or equal to an earlier one.
func (g *generator) value(t *typ, depth int) *value {
	exhausted := g.budget <= 0 || depth > maxValueDepth
	switch {
	case t.kind == Option && (exhausted || g.oneIn(3)):
		return nil
	case t.isWrapper() || t.grouped: // never null
	case t.kind.Any(Object|union) && exhausted && g.allowed.Any(Nulls), !t.isRaw() && g.sometimes(Nulls, 9):
		return nil
	}
	if earlier := g.earlier[t]; len(earlier) > 0 && g.oneIn(5) {
		if v := pick(g, earlier...); v.count() <= g.budget {
			g.budget -= v.count()
			return v
		}
	}
	v := g.present(t, depth)
	g.earlier[t] = append(g.earlier[t], v)
	return v
}

// present makes a value that is not null.
func (g *generator) present(t *typ, depth int) *value {
	g.budget--
	v := &value{}
	switch {
	case t.kind == Option:
		return g.present(t.args[0], depth+1)
	case t.kind == Enum:
		return g.constant(t.class)
	case t.kind == opaque:
		return g.opaque(t)
	case t.kind.Any(Scalars):
		return g.scalar(t.kind)
	case t.kind == union && t.class == nil:
		side := g.IntN(2)
		v.text, v.variant = []string{"Left", "Right"}[side], t.args[side]
		v.items = []*value{g.value(v.variant, depth+1)}
	case t.kind == union:
		v.variant = pick(g, t.class.variants...)
		v.items = []*value{g.present(v.variant, depth)}
	case t.isWrapper():
		v.items = []*value{g.present(t.item(0), depth+1)}
	case t.kind == Object:
		for _, f := range t.class.allFields() {
			v.items = append(v.items, g.member(t.class, f, depth+1))
		}
	case t.kind == Tuple:
		for _, member := range t.args {
			v.items = append(v.items, g.value(member, depth+1))
		}
	case t.kind.Any(Sets | Maps):
		v.items = g.entries(t, depth)
	case t.isDeque():
		for range g.size(depth) {
			v.items = append(v.items, g.present(t.args[0], depth+1))
		}
	default:
		for range max(g.size(depth), when(t.grouped, 1)) {
			v.items = append(v.items, g.value(t.args[0], depth+1))
		}
	}
	return v
}

// member makes a field's value. It is nil where the record leaves the field to the class.
func (g *generator) member(c *class, f *field, depth int) *value {
	if c.role == module || c.isBound(f) || f.neverGiven || f.optional && g.oneIn(2) {
		return nil
	}
	v := g.value(c.typeOf(f), depth)
	// One spelling for each value keeps keys distinct.
	return when(!f.optional || v == nil || v.text != f.initial.text, v)
}

func (g *generator) size(depth int) int {
	if depth > maxValueDepth {
		return 0
	}
	n := g.IntN(7)
	if large := pick(g, sizes...); large <= g.budget && g.oneIn(4) {
		n = large
	}
	if g.MaxItems > 0 {
		n = min(n, g.MaxItems)
	}
	return min(n, max(g.budget, 0))
}

// entries makes the items of a set or map. No two keys are spelled alike, though two scalars
// may still be equal, as 1.0 and 1.00 are in Scala.
func (g *generator) entries(t *typ, depth int) (items []*value) {
	keyType, size := t.args[0], g.size(depth)
	colliding := keyType.kind.Any(String|Int|Long|UUID) && g.oneIn(3)
	seen := map[string]bool{}
	for try := 0; len(seen) < size && try < 3*size; try++ {
		var key *value
		switch {
		case !keyType.isRaw() && !keyType.isWrapper() && t.order != sorted && g.sometimes(when(keyType.kind == Option, Option)|NullKeys, 20):
		case colliding && !g.oneIn(8):
			key = g.collidingKey(keyType.kind, size)
		default:
			key = g.present(keyType, depth+1)
		}
		spelled := g.spellKey(keyType, key)
		tooLong := keyType.kind == String && len(spelled) > longestName
		if mayKeepLater(t, size) {
			spelled = blur(keyType, spelled)
		}
		if seen[spelled] || tooLong {
			continue
		}
		seen[spelled] = true
		items = append(items, key)
		if t.kind.Any(Maps) {
			items = append(items, g.value(t.args[1], depth+1))
		}
	}
	return items
}

var (
	quotedNumber = regexp.MustCompile(`"(-?\d[\d.E+-]*)"`)
	pointZero    = regexp.MustCompile(`-(0)\.0+\b|(\d)\.0+\b`)
)

// spellKey gives the same text to a big number with and without quotes, and to composite keys that
// differ only as 1.0 and 1.00 or 0.0 and -0.0 do.
func (g *generator) spellKey(t *typ, key *value) string {
	var spelled strings.Builder
	g.writeJSON(&spelled, t, key)
	switch {
	case t.kind.Any(BigNumbers) && key != nil:
		return key.text
	case t.kind.Any(Composites | union | opaque):
		return pointZero.ReplaceAllString(quotedNumber.ReplaceAllString(spelled.String(), "$1"), "$1$2")
	default:
		return spelled.String()
	}
}

// mayKeepLater reports whether it depends on how a collection is built which of two equal keys stays.
func mayKeepLater(t *typ, size int) bool {
	const mostUnhashed = 4
	return t.kind.Any(Set|Map) && (size > mostUnhashed || t.order == sorted)
}

// blur gives one text to keys that may be equal: numbers of one worth, and collections in another order.
func blur(t *typ, spelled string) string {
	if number, err := strconv.ParseFloat(spelled, 64); err == nil && t.extra == Anything {
		return strconv.FormatFloat(number, 'g', -1, 64) // == compares a Long with a Double as Doubles
	}
	if number, ok := new(big.Rat).SetString(strings.Trim(spelled, `"`)); ok && t.kind != String {
		return number.String()
	}
	if t.kind.Any(Composites | union) {
		return string(slices.Sorted(slices.Values([]byte(spelled))))
	}
	return spelled
}

// count returns the number of values in v, itself included.
func (v *value) count() int {
	n := 1
	if v != nil {
		for _, item := range v.items {
			n += item.count()
		}
	}
	return n
}
