package text

import (
	"fmt"
	"math"
)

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

type columnSurvey struct {
	traits
	// unclear is about the first value that could be read in two ways.
	unclear *Error
	// values and texts count cells until the column is surely text. firstText describes one.
	values, texts int
	firstText     string
}

func (s *tableSurvey) enter(f *File, w *window) { s.table, s.knownLine = f.newTable(w, new(notes)), 0 }

func (s *tableSurvey) next() error {
	if err := s.nextRecord(math.MaxInt64); err != nil {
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
		const enoughTexts = 10
		if column := &s.columns[i]; column.texts < enoughTexts {
			s.observe(column, s.cells[i])
		}
	}
	return nil
}

func (s *tableSurvey) observe(column *columnSurvey, cell []byte) {
	seen, unclear := s.cell(cell)
	column.traits |= seen
	switch {
	case seen == isText:
		if column.texts++; column.texts == 1 {
			column.firstText = fmt.Sprintf("%s on line %d", quote(cell), s.rowLine())
			if s.file.path != "" {
				column.firstText += " of " + s.file.path
			}
		}
	case seen != isNull:
		column.values++
	}
	if unclear != nil && column.unclear == nil {
		column.unclear = unclear(cell).at(s.rowLine())
		column.unclear.Part = s.file.path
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
		switch types[i] = column.scalarType(); {
		case column.texts > 0 && column.values > column.texts:
			d.notes.add(fmt.Sprintf("Inferred String for %s because of %s.", quote(names[i]), column.firstText))
		case types[i] == "String":
		case column.mayBeLists() && (column.traits&isLongList != 0 || column.unclear == nil && s.file.options.Decimal == ""):
			types[i] = "String"
			d.notes.add(fmt.Sprintf("Inferred String for %s, whose cells could be lists such as 101,102; declare a Long if they are numbers.", quote(names[i])))
		case column.unclear != nil:
			return "", column.unclear.within(names[i])
		case column.traits&isNull != 0:
			types[i] = option(types[i])
		}
	}
	return d.class(rootName, len(names), func(i int) (string, string) { return names[i], types[i] }), nil
}
