package text

import (
	"bytes"
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// separators lists the candidates from the least likely in a value to the likeliest.
var separators = []dialect{
	{separator: "\t"}, {separator: "\x01"}, {separator: "::"}, {separator: " | "}, {separator: "|"},
	{separator: ";"}, {separator: ","}, {separator: "  ", runs: true}, {separator: " ", runs: true},
}

// chooseDialect returns the dialect that makes the best table of the head, within the options.
func (h head) chooseDialect(o Options, root *schema.Type) dialect {
	if o.Format == formatLines {
		return dialect{quotes: o.Quotes == yes}
	}
	if o.Separator == ", " || o.Separator == "; " {
		return h.chooseQuotes(dialect{separator: o.Separator[:1], padded: true}, o.Quotes).dialect
	}
	if o.Separator != "" && o.Separator != spaces {
		return h.chooseQuotes(dialect{separator: o.Separator}, o.Quotes).dialect
	}
	var best fit
	for _, d := range separators {
		if (o.Separator != spaces || d.runs) && bytes.Contains(h.text, []byte(d.separator)) {
			d.padded = d.isCSV() && h.isPadded(d)
			s := h.chooseQuotes(d, o.Quotes)
			if s.overfull && len(s.rows) == 0 && !best.plausible && !d.runs && declaredWidth(root) != 1 {
				return s.dialect // The reader names the limit, where another dialect would hide the row.
			}
			if candidate := fitOf(s, root); candidate.beats(best) {
				best = candidate
			}
		}
	}
	switch {
	case best.plausible:
		return best.dialect
	case o.Separator == spaces:
		return h.chooseQuotes(dialect{separator: " ", runs: true}, o.Quotes).dialect
	case o.Format == formatDelimited || declaredWidth(root) > 1:
		return h.chooseQuotes(dialect{separator: "\t"}, o.Quotes).dialect
	}
	return h.chooseQuotes(dialect{}, o.Quotes).dialect
}

func (d dialect) isCSV() bool { return d.separator == "," || d.separator == ";" }

// A few rows tell the separator. Quotes and decimal marks may be rare, and take many.
const fewRows, manyRows = 50, 2000

// isPadded reports whether nearly every separator has a space after it.
func (h head) isPadded(d dialect) bool {
	cells, padded := 0, 0
	d.quotes = true
	for _, row := range h.sample(d, fewRows).rows {
		for _, cell := range row.cells[1:filled(row.cells)] {
			if cells++; hasPrefix(cell, " ") {
				padded++
			}
		}
	}
	return 4*padded > 3*cells
}

// chooseQuotes samples the head with the way of quoting that suits it.
func (h head) chooseQuotes(d dialect, option string) sample {
	// Writers of CSV quote as they must. In other tables, a quote is more often part of a value.
	csv := d.isCSV()
	if option == no || !bytes.Contains(h.text, []byte(`"`)) {
		d.quotes = option == yes || option == "" && csv
		return h.sample(d, fewRows)
	}
	d.quotes = true
	s := h.sample(d, manyRows)
	if bytes.Contains(h.text, []byte(`\"`)) {
		d.backslash = true
		if escaped := h.sample(d, manyRows); !escaped.broken && (s.broken || escaped.agreeing() > s.agreeing()) {
			s = escaped
		}
	}
	d.quotes, d.backslash = false, false
	switch plain := h.sample(d, manyRows); {
	case option == "" && !csv && (s.broken || !s.quotesOnPurpose(plain)):
		s = plain
	case s.broken || len(s.rows) == 0:
		// A faulty quote is for the reader to report, and must not hide the separator.
		s.rows = plain.rows
	}
	s.rows = s.rows[:min(len(s.rows), fewRows)]
	return s
}

func (s sample) agreeing() int {
	_, rows := s.usualWidth()
	return rows
}

// quotesOnPurpose reports whether a writer put in the quotes: where it had to, around each name of
// a header, or in every row. Two stray quotes can look like a cell of several lines, but then the
// plain table is whole.
func (s sample) quotesOnPurpose(plain sample) bool {
	if s.spansLines {
		return plain.agreeing() < len(plain.rows) || s.agreeing() == 0
	}
	if s.needQuotes || len(s.rows) == 0 || s.rows[0].quoted == len(s.rows[0].cells) {
		return true
	}
	return len(s.rows) > 1 && !slices.ContainsFunc(s.rows[1:], func(row sampleRow) bool { return row.quoted == 0 })
}

// fit is how well a dialect makes a table of the head.
type fit struct {
	dialect
	plausible bool
	// declared says that the table has the declared fields, by number or by name.
	declared bool
	// even is the share of rows, below any title, that have the usual width.
	even float64
	// width is that width, and values counts the numbers, dates and booleans.
	width, values int
}

func fitOf(s sample, root *schema.Type) fit {
	width, agreeing := s.usualWidth()
	c := fit{dialect: s.dialect, width: width}
	if agreeing == 0 {
		return c
	}
	table := s.rows[slices.IndexFunc(s.rows, func(row sampleRow) bool { return len(row.cells) == width }):]
	c.even = float64(agreeing) / float64(len(table))
	cut, named := 0, false
	widest := declaredWidth(root)
	var probe prober
	for i, row := range s.rows {
		if len(row.cells) > 1 {
			cut++
			c.values += probe.countValues(row.cells)
			c.declared = c.declared || 2*agreeing > len(s.rows) && len(row.cells) == width && filled(row.cells) == widest
		}
		named = named || i < maxTitles && len(row.cells) == width && root != nil && root.Kind == schema.Object && namesMost(root.Class, row.cells)
	}
	c.declared = c.declared || named || takesWidth(root, width)
	switch {
	case widest == 1:
		c.plausible = named || takesFirstColumns(root, s.dialect) && agreeing > 1 && agreeing == len(s.rows)
	case c.declared:
		c.plausible = true
	case root != nil && root.Kind.IsSequence():
		c.plausible, c.even = true, float64(cut)/float64(len(s.rows))
	case s.runs:
		// Prose has spaces too.
		c.plausible = 2*agreeing > len(s.rows) && (len(s.separator) > 1 || c.even == 1 && c.values > 0 && !probe.allValues(s.lines()))
	default:
		c.plausible = 2*cut >= len(s.rows) || c.even == 1 && agreeing > 1
	}
	return c
}

// lines joins the cells of each row again.
func (s sample) lines() [][]byte {
	lines := make([][]byte, len(s.rows))
	for i, row := range s.rows {
		lines[i] = bytes.Join(row.cells, []byte(s.separator))
	}
	return lines
}

// beats compares c with a candidate that comes earlier in separators.
func (c fit) beats(best fit) bool {
	switch {
	case !c.plausible || !best.plausible:
		return c.plausible
	case c.declared != best.declared:
		return c.declared
	case c.runs && len(c.separator) == 1 && !best.runs:
		return false
	case c.even != best.even:
		return c.even > best.even
	case best.separator == "\t" || best.separator == "\x01":
		return false
	case c.separator == "|" && best.separator == " | ":
		// Spaces belong to the separator only if they always come with it.
		return c.width > best.width
	case c.runs && best.runs && c.width != best.width:
		return c.values > best.values && best.values == 0
	}
	return c.values > best.values
}

// takesFirstColumns reports whether a wider table is cut down to the root, as a job does that maps
// each line to a number or a pair. Only a tab is surely no part of the last value.
func takesFirstColumns(root *schema.Type, d dialect) bool {
	return d.separator == "\t" && (root.Kind == schema.Tuple || root.Kind.IsPrimitive())
}

// declaredWidth returns the number of cells that a record takes, or 0 if that is not known.
func declaredWidth(root *schema.Type) int {
	switch {
	case root == nil || root.Kind.IsSequence():
		return 0
	case root.Kind == schema.Object:
		return newLayout(root.Class).width()
	case root.Kind == schema.Tuple:
		return members(root)
	}
	return 1
}

// takesWidth reports whether n cells can make a record, which may omit some fields.
func takesWidth(root *schema.Type, n int) bool {
	if root != nil && root.Kind == schema.Object {
		return n > 0 && newLayout(root.Class).taking(n) != nil
	}
	return n == declaredWidth(root)
}
