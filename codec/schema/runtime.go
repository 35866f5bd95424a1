package schema

import "strings"

// setRuntime gives a collection the class that its field's initializer builds.
func (b *builder) setRuntime(t *Type, m *member, at site) {
	if t.Kind < Seq || at.language == Scala && !m.field.InBody {
		return
	}
	value := m.value
	created := value.accept("new")
	path := value.path()
	if at.language == Java && value.at(0).is("<") {
		skipAngles(&value)
	}
	if value.accept("["); !created && len(path) > 1 && path[len(path)-1] == "empty" {
		path = path[:len(path)-1]
	}
	args := value.at(0).inner
	value.accept("(")
	anonymous := created && value.accept("{")
	if path == nil || len(value) > 0 || !created && (at.language == Java || !startsUpper(path[len(path)-1])) {
		return
	}
	r := b.resolve(&typeExpr{path: path}, at)
	made := modelled[r.name]
	if !created && !strings.HasPrefix(r.name, "scala.") {
		return // a constant, or a method's result
	}
	// Arguments may be an ordering, or ask for the order of access.
	ordered := created && (made.IsSorted() && len(args) > 0 || len(args.split()) > 2) ||
		m.mutable && made.IsSorted() && !hasPlainOrder(t.Args[0], made.IsJava())
	name := clip(strings.Join(path, "."))
	switch fits := made.Kind == t.Kind || made.Kind == Set && t.Kind == Seq; {
	case fits && !anonymous && !ordered:
		t.Kind, t.Runtime = made.Kind, made.Runtime
	case m.mutable:
		b.remarks[t] = append(b.remarks[t], "The "+at.subject+" starts as a "+name+" that is not modelled. The results hold where your code sets it to a plain "+t.Runtime+".")
	default:
		b.causes[t] = errorAt(at.line, "%s: it holds a %s of a class or an order that is not modelled", at.subject, name)
	}
}
