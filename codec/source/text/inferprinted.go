package text

import (
	"bytes"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/words"
)

// printedSurvey learns the shape of printed records.
type printedSurvey struct {
	*printouts
	classifier
	shapes
	parser printParser
	// order is nil unless it is to collect what the dates show.
	order   *orderEvidence
	scratch []byte
}

func (s *printedSurvey) enter(f *File, w *window, n *notes) {
	s.printouts, s.parser = f.newPrintouts(w, n), printParser{notes: n, keepsSpaces: f.fromScala}
}

// place says where in a record a value stands.
type place struct {
	depth int
	// inRow says that a dict is a map, since PySpark prints a struct as a Row.
	inRow bool
}

func (s *printedSurvey) next(last int64) error {
	it, err := s.printouts.next(last)
	if err != nil {
		return err
	}
	if fault := s.admit(it.text, s.observe(&s.root, it, place{})); fault != nil {
		return fault.at(s.recordLine())
	}
	return nil
}

func (s *printedSurvey) observe(sh *shape, it printItem, at place) (fault *Error) {
	count := anyCount
	if at.depth == 0 && s.file.oneColumn {
		count = 1
	}
	v := s.parser.parse(it.text, count)
	defer s.parser.release(v)
	if fault := v.check(at.depth); fault != nil {
		return fault
	}
	seen, inside := isText, place{at.depth + 1, at.inRow || string(v.opener) == "Row("}
	switch {
	case v.kind == printedBare && isAddress(v.text):
		return printedAddress(v.text)
	case v.kind == printedBare:
		seen = s.bare(it.text)
	case v.kind == printedNull:
		seen = isUnset
	case v.kind == printedNone:
		seen = isNull
	case v.kind == printedBytes:
		seen = isBytes
	case v.kind == printedQuoted:
		if s.order != nil {
			s.order.add(v.text[1 : len(v.text)-1])
		}
	case v.kind == printedMoment:
		s.scratch, fault = v.appendMoment(s.scratch[:0])
		seen = s.bare(s.scratch)
	case v.kind == printedSome:
		fault = s.observe(sh, v.items[0], inside)
		if seen = sh.latest | isNull; sh.latest&(isNull|isUnset|isEmpty) != 0 {
			seen |= isText
		}
	case v.kind == printedBox:
		seen, fault = s.observeBox(sh, v, inside)
	case v.stray && at.depth > 0:
	case v.kind == printedList:
		seen, fault = isArray, s.observeList(sh, v, inside)
	case v.kind == printedProduct:
		seen, fault = s.observeProduct(sh, v, at, inside)
	default:
		seen, fault = s.observeKeyed(sh, v, at, inside)
	}
	sh.Traits, sh.latest = sh.Traits|seen, seen
	return fault
}

// bare returns the traits of text without quotes. A program prints no thousands separators.
func (s *printedSurvey) bare(p []byte) traits {
	if s.order != nil {
		s.order.add(p)
	}
	switch seen, unclear := s.cell(p); {
	case len(p) == 0:
		return isEmpty
	case seen == isNull:
		return isUnset
	case unclear != nil || seen&anyNumber != 0 && s.number.groups > 0 && seen != isEndless:
		return isText
	default:
		return seen &^ sortless
	}
}

func (s *printedSurvey) observeBox(sh *shape, v printed, inside place) (traits, *Error) {
	name, held := string(v.name()), bytes.TrimSpace(v.items[0].text)
	if name != "Decimal" && name != "Timestamp" || !isQuoted(held) {
		fault := s.observe(sh, v.items[0], inside)
		return sh.latest, fault
	}
	s.scratch = appendUnquoted(s.scratch[:0], held, true)
	switch seen := s.bare(s.scratch); {
	case name == "Timestamp" && seen&(anyLocal|isInstant) != 0:
		return seen, nil
	case name == "Decimal" && seen&anyNumber != 0 && seen != isEndless:
		return isFraction | isInexact, nil
	}
	return isText, nil
}

func (s *printedSurvey) observeList(sh *shape, v printed, inside place) *Error {
	if sh.Element == nil {
		sh.Element = new(shape)
	}
	typ := constructors[string(v.opener)].typ
	if v.bracket() == '{' {
		typ = "Set"
	}
	if sh.Traits&isArray != 0 && sh.Collection != typ {
		typ = ""
	}
	sh.Collection = typ
	var slots [longestTuple]traits
	for i, it := range v.items {
		if fault := s.observe(sh.Element, it, inside); fault != nil {
			return fault.withinItem(i)
		}
		slots[i%len(slots)] = sh.Element.latest
	}
	if len(v.opener) == 1 && typ == "" && len(v.items) <= len(slots) {
		sh.addSlots(slots[:len(v.items)])
	} else {
		sh.addSlots(nil)
	}
	return nil
}

func (s *printedSurvey) observeProduct(sh *shape, v printed, at, inside place) (traits, *Error) {
	form := productForm{string(v.opener), len(v.items)}
	switch {
	case at.depth > 0 && !isClassName(v.name()) && (len(v.opener) > 1 || len(v.items) < 2):
		return isText, nil // such as f(x) or (none)
	case sh.Objects == 0:
		sh.Form = form
	case sh.Form.Opener == form.Opener && sh.Form != form && at.depth == 0:
		return 0, errorf("the record has %s, but the others have %d; declare the types, or write the records as JSON if their text holds commas",
			words.Count(form.Members, "value"), sh.Form.Members)
	case sh.Form != form:
		return isText, nil
	}
	sh.Objects++
	for i, it := range v.items {
		s.scratch = strconv.AppendInt(append(s.scratch[:0], "field"...), int64(i+1), 10)
		if fault := s.observeMember(sh, i, it, inside); fault != nil {
			return 0, fault.within("field" + strconv.Itoa(i+1))
		}
	}
	return isObject, nil
}

// observeMember takes the member's key from scratch.
func (s *printedSurvey) observeMember(sh *shape, position int, it printItem, inside place) *Error {
	value, fault := s.valueOf(sh, s.scratch, position)
	if fault != nil {
		return fault
	}
	return s.observe(value, it, inside)
}

func (s *printedSurvey) observeKeyed(sh *shape, v printed, at, inside place) (traits, *Error) {
	form := productForm{Members: anyCount}
	if v.kind == printedFields {
		form.Opener = string(v.name())
	}
	if sh.Objects > 0 && sh.Form != form {
		return isText, nil
	}
	sh.Form = form
	sh.Objects++
	for i, it := range v.items {
		key := shape{Traits: isText}
		isName := v.kind == printedFields || len(v.opener) == 1 && (isQuoted(it.key) && !at.inRow || at.depth == 0 && nameLength(it.key) > 0)
		if !isName {
			sh.becomeMap()
			key = shape{}
		}
		// A key that is a name is observed too, since the names may turn out to be a map's keys.
		if fault := s.observe(&key, printItem{text: it.key}, inside); fault != nil {
			return 0, fault
		}
		sh.Keys |= key.Traits
		s.scratch = it.appendKey(s.scratch[:0])
		if fault := s.observeMember(sh, i, it, inside); fault != nil {
			return 0, fault.within(string(it.appendKey(nil)))
		}
	}
	return isObject, nil
}
