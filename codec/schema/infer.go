package schema

import (
	"cmp"
	"slices"
	"strings"
)

// inference finds the types of the vals and vars of one class that declare none. It answers only
// where the compiler is certain to agree, and otherwise returns nil.
type inference struct {
	*builder
	instance *instance
	own      []placed
	// members and types are nil until a member declares no type.
	members map[string]placed
	types   map[*member]*typeExpr
}

func (n *inference) listMembers() {
	n.members, n.types = map[string]placed{}, map[*member]*typeExpr{}
	for _, param := range n.instance.constructor {
		n.members[param.field.Name] = placed{param.member, &n.instance.at}
	}
	for _, m := range slices.Backward(n.own) {
		n.members[m.field.Name] = m
	}
}

func (n *inference) typeOf(m placed, depth int) *typeExpr {
	e, seen := n.types[m.member]
	if m.typ != nil || seen {
		return cmp.Or(m.typ, e)
	}
	if n.members == nil {
		n.listMembers()
	}
	n.types[m.member] = nil
	at := *m.at
	at.scope, at.line, at.depth = m.scope, m.field.Line, 0
	x := expression{n, at, depth}
	e = x.infer(m.value)
	if own := x.kind(e); own.IsPrimitive() { // a number is widened to the type that it overrides
		for _, a := range n.instance.ancestors {
			if declared := n.rawKind(a.declares(m.field.Name), a.at); declared.IsPrimitive() {
				e = x.primitive(declared)
			}
		}
	}
	n.types[m.member] = e
	return e
}

func (d *decl) declares(name string) *typeExpr {
	for _, param := range d.constructor {
		if param.kept && param.field.Name == name {
			return param.typ
		}
	}
	return d.signatures[name]
}

type expression struct {
	*inference
	at    site
	depth int
}

// primitive also takes String.
func (x expression) primitive(k Kind) *typeExpr {
	switch {
	case k == String:
		return builtinExpr(x.at.line, "java.lang.String")
	case k.IsPrimitive():
		return builtinExpr(x.at.line, "scala."+scalaNames[k])
	default:
		return nil
	}
}

// kind returns 0 for a box, and for what is not the library's.
func (x expression) kind(e *typeExpr) Kind {
	if e == nil {
		return 0
	}
	r := x.resolve(e, x.at)
	if t := modelled[r.name]; r.decl == nil && !t.Boxed {
		return t.Kind
	}
	return 0
}

// precedence lists the operators that are understood, from the loosest.
var precedence = [][]string{{"||"}, {"|"}, {"^"}, {"&&"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"<<", ">>", ">>>"}, {"+", "-", "->"}, {"*", "/", "%"}}

func (x expression) infer(ts tokens) *typeExpr {
	if x.count(len(ts), x.at); x.depth > MaxNesting || x.err != nil || len(ts) == 0 {
		return nil
	}
	x.depth++
	if _, kind := literalOf(ts); kind != 0 {
		return x.primitive(kind)
	}
	if ts.accept("if") {
		ts.next()
		then := ts.before("else")
		ts.next()
		return x.common([]tokens{then, ts})
	}
	for i, t := range ts[1:] {
		if last := ts[i]; t.isName() && last.kind != symbol && !last.is("new") || t.kind == symbol && !t.is(".", "!") && !slices.ContainsFunc(precedence, func(ops []string) bool { return t.is(ops...) }) {
			return nil // an infix method, or an operator that is not understood
		}
	}
	for _, operators := range precedence {
		for i := len(ts) - 2; i > 0; i-- {
			if ts[i].is(operators...) && ts[i-1].kind != symbol {
				return x.binary(x.infer(ts[:i]), ts[i], x.infer(ts[i+1:]))
			}
		}
	}
	if ts.accept("-", "!") {
		operand := x.infer(ts)
		return x.binary(operand, token{kind: symbol, text: "&"}, operand)
	}
	return x.chain(ts)
}

func (x expression) binary(left *typeExpr, operator token, right *typeExpr) *typeExpr {
	l, r := x.kind(left), x.kind(right)
	switch {
	case operator.is("->") && left != nil && right != nil:
		return builtinExpr(x.at.line, tupleName(2), left, right)
	case operator.is("==", "!="), operator.is("<", ">", "<=", ">=", "&&", "||") && (l.IsPrimitive() || l == String || r.IsPrimitive()):
		return x.primitive(Boolean)
	case operator.is("+") && (l == String || l.IsPrimitive() && r == String):
		return x.primitive(String)
	case !l.IsPrimitive() || !r.IsPrimitive():
		return nil
	case l == Boolean:
		return left
	case operator.is("<<", ">>", ">>>"):
		return x.primitive(max(l, Int))
	default:
		return x.primitive(max(l, r, Int))
	}
}

// common returns the one type that all the expressions have.
func (x expression) common(all []tokens) (e *typeExpr) {
	for i, ts := range all {
		next := x.infer(ts)
		if next == nil || i > 0 && !sameExpr(e, next) && (x.kind(e) != x.kind(next) || x.kind(e) == 0 || !x.kind(e).IsScalar()) {
			return nil
		}
		e = next
	}
	return e
}

func sameExpr(x, y *typeExpr) bool {
	return slices.Equal(x.path, y.path) && slices.EqualFunc(x.args, y.args, sameExpr)
}

// results has the types of methods, by the sort of value that they are called on.
var results = []struct {
	// on is 0 for any value, and Seq for any collection.
	on, result Kind
	methods    string
}{
	{0, String, "toString mkString"}, {0, Int, "hashCode toInt"}, {0, Long, "toLong"}, {0, Double, "toDouble"}, {0, Float, "toFloat"},
	{0, Boolean, "isEmpty nonEmpty isDefined equals isInstanceOf toBoolean"},
	{String, String, "trim toLowerCase toUpperCase substring replace replaceAll capitalize stripMargin stripPrefix stripSuffix take drop reverse format"},
	{String, Int, "length size indexOf"}, {String, Boolean, "contains startsWith endsWith matches"},
	{Seq, Int, "length size count indexOf"}, {Seq, Boolean, "contains exists forall"},
}

// statics has the types of well-known calls.
var statics = map[string]string{
	"System.currentTimeMillis": "scala.Long", "System.nanoTime": "scala.Long", "UUID.randomUUID": "java.util.UUID",
	"math.sqrt": "scala.Double", "math.pow": "scala.Double", "math.log": "scala.Double", "math.exp": "scala.Double",
	"Math.sqrt": "scala.Double", "Math.pow": "scala.Double", "Math.log": "scala.Double", "Math.exp": "scala.Double",
}

// chain reads a value, and the methods that are called on it.
func (x expression) chain(ts tokens) *typeExpr {
	n := len(ts)
	for _, bracket := range []string{"(", "["} {
		if n > 1 && ts[n-1].is(bracket) {
			n--
		}
	}
	if method := ts[n-1].text; n > 2 && ts[n-2].is(".") && !ts[n-3].is("this") && (!ts[0].is("new") || slices.ContainsFunc(ts[:n], func(t token) bool { return t.kind == group })) {
		if name := statics[ts[n-3].text+"."+method]; name != "" {
			return builtinExpr(x.at.line, name)
		}
		on := x.kind(x.infer(ts[:n-2]))
		if on >= Array {
			on = Seq
		}
		for _, row := range results {
			if (row.on == 0 || row.on == on) && slices.Contains(strings.Fields(row.methods), method) {
				return x.primitive(row.result)
			}
		}
	}
	switch first := ts[0]; {
	case len(ts) == 1 && first.kind == literal && (strings.HasPrefix(first.text, `s"`) || strings.HasPrefix(first.text, `f"`)):
		return x.primitive(String)
	case len(ts) == 1 && first.is("(", "{"):
		return x.tuple(first.inner.split())
	case len(ts) == 3 && first.is("this"):
		ts = ts[2:]
	}
	if m, ok := x.members[ts[0].text]; ok && len(ts) == 1 && ts[0].isName() {
		if len(m.at.args) > 0 && m.at.scope != x.instance.scope {
			return nil // its type is in terms of a trait's parameters
		}
		return x.typeOf(m, x.depth)
	}
	return x.creation(ts)
}

func (x expression) tuple(parts []tokens) *typeExpr {
	var members []*typeExpr
	for _, part := range parts {
		if slices.ContainsFunc(part, func(t token) bool { return t.is(";") }) || len(firstLine(part)) < len(part) {
			return nil
		}
		members = append(members, x.infer(part))
	}
	switch {
	case len(members) == 0 || slices.Contains(members, nil):
		return nil
	case len(members) == 1:
		return members[0]
	default:
		return builtinExpr(x.at.line, tupleName(len(members)), members...)
	}
}

// creation reads new X(...), X(...), X.empty, X.fill(n)(...), Array.ofDim(n), or an enum's constant.
func (x expression) creation(ts tokens) *typeExpr {
	created := ts.accept("new")
	e := &typeExpr{line: x.at.line, path: ts.path()}
	if ts.at(0).is("[") {
		e.args = scalaTypes(ts.next())
	}
	if e.path == nil || slices.ContainsFunc(ts, func(t token) bool { return !t.is("(") }) {
		return nil
	}
	if created {
		return x.complete(e)
	}
	method := e.simpleName()
	if len(e.path) > 1 && len(ts) == 0 && method != "empty" {
		return x.constant(e.path[:len(e.path)-1], method)
	}
	if len(e.path) > 1 && (method == "empty" || method == "fill" || method == "ofDim") {
		e.path = e.path[:len(e.path)-1]
	} else if method = "apply"; len(ts) != 1 {
		return nil
	}
	r := x.resolve(&typeExpr{path: e.path}, x.at)
	kind := modelled[r.name].Kind
	switch {
	case r.decl != nil && method == "apply" && r.decl.class.Serializable && r.decl.modifiers.has("case"), kind == ScalaBigDecimal, kind == ScalaBigInt:
		return x.complete(e)
	case r.decl != nil || kind < Option || !strings.HasPrefix(r.name, "scala."), method != "empty" && len(ts) == 0:
		return nil
	case e.args == nil && method != "empty" && method != "ofDim":
		element := x.common(ts[len(ts)-1].inner.split())
		if element == nil {
			return nil
		}
		if e.args = []*typeExpr{element}; kind == Map {
			e.args = element.args
		}
	}
	if method == "fill" || method == "ofDim" {
		for range min(len(ts[0].inner.split()), MaxNesting) - 1 {
			e = &typeExpr{line: e.line, path: e.path, args: []*typeExpr{e}}
		}
	}
	return x.complete(e)
}

// complete returns nil for a generic type whose arguments the compiler would infer.
func (x expression) complete(e *typeExpr) *typeExpr {
	d, names := x.lookup(e, x.at)
	if len(e.args) == 0 && (d != nil && len(d.params) > 0 || d == nil && modelled[names[0]].Kind != 0 && arity(names[0]) > 0) {
		return nil
	}
	return e
}

func (x expression) constant(owner []string, name string) *typeExpr {
	if d, _ := x.lookup(&typeExpr{path: owner}, x.at); d != nil && slices.Contains(d.class.Constants, name) {
		return &typeExpr{line: x.at.line, path: owner}
	}
	value := &typeExpr{line: x.at.line, path: append(slices.Clip(owner), "Value")}
	if d, _ := x.lookup(value, x.at); d != nil && d.enumeration != nil &&
		slices.ContainsFunc(d.enumeration.members, func(m *member) bool { return m.field.Name == name }) {
		return value
	}
	return nil
}
