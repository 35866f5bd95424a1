package sample

import (
	"slices"
	"strings"
)

// parameter is a type parameter.
type parameter struct {
	// typ is the argument, spelled as the parameter's name.
	typ   *typ
	bound string
	// specialised has the primitives that @specialized covers.
	specialised Feature
}

var descriptors = map[Feature]string{Boolean: "Z", Byte: "B", Short: "S", Char: "C", Int: "I", Long: "J", Float: "F", Double: "D"}

// as returns t under the name of a type parameter.
func (t *typ) as(variable string) *typ {
	named := *t
	named.variable = variable
	return &named
}

// fixed returns t as it is spelled where no type parameter is in scope.
func (t *typ) fixed() *typ {
	plain := t.as("")
	plain.args = mapped(t.args, (*typ).fixed)
	return plain
}

func (t *typ) hasVariable() bool {
	return t.variable != "" || slices.ContainsFunc(t.args, (*typ).hasVariable)
}

// parameterise makes a class generic, and draws the arguments of its first use.
func (g *generator) parameterise(c *class, s scope, specialise bool) {
	// A compiler sorts them by name in a specialised class's suffix.
	names := pick(g, []string{"T"}, []string{"T"}, []string{"K", "V"}, []string{"V", "K"})
	for _, name := range names {
		p, arg := &parameter{}, g.typeIn(s.inside(Object))
		if primitives := each(Primitives & g.allowed); specialise && len(primitives) > 0 {
			if !g.oneIn(4) {
				arg = &typ{kind: pick(g, primitives...)}
			}
			p.specialised = pick(g, when(len(names) == 1, Primitives), Int|Long|Double, arg.kind&Primitives, arg.kind&Primitives|Int)
		}
		if g.java {
			g.box([]*typ{arg})
		}
		if !specialise && !arg.hasVariable() && g.oneIn(3) {
			p.bound = g.bound(arg, name)
		}
		p.typ = arg.as(name)
		c.parameters, c.args = append(c.parameters, p), append(c.args, arg)
	}
}

// bound returns an upper bound that the argument meets, or "".
func (g *generator) bound(arg *typ, name string) string {
	brackets := "[" + name + "]"
	if g.java {
		brackets = "<" + name + ">"
	}
	switch {
	case arg.isRaw():
		return "AnyVal"
	case arg.kind == String:
		return pick(g, "CharSequence", "java.io.Serializable", "Comparable"+brackets)
	case arg.kind.Any(Byte | Short | Int | Long | Float | Double | BigNumbers):
		return "Number"
	case arg.kind.Any(union|Object) && arg.class != nil && len(arg.args) == 0 && arg.class.role != library && !arg.isWrapper():
		return arg.class.path(".")
	default:
		return when(!g.java && !arg.isWrapper() && arg.name != "Any", "AnyRef")
	}
}

// reuse returns a type of a class that was declared before, perhaps with other arguments.
func (g *generator) reuse(c *class, s scope) *typ {
	bounded := slices.ContainsFunc(c.parameters, func(p *parameter) bool { return p.bound != "" })
	if len(c.parameters) == 0 || bounded || c.isParent || c.passesParameters() {
		return c.typ()
	}
	args := mapped(c.parameters, func(*parameter) *typ { return g.typeIn(s.inside(Object)) })
	if g.java {
		g.box(args)
	}
	return &typ{kind: Object, class: c.instance(args), args: args}
}

// instance returns the same declaration with other type arguments.
func (c *class) instance(args []*typ) *class {
	other := *c
	other.args, other.types = args, map[*field]*typ{}
	var substitute func(t *typ) *typ
	substitute = func(t *typ) *typ {
		if t.variable != "" {
			return args[slices.IndexFunc(c.parameters, func(p *parameter) bool { return p.typ.variable == t.variable })].fixed()
		}
		if !t.hasVariable() {
			return t
		}
		changed := t.as("")
		if changed.args = mapped(t.args, substitute); t.class != nil && t.class.name == c.name && c.role != library {
			changed.class = &other
		} else if t.class != nil {
			changed.class = t.class.instance(changed.args)
		}
		return changed
	}
	for _, f := range c.fields {
		other.types[f] = substitute(f.typ)
	}
	return &other
}

// passesParameters reports whether c is generic just as its parent is.
func (c *class) passesParameters() bool {
	return len(c.parameters) > 0 && c.super != nil && len(c.super.parameters) > 0
}

func (c *class) isSpecialised() bool {
	return slices.ContainsFunc(c.parameters, func(p *parameter) bool { return p.specialised != 0 })
}

func (c *class) isPartlySpecialised() bool {
	return c != nil && c.isSpecialised() && slices.ContainsFunc(c.parameters, func(p *parameter) bool { return p.specialised == 0 })
}

// specialisedSuffix ends the name of the subclass that the compiler picks for c's arguments, if any.
func (c *class) specialisedSuffix() string {
	var letters []string
	for i, p := range c.parameters {
		if arg := c.args[i]; p.specialised != 0 && (!arg.isRaw() || !p.specialised.Any(arg.kind)) {
			return ""
		} else if p.specialised != 0 {
			letters = append(letters, descriptors[arg.kind])
		}
	}
	if len(letters) > 1 && c.parameters[0].typ.variable > c.parameters[1].typ.variable {
		slices.Reverse(letters)
	}
	return when(len(letters) > 0, "$mc"+strings.Join(letters, "")+"$sp")
}
