package job

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Census finds the classes that some records make Kryo write.
type Census struct {
	settings conf.Settings
	// kryo is nil where Kryo refuses the types, for the reason in err.
	kryo *kryo.Census
	err  error
	// codecs lasts as long as the census, as long as the records and their types do.
	codecs compiler
}

// NewCensus starts a census.
func NewCensus(s *schema.Schema, settings conf.Settings) *Census {
	c := &Census{settings: censusSettings(settings)}
	c.kryo, c.err = kryo.NewCensus(wire.Spec{Schema: s, Conf: c.settings})
	return c
}

func censusSettings(s conf.Settings) conf.Settings {
	return conf.Settings{Spark: s.Spark, KryoUnsafe: s.KryoUnsafe, ReferenceTracking: s.ReferenceTracking, RegistrationRequired: s.RegistrationRequired}
}

// Serves reports whether the census holds under other settings too.
func (c *Census) Serves(s conf.Settings) bool { return c.settings == censusSettings(s) }

// Add counts a batch.
func (c *Census) Add(b *record.Batch) {
	if c.err == nil {
		c.kryo.Add(b)
	}
}

// counted returns the size of all the records as one uncompressed block, where the census tells it.
func (w Work) counted(f wire.Format) (size int64, known bool) {
	if f.Registration == wire.NoRegistry || w.Census.err != nil || !w.Census.Serves(w.Settings) {
		return 0, false
	}
	if f.Registration == wire.Unregistered {
		return w.Census.kryo.Size(nil)
	}
	return w.Census.kryo.Size(w.Registered())
}

// NeedsCensus reports whether the registrations can depend on records not yet read. They do not
// where every record has the same classes, but for boxes and strings, which Spark registers.
func (j Job) NeedsCensus(root *schema.Type) bool {
	registers := func(f wire.Format) bool { return f.Registration == wire.Registered }
	if j.Experiment.Register != nil || !registers(j.Serializer) && !slices.ContainsFunc(j.Codecs, registers) {
		return false
	}
	varies := func(t *schema.Type) bool { return !t.Kind.IsPrimitive() && t.Kind != schema.String }
	switch root.Kind {
	case schema.Object:
		return slices.ContainsFunc(root.Class.Fields, func(f *schema.Field) bool { return varies(f.Type) })
	case schema.Tuple:
		return slices.ContainsFunc(root.Args, varies)
	default:
		return varies(root)
	}
}

// Registered returns the user's classes in ID order, or else all that the records need. Without
// records, those are all that the types allow.
func (w Work) Registered() []string {
	switch {
	case w.Experiment.Register != nil || w.Census.err != nil:
		return w.Experiment.Register
	case w.Data.Records == 0:
		return w.completed(nil)
	default:
		return w.Census.kryo.Needed()
	}
}

// Unregistered lists the classes that the records need and a serializer would write by name.
func (w Work) Unregistered(f wire.Format) []string {
	switch {
	case w.Census.err != nil || f.Registration == wire.NoRegistry:
		return nil
	case f.Registration == wire.Unregistered:
		return w.Census.kryo.Missing(nil)
	default:
		return w.Census.kryo.Missing(w.Registered())
	}
}

// missing names all at once the classes that spark.kryo.registrationRequired would stop a
// serializer at, one run after another.
func (w Work) missing(f wire.Format) error {
	classes := w.Unregistered(f)
	switch {
	case !w.Settings.RegistrationRequired || classes == nil:
		return nil
	case f.Registration == wire.Unregistered:
		return fmt.Errorf("%s is on, and this codec registers no class, so Spark throws \"Class is not registered\" for %s; use %s, or turn that setting off",
			conf.RegistrationRequired, classes[0], Registering.ID)
	default:
		return kryo.MissingError(classes)
	}
}

// Classes lists every class that the records make Kryo write.
func (w Work) Classes() (list report.Registrations) {
	err := w.Census.err
	if err == nil {
		err = w.Census.kryo.Err()
	}
	if err != nil {
		return report.Registrations{Error: err.Error()}
	}
	list.FromTypes, list.Lacks = w.Data.Records == 0, w.Lacks()
	if list.FromTypes {
		list.Classes = w.foreseenClasses(list.Lacks)
		return list
	}
	for _, class := range w.Census.kryo.Classes(w.Registered()) {
		list.Classes = append(list.Classes, report.Class(class))
	}
	return list
}

// Lacks lists the classes that the job can meet and the user's own list leaves out.
func (w Work) Lacks() []string {
	given := w.Experiment.Register
	if given == nil {
		return nil
	}
	listed := setOf(given)
	return slices.DeleteFunc(w.completed(given), func(name string) bool { return listed[name] })
}

// RegistersItself reports whether Spark does so with this class of a library.
func (w Work) RegistersItself(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	isLibrary := first == "java" || first == "scala" || first == "org"
	return isLibrary && w.Census.err == nil && w.Census.kryo.Classes([]string{name})[0].BySpark
}

// Completed returns the work with every class registered that its job can meet, where these
// records are only a sample. They come last, so the IDs of the others hold. A list that leaves out
// a class of these very records is meant so, and stays.
func (w Work) Completed() Work {
	if w.DataFrame || w.Data.Records == 0 || w.Unregistered(Registering) == nil {
		w.Experiment.Register = w.completed(w.Registered())
	}
	return w
}

// completed returns a list with all else that the job can meet after it.
func (w Work) completed(list []string) []string {
	register := append([]string{}, list...)
	if w.DataFrame {
		register = w.withoutRowClasses(w.Experiment.Register)
	} else {
		register = append(register, kryo.Foreseen(w.Data.Schema(), w.Settings.Spark, register)...)
	}
	if w.Experiment.Register = register; w.API.SQL {
		register = append(register, w.batchClasses(register)...)
	}
	return register
}

// batchRegistrations returns the classes that are registered while a Dataset is serialized.
func (w Work) batchRegistrations() []string {
	switch {
	case w.Experiment.Register == nil:
		return w.Completed().Registered()
	case w.DataFrame:
		return w.withoutRowClasses(w.Experiment.Register)
	default:
		return w.Experiment.Register
	}
}

// withoutRowClasses leaves out the classes that only stand for a DataFrame's rows here.
func (w Work) withoutRowClasses(names []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool {
		element := elementOf(name)
		return slices.ContainsFunc(w.Data.Schema().Classes, func(c *schema.Class) bool { return c.Name == element })
	})
}

// batchClasses lists what a Dataset's batches need besides these registrations.
func (w Work) batchClasses(register []string) []string {
	specimen, err := columnar.Specimen(w.Spec())
	if err != nil {
		return nil // The types are no Dataset's, which its own form says.
	}
	return kryo.BatchClasses(w.Settings, register, specimen)
}
