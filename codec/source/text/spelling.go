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
	if f.detectClassColumn(body, root); root != nil && hasParent(root) && f.classColumn == 0 {
		root = root.Args[0]
	}
	types := f.columnTypes(root)
	body = slices.DeleteFunc(slices.Clone(body), func(row sampleRow) bool { return len(row.cells) < f.width })
	var order orderEvidence
	var marks markEvidence
	for i := range f.width {
		if types[i] != nil && contentOf(types[i]).Kind == schema.String {
			continue
		}
		// Plain digits, the commonest cells, tell nothing.
		column := slices.DeleteFunc(columnOf(body, i), func(cell []byte) bool { return countDigits(cell) == len(cell) })
		for _, cell := range column {
			order.add(cell)
		}
		t := types[i]
		if t != nil && isAny(contentOf(t)) {
			t = nil
		}
		shown := evidenceOf(column, t)
		if root != nil && types[i] == nil && hasMembers(root) {
			shown &^= eitherPoint // The column is left out, so nothing is decided for it.
		}
		marks |= shown
	}
	f.settleOrder(order)
	semicolons := strings.HasPrefix(f.dialect.separator, ";")
	// One column's commas never decide another's points.
	contested := marks&(needsComma|eitherPoint|pointGroups) == needsComma|eitherPoint
	switch {
	case f.mark != 0:
	case marks&needsPoint != 0 || f.drawing != nil:
		f.mark = '.'
	case contested && !semicolons:
		f.mark = '.'
		f.notes.add("Read points as decimal marks, so a cell such as 2,5 is no number; set the decimal mark to \",\" if points mark thousands.")
	case marks&needsComma != 0 && !contested:
		f.mark, f.doubtsPoint = ',', marks&pointGroups == 0
	default:
		f.doubtsPoint = semicolons
	}
}

// columnTypes returns the declared type of each column, or nil where there is none.
func (f *File) columnTypes(root *schema.Type) []*schema.Type {
	types := make([]*schema.Type, f.width)
	switch {
	case root == nil || root.Kind == schema.Union:
	case hasMembers(root):
		// A header that does not fit is for the reader to report.
		plan, _ := f.bind(root, new(notes))
		for i, c := range plan.columns[:min(len(plan.columns), len(types))] {
			if c.special == nil || !c.special.LeftOut {
				types[i] = c.t
			}
		}
	default:
		types[0] = root
	}
	return types
}

// markEvidence says what the numbers of some columns show of the decimal mark.
type markEvidence uint8

const (
	needsPoint  markEvidence = 1 << iota // 2.5
	needsComma                           // 2,5
	eitherPoint                          // 1.250, in a column that could hold fractions
	pointGroups                          // a point that marks thousands beside a decimal comma
)

// evidenceOf finds none in a column with text in it, unless its type is declared.
func evidenceOf(column [][]byte, t *schema.Type) (e markEvidence) {
	var probe prober
	var groups traits
	for _, cell := range column {
		withPoint, withComma := probe.marks(cell)
		if _, special := nonFinite(cell); !withPoint && !withComma && !special && t == nil {
			return 0
		}
		n := &probe.number
		// 192.168.100.200 is no reason to think that points mark thousands.
		switch withComma = withComma && (t != nil || withPoint || n.point == ','); {
		case withPoint && withComma && n.group == '.':
			e |= eitherPoint
		case withComma && !withPoint && n.group == '.':
			e |= needsComma | pointGroups
		case withComma && !withPoint:
			e |= needsComma
		case withPoint && !withComma:
			e |= needsPoint
		}
		// One amount settles it, so most columns are not parsed again.
		if groups&isAmount == 0 && withPoint && n.parse(cell, '.') {
			groups |= n.grouping()
		}
	}
	switch {
	case t == nil && groups.mayBeLists():
		return 0
	case e&eitherPoint != 0 && e&needsComma != 0:
		return e | pointGroups
	case t != nil && isWhole(contentOf(t).Kind):
		return e &^ eitherPoint
	}
	return e
}

func isWhole(k schema.Kind) bool {
	return k >= schema.Byte && k <= schema.Long || k == schema.JavaBigInteger || k == schema.ScalaBigInt
}

// orderEvidence says which orders some date has ruled out the other for.
type orderEvidence struct{ dayFirst, monthFirst bool }

func (e *orderEvidence) add(p []byte) {
	if len(p) < len("1/2/24") {
		return
	}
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
