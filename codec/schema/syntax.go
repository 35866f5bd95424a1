package schema

import (
	"slices"
	"strconv"
	"strings"
)

// form is the sort of a declaration.
type form uint8

const (
	classForm form = iota
	enumForm
	traitForm // or a Java interface
	objectForm
	aliasForm
)

// decl is a declaration as written, before any name in it is resolved.
type decl struct {
	// class has all that the declaration says by itself: no superclass, and no fields yet.
	class Class
	form  form
	// qualified is the name in source, with its package.
	qualified string
	// scope is where the names of parents and of an alias's target are looked up.
	scope       *scope
	modifiers   modifiers
	params      []*typeParam
	parents     []*typeExpr
	members     []*member
	constructor []parameter // of a Scala class
	passed      []tokens    // the arguments of a Scala class's first parent
	target      *typeExpr   // of an alias
	// signatures has the declared types of a Scala body's vals, and of its defs without parameters.
	signatures map[string]*typeExpr
	// enumeration is the object whose type Value this stands for.
	enumeration *decl
	// companion is set if it changes the names of private fields.
	companion *decl

	abstract, sealed bool
	// extendsClass says that the first parent of a Java class is its superclass.
	extendsClass bool
	// local marks a class inside a method.
	local bool
	// ownEquality is the line of a hashCode or equals that Kryoscope cannot run, or 0.
	ownEquality int
	// refusal says why the declaration is not modelled. It matters only if the root reaches it.
	refusal fault
	notes   []string
}

func (d *decl) name() string { return strings.Join(d.class.Path, ".") }

// refuse takes a predicate on the declaration, such as "has a custom writeObject".
func (d *decl) refuse(line int, predicate string) {
	e := errorAt(line, "%s %s, which is not modelled", d.name(), predicate)
	if first := d.refusal.err; first == nil {
		d.refusal.err = e
	} else if len(first.Others) < shownCauses {
		first.Others = append(first.Others, e)
	}
}

const innerClass = "is an inner class, and so holds the instance around it"

// noteMethod looks for the methods that change the bytes, or the order of a hash table.
func (d *decl) noteMethod(name token, params int) {
	switch {
	case name.text == "writeObject" && params == 1, name.text == "writeReplace" && params == 0:
		d.refuse(name.line, "has a custom "+name.text)
	case name.text == "hashCode" && params == 0, name.text == "equals" && params == 1:
		d.ownEquality = name.line
	}
}

func (d *decl) checkAnnotations(m modifiers) {
	if m.annotated("DefaultSerializer") {
		d.refuse(d.class.Line, "names a Kryo serializer of its own by @DefaultSerializer")
	}
}

// member is a field as written.
type member struct {
	field Field
	typ   *typeExpr // nil where Scala infers it
	scope *scope
	// value is the initializer, or a parameter's default.
	value tokens
	// idle marks a field that is never written and that the records do not fill.
	idle bool

	lazy, private, mutable bool
}

// typeParam is a type parameter as written.
type typeParam struct {
	name      string
	bounds    []*typeExpr // the upper ones
	modifiers modifiers
}

// typeExpr is a type as written.
type typeExpr struct {
	line int
	path []string
	args []*typeExpr
	// wildcard marks _ or ?. The rest then spells its upper bound.
	wildcard bool
	// opaque holds a type that is no name with arguments, such as a function.
	opaque tokens
}

// builtinExpr names a type regardless of imports.
func builtinExpr(line int, qualified string, args ...*typeExpr) *typeExpr {
	return &typeExpr{line: line, path: strings.Split(rootPackage+"."+qualified, "."), args: args}
}

func wildcardExpr(bound *typeExpr) *typeExpr {
	bound.wildcard = true
	return bound
}

func (e *typeExpr) simpleName() string {
	if len(e.path) == 0 {
		return ""
	}
	return e.path[len(e.path)-1]
}

// modifiers is what stands before a declaration: keywords, and annotations by simple name.
type modifiers struct {
	words       []string
	annotations map[string]tokens
}

func (m modifiers) has(word string) bool { return slices.Contains(m.words, word) }

func (m modifiers) annotated(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := m.annotations[name]
		return ok
	})
}

func (m *modifiers) add(word string) {
	if !m.has(word) {
		m.words = append(m.words, word)
	}
}

func (m *modifiers) annotate(name string, args tokens) {
	if m.annotations == nil {
		m.annotations = map[string]tokens{}
	}
	m.annotations[name] = args
}

// unit is all that a source declares.
type unit struct {
	fault
	decls []*decl
	// types and objects go by qualified name. Scala keeps the two apart, for companions.
	types, objects map[string]*decl
	// containers holds each package, object and class that something is declared in.
	containers map[string]bool
	bySimple   map[string][]*decl
	// enumerations has the type Value of each.
	enumerations []*decl
	// imports waits for every declaration to be known.
	imports []pendingImport
	// last is the outermost scope at the end of the source, where a root's names are looked up.
	last *scope
	// mentions has the offset of each bracket that may name an RDD's elements, and byKeys is rank's answer for Schema.ByKeys.
	mentions []int
	byKeys   bool
}

func newUnit() *unit {
	return &unit{
		last:  &scope{language: Scala},
		types: map[string]*decl{}, objects: map[string]*decl{},
		containers: map[string]bool{}, bySimple: map[string][]*decl{},
	}
}

func (u *unit) declare(in *scope, f form, name token) *decl {
	d := &decl{form: f, scope: in, qualified: join(in.prefix, name.text)}
	d.class = Class{
		Name: in.binary + in.language.jvmName(name.text), Package: in.pkg,
		Path: append(slices.Clip(in.path), name.text), Line: name.line, Language: in.language,
	}
	table := u.types
	if f == objectForm {
		table = u.objects
	}
	switch earlier := table[d.qualified]; {
	case !name.isName():
		u.fail(name.line, "a name is missing before %q", clip(name.text))
	case len(u.decls) >= MaxClasses:
		u.fail(name.line, "there are more than %d declarations; paste only the record's classes", MaxClasses)
	case len(d.qualified) > MaxName:
		u.fail(name.line, "the name %s is longer than %d bytes", clip(d.qualified), MaxName)
	case earlier != nil:
		earlier.refusal.fail(name.line, "%s is also declared on line %d; remove one of the two", d.name(), earlier.class.Line)
		return d
	}
	table[d.qualified], u.containers[d.qualified] = d, true
	u.decls = append(u.decls, d)
	if f != objectForm {
		u.bySimple[name.text] = append(u.bySimple[name.text], d)
	}
	return d
}

func (u *unit) newMember(name token, typ *typeExpr, in *scope) *member {
	if len(name.text) > MaxName {
		u.fail(name.line, "the name %s is longer than %d bytes", clip(name.text), MaxName)
	}
	return &member{field: Field{Name: name.text, JVMName: in.language.jvmName(name.text), Line: name.line}, typ: typ, scope: in}
}

// setUID reads a serialVersionUID. One that is computed changes no size, so it is only noted.
func (d *decl) setUID(value tokens) {
	if uid, ok := parseLong(value); ok {
		d.class.UID = &uid
		return
	}
	d.notes = append(d.notes, "The serialVersionUID of "+d.name()+" is not a plain number, so a stand-in is written. No uncompressed size changes.")
}

func parseLong(value tokens) (int64, bool) {
	for len(value) == 1 && value[0].is("(") {
		value = value[0].inner
	}
	sign := int64(1)
	if value.accept("-") {
		sign = -1
	}
	if len(value) != 1 || value[0].kind != literal {
		return 0, false
	}
	digits := strings.TrimRight(value[0].text, "lL")
	n, err := strconv.ParseUint(strings.ReplaceAll(digits, "_", ""), 0, 64)
	if digits == value[0].text { // an int such as 0xCAFEBABE is negative before it is widened
		return int64(int32(sign) * int32(n)), err == nil && n>>32 == 0
	}
	return sign * int64(n), err == nil
}

func join(prefix, name string) string {
	if prefix == "" {
		return name
	}
	return prefix + "." + name
}
