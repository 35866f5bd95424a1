package text

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// leavesJSON reports whether text that starts as JSON turns into Python's or the JVM's notation.
// Broken JSON must stay JSON, so that its fault is reported.
func (h head) leavesJSON() bool {
	s := &jsonScanner{p: h.text}
	for range fewRows {
		switch text, fault := s.skip(); {
		case bytes.Contains(text, []byte(`":`)):
			return false
		case fault == nil:
			continue
		}
		read := s.p[:s.pos]
		word := read[len(bytes.TrimRightFunc(read, func(r rune) bool { return r > 0xff || inLiteral(byte(r)) })):]
		next := s.peek()
		switch {
		case s.atEnd():
			return false
		case bytes.ContainsRune(read, '"'):
			return next == '\'' || next == '(' || isOneOf(word, []string{"None", "True", "False"})
		}
		return len(word) > 0 && !isLiteral(word) || next != '[' && next != '{' && next != ']' && next != '}' && next != '"' && next != ','
	}
	return false
}

// printedTop is a place at which printed records may start.
type printedTop struct {
	head
	printing
	wrapped bool
	// fromShell says that a prompt or a label stands before them.
	fromShell bool
	// first is the first record or list, and alone says that there is no second.
	first printed
	alone bool
}

// findPrinted returns nil if the head, whose first lines are given, is not plainly printed records.
func (h head) findPrinted(lines []sampleRow, root *schema.Type, chosen bool) *printedTop {
	const mostTries = 5
	tries := 0
	var known printing
	if isHierarchy(root) {
		known.classes = newVariants(root).exact
	}
	for i := 0; i < len(lines) && tries < mostTries; i++ {
		line := bytes.TrimLeft(lines[i].cells[0], " \t")
		label, isData := labelLength(line)
		value := line[label:]
		if len(value) == 0 && i+1 < len(lines) {
			value = lines[i+1].cells[0]
		}
		for next := i + 1; next < len(lines) && (isOneOf(value, []string{"None", "null"}) || openerLength(value) == 0 && known.startsWithClass(value)); next++ {
			if below := lines[next].cells[0]; !isList(below[:openerLength(below)]) {
				value = below // Those show no opener.
			}
		}
		top := &printedTop{printing: known, fromShell: label > 0 || i > 0 && isPrompt(lines[i-1].cells[0])}
		if top.opener = string(value[:openerLength(value)]); hasPrefix(value, "<Row(") {
			top.opener = "<Row("
		} else if i := strings.IndexByte(top.opener, '@'); i > 0 {
			top.opener = top.opener[:i+1] // Each object has its own hash.
		}
		bare := top.opener == "" && label == 0 && (top.fromShell && isLiteral(value) || i == 0 && isAddress(value))
		if top.opener == "" && !bare || !isData || isChatter(line[:min(len(line), len(top.opener)+40)]) || hasPrefix(line, stageBar) || label == 0 && !mayStartAt(lines, i) {
			continue
		}
		tries++
		top.head, top.fromShell = h.from(lines[i].start), top.fromShell || afterPrompt(lines[:i])
		if top.examine(root); chosen || top.isPlain(root) {
			return top
		}
	}
	if chosen {
		return &printedTop{head: h}
	}
	return nil
}

func (top *printedTop) printouts() *printouts {
	return (&File{printing: top.printing, wrapped: top.wrapped, body: -1}).newPrintouts(top.window(), new(notes))
}

// examine tells whether the first value is a record, or the list of them.
func (top *printedTop) examine(root *schema.Type) {
	c, parser := top.printouts(), printParser{notes: new(notes)}
	it, _ := c.next(math.MaxInt64)
	text := it.text
	_, err := c.next(math.MaxInt64)
	top.first, top.alone = parser.parse(text, anyCount), errors.Is(err, io.EOF)
	if !isList([]byte(top.opener)) {
		return
	}
	if top.first.opener == nil || top.first.stray && top.first.kind != printedProduct { // It is cut short, wrapped anyhow or broken.
		top.wrapped, top.alone = true, true
		return
	}
	if top.first.kind != printedList {
		return
	}
	inside := text[len(top.opener) : len(text)-1]
	parser.cut(inside)
	top.unspaced = !top.fromShell && parser.countSpaced(inside) == 0 && len(top.first.items) > 1
	var element printed
	if len(top.first.items) > 0 {
		element = parser.parse(top.first.items[0].text, anyCount)
	}
	nested := element.kind >= printedList
	switch {
	case root == nil:
		top.wrapped = top.alone || top.fromShell && top.opener == "Array(" || nested && element.kind != printedList && top.opener == "["
	case isVector(root):
		top.wrapped = nested || element.kind == printedBox || top.opener != "["
	case withoutOption(root).Kind.IsSequence():
		top.wrapped = listDepth(&parser, top.first) > sequenceDepth(root)
	default:
		top.wrapped = nested || len(top.first.items) == 0 || !hasMembers(root) && !hasParent(root) || isValueClass(root) || element.kind == printedNull && top.alone
	}
}

// listDepth counts the lists that v starts with.
func listDepth(parser *printParser, v printed) (depth int) {
	for ; v.kind == printedList && depth < MaxPrintedDepth; v = parser.parse(v.items[0].text, anyCount) {
		if depth++; len(v.items) == 0 {
			break
		}
	}
	return depth
}

func sequenceDepth(t *schema.Type) (depth int) {
	for t = withoutOption(t); t.Kind.IsSequence(); t = withoutOption(t.Args[0]) {
		depth++
	}
	return depth
}

// isPlain reports whether the text could hardly be a table or lines that have brackets in them.
func (top *printedTop) isPlain(root *schema.Type) bool {
	c, parser := top.printouts(), printParser{notes: new(notes)}
	// good counts the records that look printed, and telling those that no ordinary text looks like.
	all, good, telling := 0, 0, 0
	var err error
	for ; all < fewRows; all++ {
		var it printItem
		if it, err = c.next(math.MaxInt64); err != nil {
			break
		}
		v := parser.parse(it.text, anyCount)
		if top.startsWithClass(v.text) || root != nil && isVector(root) && v.kind > printedNone {
			good, telling = good+1, telling+1
			continue
		}
		if top.wrapped || top.opener == "" || hasPrefix(v.text, top.opener) && v.kind > printedNone && !v.stray || v.kind == printedNull || v.kind == printedNone {
			good++
		}
		if v.isTelling(top.wrapped) {
			telling++
		}
	}
	whole := err == nil || errors.Is(err, io.EOF) || !top.complete && all > 0
	sure := top.fromShell || top.wrapped && (len(top.opener) > 1 || telling > 0)
	switch {
	case root != nil && root.Kind == schema.String:
		return top.wrapped && top.alone && sure && (whole || top.fromShell)
	case top.wrapped:
		// A list of objects is one even if it is broken, so that its fault is reported.
		ofObjects := openerLength(top.text[min(len(top.text), len(top.opener)):]) > 0 && top.first.opener == nil
		return whole && (sure || c.lists == 1 && all+len(c.notes.Said) > 1) || top.fromShell || sure && ofObjects
	case 2*good <= all:
		return false
	case root != nil && (isVector(root) || isHierarchy(root) && (!hasParent(root) || top.startsWithClass(top.first.text))):
	case declaredWidth(asTable(root)) == 1 && top.first.kind == printedProduct && !sure:
		// One field keeps its commas.
		return len(top.first.items) == 1 || root.Class != nil && string(top.first.name()) == root.Class.SimpleName()
	}
	return sure || top.opener == "" || telling > 0 || declaredWidth(asTable(root)) == 1 && top.opener == "["
}

func (v printed) isTelling(inList bool) bool {
	switch v.kind {
	case printedBare, printedNull:
		return false
	case printedProduct:
		return inList || len(v.items) > 1 || isClassName(v.name())
	case printedList:
		return inList || len(v.opener) > 1 || len(v.items) > 1 || len(v.items) == 1 && isClosed(v.items[0].text)
	case printedMap:
		// {a: 1} is JSON that lacks its quotes.
		return inList || len(v.opener) > 1 || len(v.items) > 0 && (isQuoted(v.items[0].key) || isLiteral(v.items[0].key) || v.isJavaMap())
	}
	return true
}

func (v printed) isJavaMap() bool {
	return hasPrefix(v.text[min(len(v.text), 1+len(v.items[0].key)):], "=")
}

func (f *File) detectPrinted(h head, top *printedTop, lines []sampleRow) {
	f.options.Format, f.printing, f.wrapped = formatPrinted, top.printing, top.wrapped
	if top.offset > h.offset {
		f.skipTitle(h, top.offset)
	}
	if f.mark == 0 {
		f.mark = '.'
	}
	// What follows a prompt is read by what came before it.
	f.spansLines = slices.ContainsFunc(lines, func(row sampleRow) bool { return isPrompt(row.cells[0]) && row.start > top.offset })
	if it, err := top.printouts().next(math.MaxInt64); err == nil {
		first := (&printParser{notes: new(notes)}).parse(it.text, anyCount)
		f.fromScala = first.kind == printedProduct && len(first.items) > 0 && first.items[0].fromJVM
		f.oneColumn = string(first.opener) == "[" && len(first.items) == 1 && !isClosed(first.items[0].text) && top.fromShell && (!f.wrapped || f.opener == "Array(")
	}
	s := &printedSurvey{classifier: classifier{spelling: f.spelling}}
	s.enter(f, top.window(), new(notes))
	s.order = new(orderEvidence)
	for n := 0; n < manyRows && s.next(math.MaxInt64) == nil; n++ {
		f.spansLines = f.spansLines || s.spansLines
	}
	f.settleOrder(*s.order)
}
