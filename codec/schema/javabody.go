package schema

import (
	"slices"
	"strings"
	"unicode"
)

// javaBody reads the members of one Java class.
type javaBody struct {
	javaParser
	*decl
	in *scope

	constructors int
	getters      []getter
	// setters names the properties that have a public one.
	setters []string
	// built has the values that constructors give to fields by new.
	built map[string]tokens
	// required is set by a field that Lombok's generated constructor must take.
	required bool
}

// getter is a public method that makes a bean property.
type getter struct {
	property string
	// field is the name that the method returns, or "" if it does more than that.
	field string
	// result is nil for a getter that Lombok generates.
	result  *typeExpr
	spelled extent
}

func (b *javaBody) read(ts tokens) {
	for len(ts) > 0 && b.err == nil {
		m := javaModifiers(&ts)
		switch {
		case ts.accept(";", "{"):
		case startsJavaType(ts):
			b.typeDeclaration(&ts, b.in, m, b.decl)
		case len(ts) > 0:
			b.member(&ts, m)
		}
	}
	for _, m := range b.members {
		if value := b.built[m.field.Name]; value != nil && m.value == nil {
			m.value, m.mutable = value, true // another constructor may differ
		}
	}
	b.applyLombok()
	b.bindGetters()
}

func (b *javaBody) member(ts *tokens, m modifiers) {
	if ts.at(0).is("<") {
		skipAngles(ts)
	}
	from := *ts
	typ, text := spelledJavaType(ts)
	switch next := ts.at(0); {
	case next.is("(", "{") && typ.simpleName() == b.class.SimpleName():
		b.constructors++
		b.class.NoArgConstructor = b.class.NoArgConstructor || next.is("(") && len(next.inner) == 0 && !m.has("private")
	case next.isName() && ts.at(1).is("("):
		b.method(ts, m, typ, text.extent())
		return
	case next.isName() && typ.path != nil || typ.opaque != nil:
		b.fields(ts, m, typ, text.extent())
		return
	case next.is("."): // an ellipsis, where an article left out the getters
		for ts.accept(".") {
			continue
		}
		return
	default:
		b.refusal.fail(from.at(0).line, "expected a field or method of %s, and found %q", b.name(), clip(from[:min(len(from), 3)].String()))
	}
	ts.before(";", "{")
	b.noteBuilt(ts.next().inner)
}

func (b *javaBody) noteBuilt(constructor tokens) {
	for ; len(constructor) > 0; constructor.next() {
		statement := constructor.before(";")
		if statement.accept("this") {
			statement.accept(".")
		}
		if statement.at(1).is("=") && statement.at(2).is("new") {
			b.built[statement[0].text] = statement[2:]
		}
	}
}

func (b *javaBody) method(ts *tokens, m modifiers, result *typeExpr, spelled extent) {
	name, params := ts.next(), ts.next().inner.split()
	ts.before(";", "{")
	body := ts.next()
	if m.has("static") || !body.is("{") {
		return
	}
	b.noteMethod(name, len(params))
	if property, ok := strings.CutPrefix(name.text, "set"); ok && property != "" && len(params) == 1 && m.has("public") && result.simpleName() == "void" {
		b.setters = append(b.setters, decapitalize(property))
	}
	property, ok := strings.CutPrefix(name.text, "get")
	if !ok && result.simpleName() == "Boolean" && result.path[0] == rootPackage {
		property, ok = strings.CutPrefix(name.text, "is")
	}
	if ok && property != "" && len(params) == 0 && m.has("public") && result.simpleName() != "void" {
		b.getters = append(b.getters, getter{decapitalize(property), returnedName(body.inner), result, spelled})
	}
}

func returnedName(body tokens) string {
	if !body.accept("return") {
		return ""
	}
	if body.accept("this") {
		body.accept(".")
	}
	if len(body) != 2 || !body[0].isName() {
		return ""
	}
	return body[0].text
}

// decapitalize follows java.beans.Introspector, which leaves URL as it is.
func decapitalize(name string) string {
	runes := []rune(name)
	if len(runes) < 2 || !unicode.IsUpper(runes[0]) || !unicode.IsUpper(runes[1]) {
		runes[0] = unicode.ToLower(runes[0])
	}
	return string(runes)
}

func (b *javaBody) fields(ts *tokens, m modifiers, typ *typeExpr, spelled extent) {
	line, first := typ.line, true
	for more := true; more; more = ts.accept(",") {
		name := ts.next()
		if !name.isName() {
			b.refusal.fail(line, "expected the name of a field of %s, and found %q", b.name(), clip(name.text))
			return
		}
		f := b.newMember(name, dimensions(ts, typ), b.in)
		var value tokens
		if ts.accept("=") {
			value = initializer(ts)
		}
		if f.field.notation = javaNotation; first && f.typ == typ && !ts.at(0).is(",") {
			f.field.spelled = []extent{spelled}
		}
		if line, first = name.line, false; m.has("static") || b.form == traitForm {
			b.staticField(name, m, value)
		} else {
			b.instanceField(f, m, value)
		}
	}
	if !ts.accept(";") {
		b.refusal.fail(line, "a semicolon is missing after this field of %s", b.name())
	}
}

// initializer consumes an expression. A comma ends it, but for one between type arguments.
func initializer(ts *tokens) tokens {
	from := *ts
	for len(*ts) > 0 && !ts.at(0).is(",", ";") {
		switch t := ts.next(); {
		case t.is("new", "instanceof"):
			if ts.path(); ts.at(0).is("<") {
				skipAngles(ts)
			}
		case t.is(".") && ts.at(0).is("<"):
			skipAngles(ts)
		}
	}
	return from[:len(from)-len(*ts)]
}

func (b *javaBody) staticField(name token, m modifiers, value tokens) {
	switch {
	case !m.has("final") || b.form != classForm:
	case name.text == "serialVersionUID":
		b.setUID(value)
	case name.text == "serialPersistentFields":
		b.refuse(name.line, "chooses its fields by serialPersistentFields")
	}
}

func (b *javaBody) instanceField(f *member, m modifiers, value tokens) {
	f.field.Transient, f.field.Default, f.idle = m.has("transient"), defaultText(value), b.form == enumForm
	f.value, f.mutable = value, !m.has("final")
	b.members = append(b.members, f)
	b.required = b.required || value == nil && (m.has("final") || m.annotated("NonNull"))
	if m.annotated("Bind", "BindCollection", "BindMap") {
		b.refuse(f.field.Line, "binds a Kryo serializer to "+f.field.Name)
	}
	if b.generates(m, "Getter", "Data", "Value") {
		b.getters = append(b.getters, getter{property: lombokProperty(f), field: f.field.Name})
	}
	if b.generates(m, "Setter", "Data") && !m.has("final") {
		b.setters = append(b.setters, lombokProperty(f))
	}
}

// generates reports whether Lombok gives a field a public accessor, by the annotation of that name
// or by one of the class's that implies it.
func (b *javaBody) generates(field modifiers, accessor string, implying ...string) bool {
	if access, own := field.annotations[accessor]; own {
		return access == nil || strings.Contains(access.String(), "PUBLIC")
	}
	return b.modifiers.annotated(append(implying, accessor)...)
}

// lombokProperty names the property of a generated getter. That of boolean isOpen is isOpen().
func lombokProperty(f *member) string {
	runes := []rune(f.field.Name)
	isFlag := f.typ.simpleName() == "Boolean" && f.typ.path[0] == rootPackage
	if isFlag && len(runes) > 2 && string(runes[:2]) == "is" && !unicode.IsLower(runes[2]) {
		runes = runes[2:]
	}
	runes[0] = unicode.ToUpper(runes[0])
	return decapitalize(string(runes))
}

func (b *javaBody) applyLombok() {
	m := b.modifiers
	if m.annotated("Data", "Value", "EqualsAndHashCode") {
		b.ownEquality = b.class.Line
	}
	takesArguments := len(b.members) > 0 && (b.class.Flavor == JavaRecord || m.annotated("AllArgsConstructor", "Value", "Builder", "SuperBuilder")) ||
		b.required && m.annotated("Data", "RequiredArgsConstructor")
	if access, ok := m.annotations["NoArgsConstructor"]; ok {
		b.class.NoArgConstructor = !strings.Contains(access.String(), "PRIVATE")
	} else if b.constructors == 0 {
		b.class.NoArgConstructor = !takesArguments
	}
}

func (b *javaBody) bindGetters() {
	fields := map[string]*member{}
	for _, f := range b.members {
		fields[f.field.Name] = f
	}
	bound := map[string]bool{}
	for _, g := range b.getters {
		switch f := fields[g.field]; {
		case bound[g.property]:
		case f != nil && f.field.Property == "" && (g.result == nil || sameColumn(g.result, f.typ)):
			f.field.HasSetter = slices.Contains(b.setters, g.property)
			if f.field.Property = g.property; g.result != nil && f.field.spelled != nil {
				f.field.spelled = append(f.field.spelled, g.spelled)
			}
		default:
			b.class.Computed = append(b.class.Computed, g.property)
		}
		bound[g.property] = true
	}
}

var plainNames = strings.NewReplacer("Integer", "Int", "ArrayList", "List", "Hash", "")

// sameColumn reports whether a getter's type is its field's, but for boxing or a collection's class.
func sameColumn(result, field *typeExpr) bool {
	return plainNames.Replace(result.simpleName()) == plainNames.Replace(field.simpleName()) &&
		slices.EqualFunc(result.args, field.args, sameColumn)
}
