package text

import (
	"bytes"
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// An object's class is told by a key that is declared for that, by a wrapper, by any other key
// that names one, or else by its fields. Each notation calls start, see for each key, and decide.

// choice is the variant of an object. The zero value stands for an object in no Union.
type choice struct {
	made    bool
	variant int
	// tagAt is the place of the value that names the variant, or 0 if that fills a field too.
	tagAt int
	// wrapped says that the only key names the variant, and its value has the fields.
	wrapped bool
}

// ballot is what the keys of one object have shown.
type ballot struct {
	tallies []tally
	// keys counts all of them, and known those that give some variant's field a value.
	keys, known int
	// declared, wrapper and hinted are the choices that single keys suggest.
	declared, wrapper, hinted choice
	hint                      key
	// stranger is what a declared key holds if that names no variant.
	stranger []byte
}

// tally counts the keys that name a field of one variant.
type tally struct {
	filled, suited, nulls int
	present               [needLevels]int
}

// key is what a key means to a Union.
type key struct {
	// field indexes holders, and variant is the one that the key names. Either may be -1.
	field, variant int
	// declared marks one of tagKeys, and usual a name that people give such a key.
	declared, usual bool
	// looksLikeClass says that it is spelled as the variant is, and as no field.
	looksLikeClass bool
}

// isTrusted reports whether the class that the key's value names counts for more than the fields.
func (k key) isTrusted() bool { return k.usual && k.field < 0 }

// valueSort is a set of the things that a value can look like.
type valueSort uint8

const (
	sortText valueSort = 1 << iota
	sortWhole
	sortFraction
	sortBoolean
	sortObject
	sortArray
	sortNull valueSort = 0
)

// sortOf judges text that is in no quotes.
func sortOf(p []byte) valueSort {
	switch {
	case hasPrefix(p, "{"):
		return sortObject
	case hasPrefix(p, "["):
		return sortArray
	case isBoolean(p):
		return sortBoolean
	case !isLiteral(p):
		return sortText
	case p[0] == 'n':
		return sortNull
	case bytes.ContainsAny(p, ".eENI"):
		return sortFraction
	}
	return sortWhole
}

// sortsOf returns the sorts in which values of t are usually written.
func sortsOf(t *schema.Type) valueSort {
	switch t = contentOf(t); {
	case isAny(t):
		return sortText | sortWhole | sortFraction | sortBoolean
	case t.Kind == schema.Union:
		return sortText | sortObject | sortArray
	case t.Kind == schema.Boolean:
		return sortBoolean
	case isWhole(t.Kind) && t.Kind != schema.Char:
		return sortWhole
	case t.Kind == schema.Float || t.Kind == schema.Double || isDecimal(t.Kind):
		return sortWhole | sortFraction
	case t.Kind.IsScalar():
		return sortText
	case t.Kind == schema.Object || t.Kind.IsMap():
		return sortObject
	}
	return sortArray
}

var usualTagKeys = []string{"type", "_type", "__type", "$type", "Type", "kind", "Kind", "class", "_class", "_t", "tag", "__typename", "jsonClass", "discriminator"}

func (u *variants) start() {
	if u.keys > 1 || !u.declared.made { // Most objects start with their class, and then nothing was counted.
		clear(u.tallies)
	}
	u.ballot = ballot{tallies: u.tallies, stranger: u.stranger[:0]}
}

// key looks a key up. Its text need not last until see.
func (u *variants) key(name []byte) key {
	field, exact := u.fields.find(name)
	k := key{field: field, variant: -1, declared: isOneOf(name, u.tagKeys), usual: isOneOf(name, usualTagKeys)}
	if u.keys == 0 && !k.declared {
		_, spelled := u.exact[string(name)]
		k.variant, k.looksLikeClass = u.find(name), spelled && !exact
	}
	return k
}

// see takes the value of a key, whose place counts from 1. It reports whether that settles it.
func (u *variants) see(k key, place int, s valueSort, text []byte) (settled bool) {
	if u.keys++; k.variant >= 0 && (k.field < 0 || s == sortObject && (k.looksLikeClass || !u.takesObjects(k.field))) {
		u.wrapper = choice{made: true, variant: k.variant, wrapped: true}
	}
	switch {
	case s == sortNull || s >= sortObject:
	case k.declared:
		if u.declared = u.naming(u.findClass(text), k, place); u.declared.made {
			return true
		}
		if k.field < 0 {
			u.stranger = append(u.stranger[:0], text...)
		}
	case k.usual && !u.hint.isTrusted() && (k.field < 0 || !hasParent(u.t)):
		if c := u.naming(u.findClass(text), k, place); c.made {
			u.hinted, u.hint = c, k
		}
	case k.field < 0 && !u.hinted.made && s == sortText:
		if c := u.naming(u.find(text), k, place); c.made {
			u.hinted, u.hint = c, k
		}
	}
	if k.field >= 0 {
		u.count(k.field, s, text)
	}
	return false
}

func (u *variants) takesObjects(field int) bool {
	return slices.ContainsFunc(u.holders[field], func(h holder) bool { return h.sorts&sortObject != 0 })
}

// naming returns the choice of a variant by a key's value.
func (u *variants) naming(variant int, k key, place int) choice {
	if k.field >= 0 && slices.ContainsFunc(u.holders[k.field], func(h holder) bool { return h.variant == variant && !h.field.LeftOut }) {
		place = 0
	}
	return choice{made: variant >= 0, variant: variant, tagAt: place}
}

func (u *variants) count(field int, s valueSort, text []byte) {
	if s != sortNull {
		u.known++
	}
	for _, h := range u.holders[field] {
		switch t := &u.tallies[h.variant]; {
		case s != sortNull:
			t.filled++
			t.present[h.need]++
			if h.sorts&s != 0 && (!h.field.InBody || !h.field.Literal || string(text) == h.field.Default) {
				t.suited++
			}
		case !h.field.Type.IsRaw():
			t.nulls++
			t.present[h.need]++
		}
	}
}

// fitOf ranks a variant by the values that it takes, how well their types suit, the worst of its
// fields that is missing, and the nulls that it takes.
func (u *variants) fitOf(i int) (fit [4]int) {
	if u.t.Args[i].Kind != schema.Object {
		return [4]int{-1}
	}
	t := &u.tallies[i]
	fit[0], fit[3] = t.filled, t.nulls
	// What is left out gets masked, so its type must decide nothing.
	if t.filled == u.known {
		fit[1] = t.suited
	}
	for n := mayBeOmitted; n < needLevels; n++ {
		if t.present[n] < u.needs[i][n] {
			fit[2] = -int(n)
		}
	}
	return fit
}

// decide names the remedy by what the notation calls a key.
func (u *variants) decide(keyWord string) (choice, *Error) {
	parent := hasParent(u.t)
	switch {
	case u.declared.made:
		return u.declared, nil
	case len(u.stranger) > 0 && !parent || len(u.t.Args) == 0:
		return choice{}, u.noSuchClass(u.stranger)
	case u.wrapper.made && u.keys == 1:
		return u.wrapper, nil
	}
	best, top, ties := 0, u.fitOf(0), 1
	for i := 1; i < len(u.t.Args); i++ {
		switch fit := u.fitOf(i); slices.Compare(fit[:], top[:]) {
		case 1:
			best, top, ties = i, fit, 1
		case 0:
			ties++
		}
	}
	switch {
	// Any text may happen to name a class, so the fields must agree unless the key is a usual one.
	case u.hinted.made && (u.hint.isTrusted() || u.tallies[u.hinted.variant].filled == top[0]):
		return u.hinted, nil
	case parent && u.tallies[0].filled == top[0] && u.tallies[0].nulls >= top[3]:
		return choice{made: true}, nil
	case isSide(u.t.Args[0]) && (ties > 1 || top[0] == 0):
		return choice{}, errorf(`the value is not %s; write it as {"Left": …} or {"Right": …}`, aType(u.t))
	case top[0]+top[3] <= 0 && u.keys > 0 || top[0] < 0:
		return choice{}, errorf("no %s names a class of %s (%s) or one of their fields; add the %[1]s %[4]q with the name of the class", keyWord, u.t, u.titles(nil), typeKey)
	case ties > 1:
		return choice{}, errorf("the fields fit %s equally; add the %s %q with the name of the class", u.titles(func(i int) bool { return u.fitOf(i) == top }), keyWord, typeKey)
	}
	return choice{made: true, variant: best}, nil
}
