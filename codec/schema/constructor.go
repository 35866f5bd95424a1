package schema

import (
	"cmp"
	"maps"
	"slices"
)

// layout is how a Scala class's constructor fills its fields, inherited ones too.
type layout struct {
	// given has the argument for each parameter of the superclass.
	given map[string]tokens
	// A parameter in aliases is only passed on to an inherited val or var, so the compiler reads that
	// and makes no second field.
	aliases map[string]*member
	// index has the place of each member's field, and sources the parameter that fills each field, or "".
	index   map[*member]int
	sources []string
	idle    []idle
	// visible and byName are nil until they are asked for.
	visible map[string]*member
	byName  map[string]parameter
	super   *instance
}

// arrange matches the arguments of the superclass with its parameters.
func (b *builder) arrange(in, super *instance) {
	in.layout = layout{index: make(map[*member]int, len(in.members)), super: super}
	if super != nil {
		maps.Copy(in.index, super.index)
		b.pass(in, super)
	}
}

// inheritable returns the vals and vars that a subclass sees.
func (in *instance) inheritable() map[string]*member {
	if in.visible == nil {
		if in.visible = map[string]*member{}; in.super != nil {
			maps.Copy(in.visible, in.super.inheritable())
		}
		for _, m := range in.ownMembers() {
			if !m.private {
				in.visible[m.field.Name] = m.member
			}
		}
	}
	return in.visible
}

func (b *builder) pass(in, super *instance) {
	if len(in.passed) > len(super.constructor) { // to another constructor
		return
	}
	in.given, in.aliases = map[string]tokens{}, map[string]*member{}
	inOrder := true
	for i, arg := range in.passed {
		name := super.constructor[i].field.Name
		if arg.at(0).isName() && arg.at(1).is("=", "=-") {
			inOrder, name, arg = inOrder && name == arg[0].text, arg[0].text, assigned(arg[1:])
		}
		in.given[name] = arg
	}
	for _, target := range super.constructor {
		name := target.field.Name
		if in.given[name] == nil && target.value == nil { // to another constructor
			clear(in.given)
			clear(in.aliases)
			return
		}
		param, isParam := in.parameterIn(in.given[name])
		kept := super.aliases[name]
		if kept == nil {
			kept = target.member
		}
		if in.given[name] == nil {
			in.given[name] = target.value
		}
		if !isParam || !inOrder || param.mutable || kept.mutable || super.inheritable()[kept.field.Name] != kept {
			continue
		}
		switch from, to := b.resolve(param.typ, in.at), b.resolve(target.typ, super.at); {
		case converts(from, to):
		case modelled[to.name].Kind == Union && modelled[from.name].Kind != Union && !isJSONScalar(modelled[from.name].Kind):
			in.refuse(param.field.Line, "keeps "+param.field.Name+" in an inherited field of the type "+to.simpleName())
		default:
			in.aliases[param.field.Name] = kept
		}
	}
}

// parameterIn returns the parameter that is all of an expression.
func (in *instance) parameterIn(value tokens) (parameter, bool) {
	if len(value) != 1 || !value[0].isName() {
		return parameter{}, false
	}
	if in.byName == nil {
		in.byName = map[string]parameter{}
		for _, param := range in.constructor {
			in.byName[param.field.Name] = param
		}
	}
	param, ok := in.byName[value[0].text]
	return param, ok
}

// converts reports whether a primitive is widened, boxed or unboxed by a call on its way.
func converts(from, to referent) bool {
	x, y := modelled[from.name], modelled[to.name]
	return (x.IsRaw() || y.IsRaw()) && from.name != to.name && to.param == nil && y.Kind != Union
}

// isJSONScalar reports whether a value of kind k keeps its class when it is read as an Any.
func isJSONScalar(k Kind) bool { return k == Boolean || k == Int || k == String }

// passValues works out what the constructor puts in each field, and gives each a name of its own.
func (in *instance) passValues(c *Class) {
	change := func(i int) *Field {
		if c.Super != nil && i < len(c.Super.Fields) && c.Fields[i] == c.Super.Fields[i] {
			twin := *c.Fields[i]
			c.Fields[i] = &twin
		}
		return c.Fields[i]
	}
	in.sources = make([]string, len(c.Fields))
	for m, i := range in.index {
		if param, ok := in.parameterIn(m.value); ok && m.field.InBody && !m.lazy && c.Fields[i].Owner == c {
			in.sources[i] = param.field.Name
		}
	}
	if super := in.super; super != nil {
		for i, source := range super.sources {
			value := in.given[source]
			if param, ok := in.parameterIn(value); ok {
				in.sources[i] = param.field.Name
			} else if _, kind := literalOf(value); len(value) > 0 && (kind != 0 || c.Flavor == Module || value[0].is("null")) {
				change(i).initialize(value)
			}
		}
	}
	holders := make(map[string]int, len(in.constructor)) // of each parameter
	for _, param := range in.constructor {
		m := param.member
		if i, ok := in.index[m]; ok && !m.field.InBody {
			in.sources[i] = m.field.Name
		}
		if alias := in.aliases[m.field.Name]; alias != nil {
			m = alias
		}
		if i, ok := in.index[m]; ok {
			if holders[param.field.Name] = i; c.Flavor == CaseClass && !param.extra {
				f := change(i)
				f.Name, f.Default = param.field.Name, param.field.Default
				c.Parameters = append(c.Parameters, f)
			}
		}
	}
	for i, f := range c.Fields {
		if holder, held := holders[in.sources[i]]; held && holder != i {
			if same := c.Fields[holder]; identical(f.Type, same.Type) || f.Name == same.Name && holder > i {
				change(i).Same = same
			}
		}
	}
	for _, i := range hide(c, change) {
		if super := in.super; super != nil && i < len(super.sources) && !c.Fields[i].Literal && in.given[super.sources[i]] != nil {
			c.Fields[i].initialize(in.given[super.sources[i]])
		}
	}
	c.relink(change)
}

func identical(x, y *Type) bool { return x.spell(identity) == y.spell(identity) }

// hide renames each field that has the name of a parameter or of a later field, but not its value.
func hide(c *Class, change func(int) *Field) (hidden []int) {
	holder := make(map[string]*Field, len(c.Fields))
	for _, f := range slices.Concat(c.Parameters, c.OwnFields()) {
		holder[f.Name] = cmp.Or(holder[f.Name], f)
	}
	for i, f := range slices.Backward(c.Fields) {
		if f.Synthetic || f.Same != nil && f.Same.Name == f.Name {
			continue
		}
		for holder[f.Name] != nil && holder[f.Name] != f {
			f, hidden = change(i), append(hidden, i)
			f.Name, f.InBody = "super."+f.Name, true
		}
		holder[f.Name] = f
	}
	return hidden
}

// relink points each Same at this class's copy of that field, which is known by its Type.
func (c *Class) relink(change func(int) *Field) {
	if !slices.ContainsFunc(c.Fields, func(f *Field) bool { return f.Same != nil }) {
		return
	}
	index := make(map[*Type]int, len(c.Fields))
	for i, f := range c.Fields {
		index[f.Type] = i
	}
	for i, f := range c.Fields {
		if f.Same != nil && f.Same != c.Fields[index[f.Same.Type]] {
			change(i).Same = c.Fields[index[f.Same.Type]]
		}
	}
}
