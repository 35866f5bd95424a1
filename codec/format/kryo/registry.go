package kryo

import (
	_ "embed" // for Spark's registrations
	"slices"
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// Each file lists the classes that a major version of Spark registers, in the order of their IDs.
// The empty line is where the user's go. Before a name, >=3.4 or ==3.4 says which release lines have
// it. After it may come the layout of its objects, by which a misreading is followed through
// classes that no record has:
//
//	(ILT)  fields: a primitive's descriptor letter, L for a class and object, T for a String
//	*      a size, then that many of class and object
//	[      a length plus one, then that many of class and object
var (
	//go:embed registry/spark-4.1.txt
	spark41 string
	//go:embed registry/spark-3.5.txt
	spark35 string
)

// sparkRegistry is what Spark registers before the user's classes, and after them.
type sparkRegistry struct {
	early, late []string
	layouts     map[string]string
}

var sparkRegistries = func() map[conf.Version]func() *sparkRegistry {
	all := map[conf.Version]func() *sparkRegistry{}
	for _, version := range conf.Lines {
		all[version] = sync.OnceValue(func() *sparkRegistry { return parseRegistry(version) })
	}
	return all
}()

func parseRegistry(version conf.Version) *sparkRegistry {
	r, text := &sparkRegistry{layouts: map[string]string{}}, spark41
	if version.IsSpark3() {
		text = spark35
	}
	list := &r.early
	for line := range strings.Lines(text) {
		if line[0] == '>' || line[0] == '=' {
			mark, rest, _ := strings.Cut(line, " ")
			if first := conf.Version(mark[2:]); version < first || mark[0] == '=' && version != first {
				continue
			}
			line = rest
		}
		name, layout, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "" {
			list = &r.late
			continue
		}
		*list, r.layouts[name] = append(*list, name), layout
	}
	return r
}

// boxes names the primitive whose registration each box shares.
var boxes = map[string]string{
	"java.lang.Boolean": "boolean", "java.lang.Byte": "byte", "java.lang.Short": "short",
	"java.lang.Character": "char", "java.lang.Integer": "int", "java.lang.Long": "long",
	"java.lang.Float": "float", "java.lang.Double": "double", "java.lang.Void": "void",
}

func (r *sparkRegistry) has(name string) bool {
	_, registered := r.layouts[name]
	return registered || boxes[name] != ""
}

// registry is the IDs of one Kryo instance.
type registry struct {
	names []string
	ids   map[string]int
	// usersStart is the first of the user's IDs, and usersEnd the first after them.
	usersStart, usersEnd int
}

// with adds the user's classes. A class keeps the ID of its first registration, so a duplicate
// takes none, and one that Spark would have registered later moves forward.
func (r *sparkRegistry) with(register []string) registry {
	most := len(r.layouts) + len(register)
	all := registry{names: make([]string, 0, most), ids: make(map[string]int, most+len(boxes))}
	add := func(names []string) {
		for _, name := range names {
			if _, known := all.ids[name]; !known {
				all.ids[name], all.names = len(all.names), append(all.names, name)
			}
		}
	}
	add(r.early)
	for box, primitive := range boxes {
		all.ids[box] = all.ids[primitive]
	}
	all.usersStart = len(all.names)
	add(register)
	all.usersEnd = len(all.names)
	add(r.late)
	return all
}

// id returns a class's ID, or unregistered.
func (r registry) id(name string) int {
	if id, known := r.ids[name]; known {
		return id
	}
	return unregistered
}

// isUsers reports whether a class has its ID from the user's list.
func (r registry) isUsers(name string) bool {
	id := r.id(name)
	return id >= r.usersStart && id < r.usersEnd
}

// cleaned trims names and drops empty ones, as Spark reads spark.kryo.classesToRegister.
func cleaned(register []string) []string {
	names := make([]string, len(register))
	for i, name := range register {
		names[i] = strings.TrimSpace(name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// SparksClasses lists those that Spark registers, in ID order, with "" where the user's go.
func SparksClasses(version conf.Version) []string {
	r := sparkRegistries[version]()
	return slices.Concat(r.early, []string{""}, r.late)
}
