package schema

import (
	"maps"
	"slices"
	"strings"
)

// inheritance is what a class gets from its parents, but for their fields.
type inheritance struct {
	// ancestors has every declared parent, each after its own parents. Those from mixed on are the
	// traits that the superclass lacks, whose fields are therefore this class's own.
	ancestors []ancestor
	mixed     int
	has       map[*decl]bool
	// equality is the line of a hashCode or equals that Kryoscope cannot run, or 0.
	equality int
	// unknown names an interface that is not declared here, and may extend Serializable.
	unknown string
	// generated is set for a class whose fields are not the user's concern.
	generated bool
}

type ancestor struct {
	*decl
	at site
}

// refuse is decl.refuse, for one list of type arguments.
func (in *instance) refuse(line int, predicate string) {
	in.causes = append(in.causes, errorAt(line, "%s %s, which is not modelled", in.name(), predicate))
}

// complete gives c its parents and fields.
func (b *builder) complete(c *Class, depth int) {
	in := b.instances[c]
	if in.started {
		return
	}
	if in.started = true; len(in.parents) > 0 {
		in.has = map[*decl]bool{}
	}
	b.inherit(c, in, ancestor{in.decl, in.at}, depth)
	for _, a := range append(slices.Clip(in.ancestors), ancestor{decl: in.decl}) {
		c.tag(a.decl)
	}
	if in.unknown != "" && !c.Serializable && !c.Abstract {
		in.notes = append(in.notes, in.name()+" is taken not to be Serializable. If "+in.unknown+" makes it so, paste that interface too.")
	}
	switch {
	case in.generated, c.Flavor == Trait:
	case c.Flavor == Enumeration:
		in.enumerate(c)
	default:
		b.specialise(c, in)
		b.addFields(c, in)
	}
	in.whole = true
}

// inherit takes in a declaration, which is c's own or a trait of it, and its parents.
func (b *builder) inherit(c *Class, in *instance, from ancestor, depth int) {
	if depth > MaxNesting {
		in.causes = append(in.causes, errorAt(c.Line, "%s has more than %d levels of parents, or inherits from itself", in.name(), MaxNesting))
		return
	}
	for i, e := range from.parents {
		switch r := b.resolve(e, from.at); {
		case b.err != nil:
			return
		case r.decl == nil || r.decl.form != traitForm && r.decl.form != classForm:
			in.libraryParent(c, from.decl, r, i == 0 && from.extendsClass)
		case in.has[r.decl]:
		case r.decl.form == classForm:
			b.extend(c, in, r, depth+1)
		default:
			b.reach(r.decl)
			in.has[r.decl] = true
			r.at.depth = 0
			trait := ancestor{r.decl, b.inside(r.decl, r.args, r.at)}
			b.inherit(c, in, trait, depth+1)
			in.ancestors = append(in.ancestors, trait)
		}
	}
	in.equality = max(in.equality, from.ownEquality)
	if first := from.refusal.err; first != nil && !in.generated {
		in.causes = append(append(in.causes, first), first.Others...)
	}
}

func (b *builder) extend(c *Class, in *instance, r referent, depth int) {
	super := b.instantiate(r.decl, b.arguments(r.decl, r.args, r.at))
	if super == nil {
		in.causes = append(in.causes, errorAt(r.line, "%s", growthCause(r.decl)))
		return
	}
	b.complete(super, depth)
	above := b.instances[super]
	if !above.whole || len(above.ancestors) > MaxNesting*MaxNesting {
		in.causes = append(in.causes, errorAt(c.Line, "%s has more than %d levels of parents, or inherits from itself", in.name(), MaxNesting))
		return
	}
	if super.Specialised != "" {
		in.refuse(r.line, "extends a specialised class")
	}
	b.count(len(above.ancestors), r.at)
	if c.Serializable = c.Serializable || super.Serializable; c.Flavor != Trait {
		c.Super = super
	}
	in.ancestors = append(slices.Clip(above.ancestors), ancestor{above.decl, above.at})
	in.mixed, in.has = len(in.ancestors), map[*decl]bool{above.decl: true}
	maps.Copy(in.has, above.has)
	in.equality, in.unknown = max(in.equality, above.equality), max(in.unknown, above.unknown)
}

// plainParents lists the library's parents that bring no field and do not change the bytes.
var plainParents = set(`Object AnyRef Any AnyVal Product Equals Cloneable Comparable Ordered AutoCloseable Closeable Runnable
	Writable WritableComparable DefinedByConstructorParams Product1 Product2 Product3 Comparator Function0 Function1 Function2`)

// serializableParents lists those that bring no field, but extend Serializable.
var serializableParents = set(`Serializable Row Ordering PartialOrdering Equiv`)

// generators has, by the simple name of a parent, the tool whose classes extend it.
var generators = map[string]string{
	"SpecificRecordBase": "Avro", "SpecificRecord": "Avro", "SpecificFixed": "Avro",
	"GeneratedMessage": "Protobuf", "GeneratedMessageV3": "Protobuf", "GeneratedMessageLite": "Protobuf",
	"TBase": "Thrift", "TUnion": "Thrift", "ThriftStruct": "Thrift",
}

// libraryParent takes in a parent of d that no source declares.
func (in *instance) libraryParent(c *Class, d *decl, r referent, isClass bool) {
	name := clip(strings.Join(r.path, ".") + r.opaque.String())
	simple := r.name[strings.LastIndexByte(r.name, '.')+1:] // an import may have renamed it
	kind := modelled[r.name].Kind
	switch {
	case in.generated:
	case generators[simple] != "":
		in.causes, in.generated = nil, true
		in.refuse(r.line, "is generated by "+generators[simple])
	case strings.HasPrefix(r.name, "org.apache.spark.api.java.function."), serializableParents[simple]:
		if c.Serializable = true; simple == "Row" {
			in.equality = r.line
		}
	case plainParents[simple], simple == "Enumeration" && c.Flavor == Enumeration:
	case r.path == nil && slices.ContainsFunc(r.opaque.at(0).inner, func(t token) bool { return t.is("=>") }):
	case simple == "Externalizable" || simple == "KryoSerializable":
		in.refuse(r.line, "is "+simple+" and writes its own bytes")
	case kind.IsSequence() && simple != "Iterable" || kind.IsMap():
		in.refuse(r.line, "extends "+name+", and so is a collection of its own")
	case d.class.Language == Java && !isClass:
		in.unknown = name
	default:
		in.causes = append(in.causes, errorAt(r.line, "%s extends %s, which is not declared here and may have fields; add its source", d.name(), name))
	}
}
