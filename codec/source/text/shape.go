package text

const (
	longestTuple = 22
	// mostParameters is the most that a constructor can have on the JVM.
	mostParameters = 254
)

// shape sums up the JSON or printed values seen in one place.
type shape struct {
	traits
	latest traits

	// Objects have fields, until they turn out to be maps, which have values.
	objects int64
	fields  []*fieldShape
	byKey   map[string]*fieldShape
	values  *shape
	// expected is the index of the field whose key is likely to come next.
	expected int

	// Printed values also tell the form of an object, the keys of a map and the type of a collection.
	form       productForm
	keys       traits
	collection string

	// slots has the traits at each index while the arrays could be tuples: all short, and equally.
	element *shape
	slots   []traits
	uneven  bool
}

// productForm is how printed objects start, and their number of members if those have no names.
type productForm struct {
	opener  string
	members int
}

func (f productForm) isPositional() bool { return f.opener != "" && f.members != anyCount }

type fieldShape struct {
	shape
	key   string
	index int
	// present counts the objects that have the key, of which lastObject was the last.
	present, lastObject int64
}

// find returns the field for a key, or nil. Most keys come in the same order each time.
func (s *shape) find(key []byte) *fieldShape {
	if s.expected < len(s.fields) && s.fields[s.expected].key == string(key) {
		return s.fields[s.expected]
	}
	return s.byKey[string(key)]
}

func (s *shape) add(key string) *fieldShape {
	if s.byKey == nil {
		s.byKey = map[string]*fieldShape{}
	}
	f := &fieldShape{key: key, index: len(s.fields)}
	s.fields, s.byKey[key] = append(s.fields, f), f
	return f
}

func (s *shape) addSlots(slots []traits) {
	if s.uneven = s.uneven || len(slots) < 2 || s.slots != nil && len(s.slots) != len(slots); s.uneven {
		s.slots = nil
		return
	}
	if s.slots == nil {
		s.slots = make([]traits, len(slots))
	}
	for i, seen := range slots {
		s.slots[i] |= seen
	}
}

// isTuple reports whether the arrays have one sort of value at each index, but not at all.
func (s *shape) isTuple() bool {
	for _, slot := range s.slots {
		if slot.mixed() {
			return false
		}
	}
	return s.slots != nil && s.element.mixed()
}

// isMap reports whether the keys are data. They are if there are many and each is rare; it takes
// fewer where the values are alike. The root is a class as long as it can be.
func (s *shape) isMap(root bool) bool {
	const some, many, rare = 16, 1000, 4
	if s.form.isPositional() {
		return false
	}
	var all traits
	var present int64
	for _, f := range s.fields {
		all, present = all|f.traits, present+f.present
	}
	keys := int64(len(s.fields))
	sparse := rare*present <= keys*s.objects
	if root || all.mixed() {
		return keys > many && sparse
	}
	return keys > some && sparse || keys > mostParameters
}

func (s *shape) becomeMap() {
	if s.values == nil {
		s.values = new(shape)
	}
	for _, f := range s.fields {
		s.values.merge(&f.shape)
	}
	s.fields, s.byKey = nil, nil
}

// merge adds all that other has seen, and uses other up.
func (s *shape) merge(other *shape) {
	if s.objects == 0 {
		s.form = other.form
	} else if other.objects > 0 && s.form != other.form {
		s.traits |= isText
	}
	if s.element == nil {
		s.collection = other.collection
	} else if other.element != nil && s.collection != other.collection {
		s.collection = ""
	}
	s.traits, s.keys = s.traits|other.traits, s.keys|other.keys
	s.objects += other.objects
	if s.values != nil || other.values != nil {
		s.becomeMap()
		other.becomeMap()
		s.values.merge(other.values)
	}
	for _, theirs := range other.fields {
		ours := s.byKey[theirs.key]
		if ours == nil {
			ours = s.add(theirs.key)
		}
		ours.present += theirs.present
		ours.merge(&theirs.shape)
	}
	if other.element != nil {
		if s.element == nil {
			s.element = new(shape)
		}
		s.element.merge(other.element)
		s.addSlots(other.slots)
	}
}

// compact makes maps of the objects that are maps, and returns the number of fields left.
func (s *shape) compact(root bool) (fields int) {
	if s.isMap(root) || s.hasUnfitKeys() {
		s.becomeMap()
	}
	for _, f := range s.fields {
		fields += 1 + f.compact(false)
	}
	for _, inner := range [...]*shape{s.values, s.element} {
		if inner != nil {
			fields += inner.compact(false)
		}
	}
	return fields
}

// hasUnfitKeys reports whether a key is too long for a name, or two, such as wait and wait_,
// would name the same field.
func (s *shape) hasUnfitKeys() bool {
	taken := make(map[string]bool, len(s.fields))
	for _, f := range s.fields {
		if len(f.key) <= longestName {
			taken[fieldName(f.key)] = true
		}
	}
	return len(taken) < len(s.fields)
}
