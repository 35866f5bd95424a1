package text

import (
	"bytes"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// prober tells what a cell looks like before the file's spelling is known.
type prober struct{ number numeral }

// isValue reports whether p is a number, a boolean or a date.
func (pr *prober) isValue(p []byte) bool {
	const longestValue = 100
	if p = bytes.TrimSpace(p); len(p) > longestValue {
		return false
	}
	if withPoint, withComma := pr.marks(p); withPoint || withComma || isBoolean(p) || isLiteral(p) {
		return true
	}
	_, isDate := parseMoment(p)
	return isDate
}

func isBoolean(p []byte) bool { return equalFold(p, "true") || equalFold(p, "false") }

// marks reports with which decimal marks p is a number.
func (pr *prober) marks(p []byte) (withPoint, withComma bool) {
	withPoint = pr.number.parse(p, '.')
	return withPoint, pr.number.parse(p, ',') && pr.number.point != '.'
}

func (pr *prober) countValues(cells [][]byte) (n int) {
	for _, cell := range cells {
		if pr.isValue(cell) {
			n++
		}
	}
	return n
}

// allValues lets the first cell be a header.
func (pr *prober) allValues(cells [][]byte) bool {
	cells = cells[min(1, len(cells)-1):]
	return pr.countValues(cells) == len(cells)
}

// detectSpelling looks for a number or date that can be read in only one way.
func (f *File) detectSpelling(body []sampleRow, root *schema.Type) {
	types := f.columnTypes(root)
	body = slices.DeleteFunc(slices.Clone(body), func(row sampleRow) bool { return len(row.cells) < f.width })
	var order orderEvidence
	var point, comma bool
	for i := range f.width {
		if types[i] != nil && withoutOption(types[i]).Kind == schema.String {
			continue
		}
		column := columnOf(body, i)
		for _, cell := range column {
			order.add(cell)
		}
		onlyPoint, onlyComma := markEvidence(column, types[i] != nil)
		point, comma = point || onlyPoint, comma || onlyComma
	}
	f.settleOrder(order)
	switch {
	case f.mark != 0:
	case point || f.shown:
		f.mark = '.'
	case comma:
		f.mark = ','
	default:
		f.doubtsPoint = strings.HasPrefix(f.dialect.separator, ";")
	}
}

// columnTypes returns the declared type of each column, or nil where there is none.
func (f *File) columnTypes(root *schema.Type) []*schema.Type {
	types := make([]*schema.Type, f.width)
	switch {
	case root == nil:
	case hasMembers(root):
		// A header that does not fit is for the reader to report.
		plan, _ := f.bind(root, new(notes))
		for i, c := range plan.columns[:min(len(plan.columns), len(types))] {
			types[i] = c.t
		}
	default:
		types[0] = root
	}
	return types
}

// markEvidence reports whether a column has numbers that need the one mark or the other. A column
// with text in it tells nothing, unless it is declared to hold none.
func markEvidence(column [][]byte, declared bool) (point, comma bool) {
	var probe prober
	for _, cell := range column {
		withPoint, withComma := probe.marks(cell)
		if _, special := nonFinite(cell); !withPoint && !withComma && !special && !declared {
			return false, false
		}
		// 192.168.100.200 is no reason to think that points mark thousands.
		withComma = withComma && (declared || withPoint || probe.number.point == ',')
		point, comma = point || withPoint && !withComma, comma || withComma && !withPoint
	}
	return point, comma
}

// orderEvidence says which orders some date has ruled out the other for.
type orderEvidence struct{ dayFirst, monthFirst bool }

func (e *orderEvidence) add(p []byte) {
	// 1.2.13 and 1.13.2 are more often versions.
	if m, ok := parseMoment(p); ok && (!m.dotted || !m.shortYear) && max(m.day, m.month) <= 31 {
		e.dayFirst = e.dayFirst || m.order() == dayFirst
		e.monthFirst = e.monthFirst || m.order() == monthFirst
	}
}

// addJSON adds each string of a JSON value.
func (e *orderEvidence) addJSON(s *jsonScanner) (fault *Error) {
	var text []byte
	switch s.peek() {
	case '{':
		fault = s.eachKey(func([]byte) *Error { return e.addJSON(s) })
	case '[':
		_, fault = s.each(func(int) *Error { return e.addJSON(s) })
	case '"':
		text, fault = s.string()
		e.add(text)
	default:
		_, fault = s.literal()
	}
	return fault
}

func (f *File) settleOrder(e orderEvidence) {
	switch {
	case f.dateOrder != "" || e.dayFirst == e.monthFirst:
	case e.dayFirst:
		f.dateOrder = dayFirst
	default:
		f.dateOrder = monthFirst
	}
}
