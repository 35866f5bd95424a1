package text

import "fmt"

// tableSurvey learns the type of each column.
type tableSurvey struct {
	*table
	classifier
	header  []string
	columns []columnSurvey
	// widest is the most cells that a row has filled.
	widest      int
	knownLine   int
	knownOffset int64
}

// columnSurvey sums up a column. A helper sends its own as JSON.
type columnSurvey struct {
	Traits traits
	// Unclear is about the first value that could be read in two ways.
	Unclear *Error
	// Values and Texts count cells until the column is surely text. firstText describes one.
	Values, Texts int
	firstText     string
}

// isOpen reports whether further cells could change the column's type or its note.
func (c *columnSurvey) isOpen() bool {
	const enoughTexts = 10
	return c.Texts < enoughTexts
}

func (s *tableSurvey) enter(f *File, w *window, n *notes) { s.table, s.knownLine = f.newTable(w, n), 0 }

func (s *tableSurvey) next(last int64) error {
	if err := s.nextRecord(last); err != nil {
		return err
	}
	owner := "the others have"
	if s.header != nil {
		owner = "the header has"
	}
	if len(s.columns) > MaxFields {
		return tooManyFields().at(s.line(0))
	}
	if fault := s.checkWidth(len(s.columns), owner); fault != nil {
		return fault.at(s.line(0))
	}
	s.widest = max(s.widest, filled(s.cells))
	for i := range s.columns {
		if column := &s.columns[i]; column.isOpen() {
			s.observe(column, s.cells[i])
		}
	}
	return nil
}

func (s *tableSurvey) observe(column *columnSurvey, cell []byte) {
	seen, unclear := s.cell(cell)
	column.Traits |= seen
	switch {
	case seen == isText:
		if column.Texts++; column.Texts == 1 {
			column.firstText = fmt.Sprintf("%s on line %d", quote(cell), s.rowLine())
			if s.file.path != "" {
				column.firstText += " of " + s.file.path
			}
		}
	case seen != isNull:
		column.Values++
	}
	if unclear != nil && column.Unclear == nil {
		column.Unclear = unclear(cell).at(s.rowLine())
		column.Unclear.Part = s.file.path
	}
}

// rowLine counts the lines once for a row, however many columns ask.
func (s *tableSurvey) rowLine() int {
	if s.knownLine == 0 || s.knownOffset != s.offset() {
		s.knownLine, s.knownOffset = s.line(0), s.offset()
	}
	return s.knownLine
}

func (s *tableSurvey) declare(d *declarations) (root string, err error) {
	if s.header == nil && s.widest > 0 && s.widest == len(s.columns)-1 {
		s.columns = s.columns[:s.widest]
		d.notes.add("Inferred no field for the empty cell that ends every row.")
	}
	names, types := columnNames(s.header, len(s.columns)), make([]string, len(s.columns))
	for i, column := range s.columns {
		switch types[i] = column.Traits.scalarType(); {
		case column.Texts > 0 && column.Values > column.Texts:
			d.notes.add(fmt.Sprintf("Inferred String for %s because of %s.", quote(names[i]), column.firstText))
		case types[i] == "String":
		case column.Traits.mayBeLists() && (column.Traits&isLongList != 0 || column.Unclear == nil && s.file.options.Decimal == ""):
			types[i] = "String"
			d.notes.add(fmt.Sprintf("Inferred String for %s, whose cells could be lists such as 101,102; declare a Long if they are numbers.", quote(names[i])))
		case column.Unclear != nil:
			return "", column.Unclear.within(names[i])
		case column.Traits&isNull != 0:
			types[i] = option(types[i])
		}
	}
	return d.class(rootName, len(names), func(i int) (string, string) { return names[i], types[i] }), nil
}
