package report

import "github.com/kryoscope/kryoscope/codec/experiment"

// Summary says how an experiment was understood.
type Summary struct {
	// Reading has every detected choice filled in.
	Reading experiment.Reading `json:"reading"`
	// Read says the same in words: "tab-separated, no header, 4 fields, 250 rows".
	Read string `json:"read"`
	// Notes tell of whatever was skipped or assumed in reading.
	Notes []string `json:"notes,omitempty"`
	// Misfit is set where the names in the records are not just those of the fields.
	Misfit bool `json:"misfit,omitempty"`
	// Records is 0 where there are only types.
	Records int64 `json:"records"`
	// Partial is set when only some of the records were read: the first, or a Table's from all through it.
	Partial bool `json:"partial,omitempty"`
	// Table is set for files that state their own columns, and so need no reading options.
	Table bool `json:"table,omitempty"`

	// Types is the inferred Scala declaration if Inferred, and otherwise the user's text.
	Types    string `json:"types"`
	Inferred bool   `json:"inferred"`
	// Language is "scala", "java" or "sql".
	Language string `json:"language"`
	Root     string `json:"root"`
	// Roots lists the declared classes that could be the root.
	Roots []string `json:"roots"`
	// Rivals lists the likeliest roots, where none was chosen and the guess is a toss-up.
	Rivals []string `json:"rivals,omitempty"`
	Fields []Field  `json:"fields"`
	// Columns lists all that a DataFrame could select, dropped ones too. It is nil for any other job.
	Columns []Selectable `json:"columns,omitempty"`

	Job Job `json:"job"`
	// Codecs lists the IDs in use, in the order of their rows.
	Codecs []string `json:"codecs"`
}

// Field is a field of one of the user's classes.
type Field struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	// Shareable is false for a primitive, which is no object.
	Shareable bool `json:"shareable"`
	Shared    bool `json:"shared"`
	LeftOut   bool `json:"left_out,omitempty"`
}

// Codec describes a codec that the user can choose.
type Codec struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	About string `json:"about"`
	// Caches reports whether Spark can cache with it; the others are there for comparison.
	Caches bool `json:"caches"`
	// Serializer marks the values of spark.serializer, and Registers the one that takes the user's classes.
	Serializer bool `json:"serializer,omitempty"`
	Registers  bool `json:"registers,omitempty"`
	// Family is the same for codecs that differ only in their registrations.
	Family string `json:"family"`
	// Untyped marks bytes that describe themselves, and Batched those that hold many records together.
	Untyped bool `json:"untyped,omitempty"`
	Batched bool `json:"batched,omitempty"`
}

// Registrations lists every class that the records make Kryo write, or without records, that the
// types can.
type Registrations struct {
	// Classes has the user's registrations first, in ID order, then the others by first use.
	Classes []Class `json:"classes"`
	// FromTypes says that there are no records, so that no class has a saving.
	FromTypes bool `json:"from_types,omitempty"`
	// Lacks names the classes that the job can meet, in these records or others, and that the user's
	// own list leaves out.
	Lacks []string `json:"lacks,omitempty"`
	// Error is set where Kryo cannot write these records at all.
	Error string `json:"error,omitempty"`
}

// Class is a class that Kryo meets, or one that the user registered.
type Class struct {
	// Name is as Class.getName gives it; Short is for people, such as Item[] or Map$Map3.
	Name  string `json:"name"`
	Short string `json:"short"`
	// Field is the ID of the field that first brings it in. It is empty for the root, and for a
	// class that is registered but Unused.
	Field  string `json:"field"`
	Unused bool   `json:"unused,omitempty"`
	// Hidden marks a class that no declaration of the user's names.
	Hidden bool `json:"hidden"`
	// BySpark marks a class that Spark registers itself, and Registered one in the user's list.
	BySpark    bool `json:"by_spark"`
	Registered bool `json:"registered"`
	// ID is Kryo's, or -1 for a class that is written by name.
	ID int `json:"id"`
	// Saves is the bytes that registering it saves, or would save, on these records.
	Saves int64 `json:"saves"`
	// FailsFirst marks the missing class that spark.kryo.registrationRequired would stop at.
	FailsFirst bool `json:"fails_first,omitempty"`
}
