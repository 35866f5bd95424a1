package text

import (
	"bytes"
	"fmt"
	"slices"
)

// printKind says what a printed value is.
type printKind uint8

const (
	printedBare    printKind = iota // 12, Al or 2024-01-31
	printedQuoted                   // 'Al'
	printedBytes                    // b'\x00'
	printedNull                     // null
	printedNone                     // None
	printedSome                     // Some(1)
	printedBox                      // Decimal('1.50'), which stands for what it holds
	printedMoment                   // datetime.date(2024, 1, 31)
	printedList                     // List(1, 2) or [1, 2]
	printedMap                      // Map(k -> 1), {k=1} or {'k': 1}
	printedFields                   // Row(id=1), User[id=1] or User{id=1}
	printedProduct                  // (1,a), User(1,a) or the Row [1,a]
)

// constructor is what a name before brackets stands for. typ is the type to infer for a list.
type constructor struct {
	kind printKind
	typ  string
}

var constructors = map[string]constructor{
	"Array(": {printedList, "Array"}, "List(": {printedList, "List"}, "Vector(": {printedList, "Vector"},
	"Seq(": {printedList, "Seq"}, "WrappedArray(": {printedList, "Seq"}, "ArraySeq(": {printedList, "Seq"},
	"ArrayBuffer(": {printedList, "Seq"}, "ListBuffer(": {printedList, "Seq"}, "Buffer(": {printedList, "Seq"},
	"CompactBuffer(": {printedList, "Seq"}, "Queue(": {printedList, "Seq"},
	"LinkedHashSet(": {printedList, "Set"}, "SortedSet(": {printedList, "Set"}, "SortedMap(": {kind: printedMap},
	"Set(": {printedList, "Set"}, "HashSet(": {printedList, "Set"}, "TreeSet(": {printedList, "Set"}, "set(": {printedList, "Set"},
	"Map(": {kind: printedMap}, "HashMap(": {kind: printedMap}, "ListMap(": {kind: printedMap}, "TreeMap(": {kind: printedMap},
	"LinkedHashMap(": {kind: printedMap},
	"Some(":          {kind: printedSome}, "Optional[": {kind: printedSome},
	"Decimal(": {kind: printedBox}, "UUID(": {kind: printedBox}, "Timestamp(": {kind: printedBox}, "bytearray(": {kind: printedBox},
	"frozenset(": {kind: printedBox}, "Counter(": {kind: printedBox}, "OrderedDict(": {kind: printedBox},
	"DenseVector(": {kind: printedBox}, "array(": {kind: printedBox},
	"datetime.date(": {kind: printedMoment}, "datetime.datetime(": {kind: printedMoment},
}

var printedNones = []string{"None", "Optional.empty", "NaT", "<NA>"}

// printed is one level of a printed value.
type printed struct {
	kind printKind
	// text is all of the value, and opener its name and its bracket.
	text, opener []byte
	items        []printItem
	// stray says that the brackets inside do not pair, so that some are part of the text.
	stray bool
}

// printItem is a value inside brackets.
type printItem struct {
	key, text []byte
	// fromJVM says that Scala printed it, where a String may well be None. verbatim says that its
	// quotes hold no escapes.
	fromJVM, verbatim bool
}

// printParser cuts values apart, a level at a time, so that a declared type can settle how.
// Once its storage has grown it does not allocate.
type printParser struct {
	// items holds those of the values being read, innermost last.
	items  []printItem
	pieces []piece
	notes  *notes
	// keepsSpaces says that a space after a product's comma is part of the next value.
	keepsSpaces bool
}

// anyCount stands for the number of a product's members where no type tells it.
const anyCount = -1

// parse reads the top level of p. Release the result when its items have been read.
func (pp *printParser) parse(p []byte, count int) printed {
	v := printed{text: bytes.TrimSpace(p)}
	if p = v.text; hasPrefix(p, "<Row(") && p[len(p)-1] == '>' { // PySpark's Row without names
		p = p[1 : len(p)-1]
	}
	switch {
	case len(p) == 0:
	case isCloser(p[len(p)-1]):
		if n := openerLength(p); n > 0 && closerOf(p[n-1]) == p[len(p)-1] {
			v.opener = p[:n]
			from := len(pp.items)
			pp.group(&v, p[n:len(p)-1], count)
			v.items = pp.items[from:]
		}
	case isQuoted(p) && p[0] == 'b':
		v.kind = printedBytes
	case isQuoted(p):
		v.kind = printedQuoted
	case string(p) == "null":
		v.kind = printedNull
	case isOneOf(p, printedNones):
		v.kind = printedNone
	}
	return v
}

func (pp *printParser) release(v printed) { pp.items = pp.items[:len(pp.items)-len(v.items)] }

func (v printed) name() []byte { return v.opener[:nameLength(v.opener)] }

func (v printed) bracket() byte { return v.opener[len(v.opener)-1] }

func (pp *printParser) group(v *printed, inside []byte, count int) {
	v.stray = !pp.cut(inside)
	named := len(v.opener) > 1
	if named {
		v.kind = constructors[string(v.opener)].kind
	}
	switch first := pp.pieces[0]; {
	case v.kind == printedSome:
		pp.items = append(pp.items, printItem{text: inside, fromJVM: true})
	case v.kind == printedBox, hasPrefix(v.opener, "np."):
		if v.kind = printedBare; len(first.of(inside)) > 0 {
			v.kind, pp.items = printedBox, append(pp.items, printItem{text: inside[:first.end]}) // The rest is such as dtype=float32.
		}
	case v.kind == printedMoment:
		pp.join(inside, printItem{}, func(piece) bool { return true })
	case v.kind == printedMap, string(v.opener) == "{" && (len(inside) == 0 || first.equals+first.colon+first.arrow > 0):
		v.kind = printedMap
		pp.entries(inside, named)
	case v.kind == printedList, string(v.opener) == "{":
		v.kind = printedList
		pp.elements(inside, named)
	case named && pp.hasFields(v, inside):
		v.kind = printedFields
		pp.fields(v, inside)
	case named && v.bracket() != '(':
	case v.bracket() == '[' && count == anyCount && !pp.isRow(inside):
		v.kind = printedList
		pp.elements(inside, false)
	default:
		v.kind = printedProduct
		pp.members(inside, count)
	}
}

// appendMoment spells Python's date or datetime as 2024-01-31 or 2024-01-31 10:05:00.000000.
func (v printed) appendMoment(dst []byte) ([]byte, *Error) {
	var parts [7]int
	zone, n := "", 0
	for _, it := range v.items {
		switch p := bytes.TrimSpace(it.text); {
		case n < len(parts) && len(p) > 0 && len(p) <= 6 && countDigits(p) == len(p):
			parts[n] = atoi(p)
			n++
		case hasPrefix(p, "tzinfo=") && bytes.Contains(bytes.ToLower(p), []byte("utc")):
			zone = "Z"
		case !hasPrefix(p, "fold="):
			n = -len(v.items)
		}
		if n < 0 {
			break
		}
	}
	if n < 3 {
		return dst, errorf("%s is no date, or has a zone other than UTC; print its isoformat()", quote(v.text))
	}
	dst = fmt.Appendf(dst, "%04d-%02d-%02d", parts[0], parts[1], parts[2])
	if n > 3 {
		dst = fmt.Appendf(dst, " %02d:%02d:%02d.%06d%s", parts[3], parts[4], parts[5], parts[6], zone)
	}
	return dst, nil
}

// check refuses a value that has lost something on its way.
func (v printed) check(depth int) *Error {
	switch {
	case depth > MaxPrintedDepth:
		return errorf("the value nests deeper than the limit of %d levels; write the records as JSON", MaxPrintedDepth)
	case v.kind == printedMap && len(v.items) > 0 && v.items[0].key == nil:
		return errorf("%s has an entry without a key; write the records as JSON", quote(v.text))
	case v.kind == printedBare && hasBreak(v.text):
		return errorf("%s has a line break in it; join the lines if they were wrapped, or write the records as JSON", quote(v.text))
	}
	return nil
}

func hasBreak(p []byte) bool { return slices.ContainsFunc(p, isBreak) }

func printedAddress(p []byte) *Error {
	return errorf("%s is the address of an object, not its values; turn it into a list or give it a toString before printing, or write the records as JSON", quote(p))
}
