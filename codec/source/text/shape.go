package text

const (
	longestTuple = 22
	// mostParameters is the most that a constructor can have on the JVM.
	mostParameters = 254
)

// shape sums up the JSON or printed values seen in one place. A helper sends its own as JSON.
type shape struct {
	Traits traits
	latest traits

	// Objects have Fields, until they turn out to be maps, which have Values.
	Objects int64
	Fields  []*fieldShape
	byKey   map[string]*fieldShape
	Values  *shape
	// expected is the index of the field whose key is likely to come next.
	expected int

	// Printed values also tell the form of an object, the keys of a map and the type of a collection.
	Form       productForm
	Keys       traits
	Collection string

	// Slots has the traits at each index while the arrays could be tuples: all short, and equally.
	Element *shape
	Slots   []traits
	uneven  bool
}

// productForm is how printed objects start, and their number of members if those have no names.
type productForm struct {
	Opener  string
	Members int
}

func (f productForm) isPositional() bool { return f.Opener != "" && f.Members != anyCount }

type fieldShape struct {
	shape
	Key   string
	index int
	// Present counts the objects that have the key, of which lastObject was the last.
	Present, lastObject int64
}

// find returns the field for a key, or nil. Most keys come in the same order each time.
func (s *shape) find(key []byte) *fieldShape {
	if s.expected < len(s.Fields) && s.Fields[s.expected].Key == string(key) {
		return s.Fields[s.expected]
	}
	return s.byKey[string(key)]
}

func (s *shape) add(key string) *fieldShape {
	if s.byKey == nil {
		s.byKey = map[string]*fieldShape{}
	}
	f := &fieldShape{Key: key, index: len(s.Fields)}
	s.Fields, s.byKey[key] = append(s.Fields, f), f
	return f
}

func (s *shape) addSlots(slots []traits) {
	if s.uneven = s.uneven || len(slots) < 2 || s.Slots != nil && len(s.Slots) != len(slots); s.uneven {
		s.Slots = nil
		return
	}
	if s.Slots == nil {
		s.Slots = make([]traits, len(slots))
	}
	for i, seen := range slots {
		s.Slots[i] |= seen
	}
}

// isTuple reports whether the arrays have one sort of value at each index, but not at all.
func (s *shape) isTuple() bool {
	for _, slot := range s.Slots {
		if slot.mixed() {
			return false
		}
	}
	return s.Slots != nil && s.Element.Traits.mixed()
}

// isMap reports whether the keys are data. They are if there are many and each is rare; it takes
// fewer where the values are alike. The root is a class as long as it can be.
func (s *shape) isMap(root bool) bool {
	const some, many, rare = 16, 1000, 4
	if s.Form.isPositional() {
		return false
	}
	var all traits
	var present int64
	for _, f := range s.Fields {
		all, present = all|f.Traits, present+f.Present
	}
	keys := int64(len(s.Fields))
	sparse := rare*present <= keys*s.Objects
	if root || all.mixed() {
		return keys > many && sparse
	}
	return keys > some && sparse || keys > mostParameters
}

func (s *shape) becomeMap() {
	if s.Values == nil {
		s.Values = new(shape)
	}
	for _, f := range s.Fields {
		s.Values.merge(&f.shape)
	}
	s.Fields, s.byKey = nil, nil
}

// merge adds all that other has seen, and uses other up.
func (s *shape) merge(other *shape) {
	if s.Objects == 0 {
		s.Form = other.Form
	} else if other.Objects > 0 && s.Form != other.Form {
		s.Traits |= isText
	}
	if s.Element == nil {
		s.Collection = other.Collection
	} else if other.Element != nil && s.Collection != other.Collection {
		s.Collection = ""
	}
	s.Traits, s.Keys = s.Traits|other.Traits, s.Keys|other.Keys
	s.Objects += other.Objects
	if s.Values != nil || other.Values != nil {
		s.becomeMap()
		other.becomeMap()
		s.Values.merge(other.Values)
	}
	for _, theirs := range other.Fields {
		ours := s.byKey[theirs.Key]
		if ours == nil {
			ours = s.add(theirs.Key)
		}
		ours.Present += theirs.Present
		ours.merge(&theirs.shape)
	}
	if other.Element != nil {
		if s.Element == nil {
			s.Element = new(shape)
		}
		s.Element.merge(other.Element)
		s.addSlots(other.Slots)
	}
}

// compact makes maps of the objects that are maps, and returns the number of fields left.
func (s *shape) compact(root bool) (fields int) {
	if s.isMap(root) || s.hasUnfitKeys() {
		s.becomeMap()
	}
	for _, f := range s.Fields {
		fields += 1 + f.compact(false)
	}
	for _, inner := range [...]*shape{s.Values, s.Element} {
		if inner != nil {
			fields += inner.compact(false)
		}
	}
	return fields
}

// hasUnfitKeys reports whether a key is too long for a name, or two, such as wait and wait_,
// would name the same field.
func (s *shape) hasUnfitKeys() bool {
	taken := make(map[string]bool, len(s.Fields))
	for _, f := range s.Fields {
		if len(f.Key) <= longestName {
			taken[fieldName(f.Key)] = true
		}
	}
	return len(taken) < len(s.Fields)
}
