package text

import (
	"bytes"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// spelling says how a file writes its values.
type spelling struct {
	// mark is the decimal mark, or 0 while nothing has told it.
	mark byte
	// doubtsPoint says that 1.234 may be a whole number or not: where semicolons separate, and where
	// only decimal commas have told the mark.
	doubtsPoint bool
	dateOrder   string
	nullMarker  bool
	emptyIsNull bool
	// shown marks the cells of df.show() and pandas, which have their own nulls and nested values.
	shown bool
	nulls []string
}

func (s *spelling) decimalMark() byte {
	if s.mark == 0 {
		return '.'
	}
	return s.mark
}

// isUnclear reports whether n, such as 1,234, would be another number with the other decimal mark.
func (s *spelling) isUnclear(n *numeral) bool {
	if s.mark != 0 {
		return s.doubtsPoint && n.group == '.' && n.couldBeFraction()
	}
	return n.couldBeFraction() || s.doubtsPoint && n.couldBeThousands()
}

// builder turns text into values of a given type. Once its storage has grown it does not allocate.
type builder struct {
	spelling
	batch *record.Batch
	notes notes
	mask  *masker

	// file and root are those of the reader, if there is one.
	file *File
	root *schema.Type
	// given is nil unless the builder only looks for keys. It has the type of each that it found.
	given    map[*schema.Type]bool
	defaults map[*schema.Field]record.Value
	// initialized has the fields whose initial value a note has told of.
	initialized map[*schema.Field]bool
	// columns has the scalars that lie in a Row.
	columns map[*schema.Type]bool
	// leftOutKey says that some key had no field, and fits that some record names one of the root.
	leftOutKey, fits bool

	// pending holds the items of the collections under construction, innermost last, and matches
	// says the same of how each field of an object was found.
	pending  []record.Value
	matches  []matchQuality
	names    map[*schema.Class]*names
	layouts  map[*schema.Class]*layout
	latest   *layout
	unions   map[*schema.Type]*variants
	tuples   map[*schema.Type]*schema.Type
	noted    map[string]bool
	repeats  repeats
	number   numeral
	scratch  []byte
	inCell   jsonScanner
	parser   printParser
	unquoted []byte
	code     []byte
}

func newBuilder(s spelling) *builder {
	b := &builder{
		spelling: s, batch: new(record.Batch),
		names: map[*schema.Class]*names{}, tuples: map[*schema.Type]*schema.Type{}, noted: map[string]bool{},
		defaults: map[*schema.Field]record.Value{}, initialized: map[*schema.Field]bool{},
		layouts: map[*schema.Class]*layout{}, unions: map[*schema.Type]*variants{},
	}
	b.parser.notes = &b.notes
	return b
}

func (b *builder) namesOf(c *schema.Class) *names {
	n := b.names[c]
	if n == nil {
		n = newNames(c)
		b.names[c] = n
	}
	return n
}

// cell builds a value from a cell of a table.
func (b *builder) cell(t *schema.Type, p []byte) (record.Value, *Error) {
	switch {
	case t.Kind == schema.String && !b.marksNull(p):
		return b.batch.AddBytes(p), nil
	case t.IsRaw():
		v, fault := b.primitive(t, p)
		if fault != nil && b.isAbsent(t, p) {
			return 0, noValue(t, "the cell is "+emptyOr(p))
		}
		return v, fault
	case isValueClass(t) && !b.marksNull(p):
		if b.shown && hasPrefix(p, "{") && t.Item(0).Kind == schema.String {
			p = bytes.TrimSuffix(p[1:], []byte("}"))
		}
		v, fault := b.heldCell(t.Class, t.Item(0), p)
		return b.batch.Add(v), fault
	case b.isAbsent(t, p):
		return b.absent(t), nil
	case t.Kind == schema.Option:
		v, fault := b.cell(t.Args[0], p)
		return b.batch.Add(v), fault
	case t.Kind.IsScalar():
		return b.scalar(t, p)
	}
	return b.nestedCell(t, p)
}

func emptyOr(p []byte) string {
	if len(bytes.TrimSpace(p)) == 0 {
		return "empty"
	}
	return quote(p)
}

// marksNull reports whether p is null even in a String.
func (s *spelling) marksNull(p []byte) bool {
	return s.emptyIsNull && len(p) == 0 || s.nullMarker && string(p) == `\N` || s.shown && isOneOf(p, s.nulls)
}

func isOneOf(p []byte, words []string) bool {
	for _, word := range words {
		if string(p) == word {
			return true
		}
	}
	return false
}

// isAbsent reports whether a cell stands for no value.
func (b *builder) isAbsent(t *schema.Type, p []byte) bool {
	t = contentOf(t)
	switch word := bytes.TrimSpace(p); {
	case b.marksNull(p):
		return true
	case len(p) == 0:
		return !b.shown || t.Kind != schema.String
	case t.Kind == schema.String || t.Kind == schema.Char && len(word) == 0:
		return false
	case len(word) == 0:
		return true
	case !isNullWord(word):
		return false
	case t.Kind == schema.Enum:
		if ordinal, _ := b.namesOf(t.Class).find(word); ordinal >= 0 {
			return false
		}
	case isHierarchy(t):
		if b.variantsOf(t).printedName(word) >= 0 {
			return false
		}
	}
	b.notes.add(`Read \N, NULL, None, NA and N/A as null in fields that hold no text.`)
	return true
}

// isBlank reports whether a cell of no known type stands for no value.
func (s *spelling) isBlank(p []byte) bool {
	word := bytes.TrimSpace(p)
	return len(word) == 0 || isNullWord(word) || s.marksNull(p)
}

func withoutOption(t *schema.Type) *schema.Type {
	for t.Kind == schema.Option {
		t = t.Args[0]
	}
	return t
}

// isNullWord reports whether p is how Hive, SQL, Python, R or a spreadsheet writes a missing value.
func isNullWord(p []byte) bool {
	switch string(p) {
	case `\N`, "NULL", "null", "Null", "None", "NA", "N/A", "n/a", "#N/A":
		return true
	}
	return false
}

// absent returns None for an Option, and otherwise null.
func (b *builder) absent(t *schema.Type) record.Value {
	if t.Kind == schema.Option {
		return b.batch.New(0)
	}
	return record.Null
}

func noValue(t *schema.Type, what string) *Error {
	return errorf("%s, but %s cannot be null; give a value, or declare the field as an Option or a box", what, aType(t))
}

// nestedCell builds a collection, tuple or object from one cell.
func (b *builder) nestedCell(t *schema.Type, p []byte) (record.Value, *Error) {
	switch {
	case t.Kind == schema.Union || t.Kind == schema.Object && (t.Class.Library || t.Class.Flavor == schema.Module):
		return b.unionCell(t, p)
	case b.shown:
		return b.shownValue(t, p)
	}
	return b.jsonCell(t, p)
}

func (b *builder) jsonCell(t *schema.Type, p []byte) (record.Value, *Error) {
	s := &b.inCell
	s.reset(p)
	v, fault := b.value(t, s)
	if fault == nil && !s.atEnd() {
		fault = s.unexpected("the end of the cell")
	}
	if fault != nil && !bytes.ContainsAny(p, `[{"`) {
		fault = errorf(`%s is not %s; write the cell as JSON, such as ["a","b"] or {"a":1}, or declare the field as String`, quote(p), aType(t))
	}
	return v, fault
}

// collect makes a collection of the pending items from the given one on.
func (b *builder) collect(t *schema.Type, from int) (record.Value, *Error) {
	items := b.pending[from:]
	b.pending = b.pending[:from]
	if !t.Kind.IsSet() && !t.Kind.IsMap() {
		if t.Runtime == "java.util.ArrayDeque" {
			return b.batch.Add(items...), refuseNulls(t, items, "element")
		}
		return b.batch.Add(items...), nil
	}
	if t.IsSorted() {
		if fault := refuseNulls(t, items, "key"); fault != nil {
			return 0, fault
		}
	}
	all := len(items)
	if items = b.repeats.drop(b.batch, t, items); len(items) < all {
		b.notes.add("Dropped repeated elements of sets and repeated keys of maps, as the JVM does.")
	}
	return b.batch.Add(items...), nil
}

func refuseNulls(t *schema.Type, items []record.Value, what string) *Error {
	for i := 0; i < len(items) && !t.Args[0].IsRaw(); i += len(t.Args) {
		if items[i] == record.Null {
			return errorf("the %s is null, for which %s throws NullPointerException; remove it, or declare another collection", what, t.Runtime).withinItem(i / len(t.Args))
		}
	}
	return nil
}

// members returns the number of fields of a class, or of members of a tuple.
func members(t *schema.Type) int {
	if t.Kind == schema.Object {
		return len(t.Class.Fields)
	}
	return len(t.Args)
}

func hasMembers(t *schema.Type) bool { return t.Kind == schema.Object || t.Kind == schema.Tuple }

// withinMember puts the i-th item of t in front of an error's path.
func (e *Error) withinMember(t *schema.Type, i int) *Error {
	if !hasMembers(t) {
		return e.withinItem(i)
	}
	return e.within(memberName(t, i))
}

// fromCells builds a tuple or a collection that has one cell for each item.
func (b *builder) fromCells(t *schema.Type, cells [][]byte) (record.Value, *Error) {
	from := len(b.pending)
	for i, cell := range cells {
		item, fault := b.cell(t.Item(i), cell)
		if fault != nil {
			b.pending = b.pending[:from]
			return 0, fault.withinMember(t, i)
		}
		b.pending = append(b.pending, item)
	}
	return b.collect(t, from)
}
