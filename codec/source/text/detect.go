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
	if o.Format == "" && o.Separator == "" {
		o.Format = h.plainFormat(root)
	}
	f.body = h.offset
	switch o.Format {
	case formatJSON:
		f.detectJSON(h, root)
	case formatShow:
		if err := f.detectShow(h, root); err != nil {
			return err
		}
	default:
		f.detectTable(h, root)
	}
	if o.SkipLines == "" {
		o.SkipLines = "0"
	}
	return nil
}

// plainFormat returns the format if it is plain to see, and "" if that depends on a separator.
func (h head) plainFormat(root *schema.Type) string {
	switch text := root != nil && root.Kind == schema.String; {
	case (text || root == nil || root.Kind.IsScalar()) && h.holdsJSONStrings(root != nil && !text):
		return formatJSON
	case text:
		return formatLines
	case h.startsAsJSON():
		return formatJSON
	case h.findShow() != nil || hasPrefix(bytes.TrimSpace(h.text), "-RECORD 0-"):
		return formatShow
	}
	return ""
}

func (f *File) detectTable(h head, root *schema.Type) {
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
	f.detectSpelling(body, root)
}

// skipTitle starts the body at an offset, and says which lines that leaves out.
func (f *File) skipTitle(h head, offset int64) {
	lines := h.lineAt(offset) - 1
	f.body, f.options.SkipLines = offset, strconv.Itoa(lines)
	if title := bytes.TrimSpace(h.text[:offset-h.offset]); len(title) > 0 {
		f.notes.add("Skipped " + words.Count(lines, "line") + " above the table, starting " + quote(firstLine(title)) + ".")
	}
}
