package text

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// detect fills in what the options leave open. root is nil where no types are declared.
func (f *File) detect(h head, root *schema.Type) error {
	o := &f.options
	wholeLines := root != nil && root.Kind == schema.String
	if !wholeLines {
		if h, f.fenced = h.unfenced(); f.fenced {
			f.notes.add("Skipped the code fence around the records.")
		}
	}
	if o.SkipLines == "" && o.Separator == "" && (o.Format == "" || o.Format == formatJSON) && !wholeLines {
		if below := h.belowComments(); below.offset > h.offset && below.startsAsJSON() {
			f.skipTitle(h, below.offset)
			h = below
		}
	}
	f.top, f.body = h.offset, h.offset
	if fault := f.detectFormat(h, root); fault != nil {
		return fault
	}
	if o.SkipLines == "" {
		o.SkipLines = "0"
	}
	return nil
}

// detectFormat tries the formats that are plain to see before those that depend on a separator.
func (f *File) detectFormat(h head, root *schema.Type) *Error {
	const mostLinesAbove = 200
	o := &f.options
	open, text := o.Format == "" && o.Separator == "", root != nil && root.Kind == schema.String
	if o.Format == formatJSON || open && h.isPlainlyJSON(root) {
		return f.detectJSON(h, root)
	}
	lines := h.sample(dialect{}, mostLinesAbove).rows
	if o.Format == formatShow || open && !text {
		switch top, fault := h.findDrawn(lines); {
		case fault != nil:
			return fault
		case top != nil:
			f.detectDrawn(h, top, root)
			return nil
		case !open:
			return errorf("there is no table of df.show(), psql or pandas here; paste it with its header and its rules, or choose another format")
		}
	}
	if o.Format == formatPrinted || open {
		if top := h.findPrinted(lines, root, !open); top != nil {
			f.detectPrinted(h, top, lines)
			return nil
		}
	}
	if open && text {
		o.Format = formatLines
	} else if open && h.startsAsJSON() {
		return f.detectJSON(h, root)
	}
	f.detectTable(h, root)
	return nil
}

func (h head) isPlainlyJSON(root *schema.Type) bool {
	text := root != nil && root.Kind == schema.String
	if isHierarchy(root) && (!hasParent(root) || slices.ContainsFunc(root.Args, isConstant)) && h.startsWithNames() {
		return true
	}
	return (root == nil || root.Kind.IsScalar() || isAny(root)) && h.holdsJSONStrings(root != nil && !text) || !text && h.startsAsJSON() && !h.leavesJSON()
}

func (f *File) detectTable(h head, declared *schema.Type) {
	root := asTable(declared)
	f.dialect = h.chooseDialect(f.options, root)
	f.options.Format = formatDelimited
	if f.dialect.separator == "" {
		f.options.Format = formatLines
	}
	s := h.sample(f.dialect, manyRows)
	f.spansLines, f.dialect.mayBackslash = s.spansLines, f.dialect.quotes && !f.dialect.backslash
	f.width, _ = s.usualWidth()
	if n := widest(s.rows); n > 1 && n < f.width && slices.ContainsFunc(s.rows, func(row sampleRow) bool { return len(row.cells) == n }) {
		// Only some rows end in a separator.
		f.width = n
	}
	if startsAboveIndex(s.rows, f.width) {
		s.rows[0].cells = append([][]byte{nil}, s.rows[0].cells...)
	}
	top := f.findTop(h, s.rows, root)
	if top.titles > 0 {
		f.skipTitle(h, s.rows[top.titles].start)
	}
	body := s.rows[top.titles:]
	if top.header {
		f.takeHeader(h, body[0], body[1:], root)
		body = body[1:]
	} else if len(body) > 0 {
		f.takeNoHeader(h, body, root)
	}
	f.detectSpelling(body, declared)
}

// startsAboveIndex recognizes a header that has no name for the rows' numbers, as when a table of
// pandas is copied from a notebook.
func startsAboveIndex(rows []sampleRow, width int) bool {
	if len(rows) < 2 || width < 3 || len(rows[0].cells) != width-1 || anyValue(rows[0].cells) {
		return false
	}
	for i, row := range rows[1:min(len(rows), 4)] {
		if string(row.cells[0]) != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// skipTitle starts the body at an offset, and says which lines that leaves out.
func (f *File) skipTitle(h head, offset int64) {
	lines := h.lineAt(offset) - 1
	f.top, f.body, f.options.SkipLines = offset, offset, strconv.Itoa(lines)
	if title := bytes.TrimSpace(h.text[:offset-h.offset]); len(title) > 0 {
		f.notes.add("Skipped " + words.Count(lines, "line") + " above the table, starting " + quote(firstLine(title)) + ".")
	}
}
