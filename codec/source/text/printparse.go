package text

import (
	"bytes"
	"fmt"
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

// piece is the text between two commas outside brackets.
type piece struct {
	start, end int
	// equals, colon and arrow are where the first of each ends, or 0.
	equals, colon, arrow int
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

// cut finds the pieces of p, and reports whether its brackets pair. If not, it passes over them.
func (pp *printParser) cut(p []byte) bool {
	s, at := printScanner{p: p}, piece{}
	pp.pieces = pp.pieces[:0]
	for c := s.next(); c != 0 && s.depth >= 0; c = s.next() {
		switch {
		case c == ',':
			at.end = s.pos - 1
			pp.pieces, at = append(pp.pieces, at), piece{start: s.pos}
		case c == '=' && at.equals == 0:
			at.equals = s.pos
		case c == ':' && at.colon == 0 && (hasPrefix(p[s.pos:], " ") || s.pos > 1 && (p[s.pos-2] == '\'' || p[s.pos-2] == '"')):
			at.colon = s.pos
		case c == '>' && at.arrow == 0 && bytes.HasSuffix(p[at.start:s.pos], []byte(" ->")):
			at.arrow = s.pos
		}
	}
	if at.end = len(p); s.depth != 0 {
		pp.cutAtEveryComma(p)
	} else if len(pp.pieces) > 0 && hasPrefix(p[at.start:], " ") && isEllipsis(bytes.TrimSpace(p[at.start:])) {
		pp.notes.add(`Some values are cut short with "...", so the sizes are too small.`)
	} else {
		pp.pieces = append(pp.pieces, at)
	}
	return s.depth == 0
}

func (pp *printParser) cutAtEveryComma(p []byte) {
	pp.pieces = pp.pieces[:0]
	for start := 0; start <= len(p); {
		text, _, _ := bytes.Cut(p[start:], []byte(","))
		at := piece{start: start, end: start + len(text)}
		if i := bytes.IndexByte(text, '='); i >= 0 {
			at.equals = start + i + 1
		}
		if i := bytes.Index(text, []byte(" ->")); i >= 0 {
			at.arrow = start + i + len(" ->")
		}
		pp.pieces, start = append(pp.pieces, at), at.end+1
	}
}

// join makes items of the pieces. A piece that starts none is part of the text before it.
func (pp *printParser) join(p []byte, like printItem, starts func(piece) bool) {
	start := 0
	for i, at := range pp.pieces {
		if i == 0 || starts(at) {
			pp.items, start = append(pp.items, like), at.start
		}
		pp.items[len(pp.items)-1].text = p[start:at.end]
	}
}

// isSpaced reports whether a space follows the comma before the piece.
func (at piece) isSpaced(p []byte) bool { return at.start < len(p) && isSpace(p[at.start]) }

func (at piece) of(p []byte) []byte { return bytes.TrimSpace(p[at.start:at.end]) }

// isClosed reports whether p is a value that no comma after it can be part of.
func isClosed(p []byte) bool {
	return isQuoted(p) || len(p) > 0 && isCloser(p[len(p)-1]) && openerLength(p) > 0
}

func (pp *printParser) countSpaced(p []byte) (n int) {
	for _, at := range pp.pieces[1:] {
		if at.isSpaced(p) {
			n++
		}
	}
	return n
}

// isRow tells Spark's [1,a] from a list, which has spaces.
func (pp *printParser) isRow(p []byte) bool {
	if pp.countSpaced(p) == len(pp.pieces)-1 || len(pp.pieces[len(pp.pieces)-1].of(p)) == 0 && pp.countSpaced(p) > 0 {
		return false
	}
	for _, at := range pp.pieces {
		if !isClosed(at.of(p)) {
			return true
		}
	}
	return false
}

// elements cuts a collection, which has a space after each comma unless it was typed by hand.
func (pp *printParser) elements(p []byte, fromJVM bool) {
	if skipSpace(p, 0) == len(p) {
		return
	}
	from, spaced := len(pp.items), pp.countSpaced(p) > 0
	pp.join(p, printItem{fromJVM: fromJVM}, func(at piece) bool {
		starts := at.isSpaced(p) || isQuoted(at.of(p)) || !spaced && (isClosed(at.of(p)) || isLiteral(at.of(p)))
		if !starts && !spaced {
			pp.notes.add("Took a comma with no space after it for part of a list's element, as the JVM prints lists.")
		}
		return starts
	})
	pp.dropSpaces(from)
	// Python allows a comma after the last element.
	if items := pp.items[from:]; !fromJVM && len(items) > 1 && len(items[len(items)-1].text) == 0 && isClosed(items[0].text) {
		pp.items = pp.items[:len(pp.items)-1]
	}
}

// dropSpaces takes from the latest items what stands after commas, and around lines.
func (pp *printParser) dropSpaces(from int) {
	for i := from; i < len(pp.items); i++ {
		it := &pp.items[i]
		if !it.fromJVM || bytes.ContainsAny(it.text, "\r\n") {
			it.text = bytes.TrimSpace(it.text)
		} else if (i > from || it.key != nil) && hasPrefix(it.text, " ") {
			it.text = it.text[1:]
		}
	}
}

// members cuts a product. Scala puts no space after its commas, and Python does.
func (pp *printParser) members(p []byte, count int) {
	from, last := len(pp.items), pp.pieces[len(pp.pieces)-1]
	if len(p) == 0 && count <= 0 {
		return
	}
	if len(pp.pieces) > 1 && len(last.of(p)) == 0 && (count == len(pp.pieces)-1 || isQuoted(pp.pieces[0].of(p))) {
		pp.pieces = pp.pieces[:len(pp.pieces)-1] // Python's (1,)
	}
	isQuote := func(at piece) bool { return isQuoted(at.of(p)) }
	tight := false
	for _, at := range pp.pieces[1:] {
		tight = tight || !at.isSpaced(p) && !isQuote(at)
	}
	pp.join(p, printItem{fromJVM: tight}, func(at piece) bool {
		return count == len(pp.pieces) || count != 1 && (!tight || !hasPrefix(p[at.start:], " ") || isQuote(at))
	})
	if !tight && !pp.keepsSpaces || bytes.ContainsAny(p, "\r\n") {
		for i := from; i < len(pp.items); i++ {
			pp.items[i].text = bytes.TrimSpace(pp.items[i].text)
		}
	}
}

// hasKey reports whether a piece starts with a field's name. A Row's may be any, such as sum(x).
func (at piece) hasKey(p []byte, ofRow bool) bool {
	if at.equals == 0 {
		return false
	}
	key := bytes.TrimSpace(p[at.start : at.equals-1])
	return len(key) > 0 && (ofRow || nameLength(key) == len(key))
}

// hasFields tells User(id=1, name=a) from a case class whose first value has an equals sign.
func (pp *printParser) hasFields(v *printed, p []byte) bool {
	ofRow := string(v.opener) == "Row("
	if !pp.pieces[0].hasKey(p, ofRow) {
		return false
	}
	for _, at := range pp.pieces[1:] {
		if at.hasKey(p, ofRow) {
			return true
		}
	}
	return v.bracket() != '(' || pp.countSpaced(p) == len(pp.pieces)-1
}

func (pp *printParser) fields(v *printed, p []byte) {
	from, ofRow, tight := len(pp.items), string(v.opener) == "Row(", pp.countSpaced(p) == 0
	for range MaxPrintedDepth {
		first := len(pp.items)
		pp.keyed(p, printItem{verbatim: v.bracket() == '{'}, 1, func(at piece) int {
			if at.hasKey(p, ofRow) && (tight || at.start == 0 || at.isSpaced(p)) {
				return at.equals
			}
			return 0
		})
		// Lombok prints the fields of a superclass as super=Base(id=1).
		it := pp.items[first]
		n := openerLength(it.text)
		if string(it.key) != "super" || ofRow || n == 0 || !isClosed(it.text) {
			break
		}
		if p = it.text[n : len(it.text)-1]; !pp.cut(p) || !pp.pieces[0].hasKey(p, false) {
			break
		}
		pp.items = append(pp.items[:first], pp.items[first+1:]...)
	}
	pp.dropSpaces(from)
}

// entries cuts a map, in the notation of its first entry.
func (pp *printParser) entries(p []byte, fromJVM bool) {
	if skipSpace(p, 0) == len(p) {
		return
	}
	from, first := len(pp.items), pp.pieces[0]
	width, endOfKey := len(" ->"), func(at piece) int { return at.arrow }
	switch {
	case fromJVM:
	case first.colon > 0 && (first.equals == 0 || first.colon < first.equals):
		width, endOfKey = len(":"), func(at piece) int { return at.colon }
	case first.equals > 0:
		width, endOfKey = len("="), func(at piece) int { return at.equals }
	}
	pp.keyed(p, printItem{fromJVM: fromJVM}, width, endOfKey)
	pp.dropSpaces(from)
}

// keyed makes an item of each piece that has a key, which ends in a mark of the given width.
func (pp *printParser) keyed(p []byte, like printItem, width int, endOfKey func(piece) int) {
	start := 0
	for i, at := range pp.pieces {
		switch end := endOfKey(at); {
		case end > 0:
			like.key, start = p[skipSpace(p[:end-width], at.start):end-width], end
			like.key = trimEnd(like.key)
			fallthrough
		case i == 0:
			pp.items = append(pp.items, like)
		case i == len(pp.pieces)-1 && len(at.of(p)) == 0 && isClosed(bytes.TrimSpace(p[start:at.start-1])):
			return // a comma after the last entry
		}
		pp.items[len(pp.items)-1].text = p[start:at.end]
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
	case v.kind == printedBare && bytes.ContainsAny(v.text, "\r\n"):
		return errorf("%s has a line break in it; join the lines if they were wrapped, or write the records as JSON", quote(v.text))
	}
	return nil
}

func printedAddress(p []byte) *Error {
	return errorf("%s is the address of an object, not its values; turn it into a list or give it a toString before printing, or write the records as JSON", quote(p))
}
