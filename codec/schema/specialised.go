package schema

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
)

// specialisations has the letters of the types and groups that @specialized takes. L is a reference.
var specialisations = map[string]string{
	"Boolean": "Z", "Byte": "B", "Short": "S", "Char": "C", "Int": "I", "Long": "J", "Float": "F", "Double": "D", "AnyRef": "L",
	"Primitives": "ZBSCIJFD", "Everything": "ZBSCIJFDL", "Bits32AndUp": "IJFD", "Integral": "BSCIJ", "AllNumeric": "BSCIJFD",
	"BestOfBreed": "IDZL",
}

// specialisedFor returns the letters of the types that a parameter of d is specialised for.
func (b *builder) specialisedFor(d *decl, param *typeParam) string {
	for name, args := range param.modifiers.annotations {
		if qualified := b.qualify(d.scope, []string{name})[0]; !strings.HasSuffix(qualified, "specialized") {
			continue
		}
		if len(args) == 0 {
			return specialisations["Primitives"]
		}
		letters := ""
		args.walk(func(ts tokens) {
			if !strings.Contains(letters, specialisations[ts[0].text]) {
				letters += specialisations[ts[0].text]
			}
		})
		return letters
	}
	return ""
}

// specialise finds the subclass that the compiler builds for c's type arguments. There is one only
// if every parameter with the annotation has an argument that it lists.
func (b *builder) specialise(c *Class, in *instance) {
	var chosen []*argument
	listed := true
	for _, param := range in.params {
		if letters := b.specialisedFor(in.decl, param); letters != "" {
			arg := in.at.args[param.name]
			chosen, listed = append(chosen, arg), listed && strings.Contains(letters, letter(arg.typ))
		}
	}
	// The compiler lets its own subclasses extend a final class.
	if c.Final = c.Final && chosen == nil; listed {
		c.Specialised = suffix(chosen)
	}
	switch {
	case strings.Contains(c.Specialised, "L"):
		in.refuse(c.Line, "is specialised for AnyRef")
	case chosen != nil && slices.ContainsFunc(in.ownMembers(), func(m placed) bool { return m.lazy || m.private }):
		// The compiler renames or repeats those, by what the methods do and by its version.
		in.refuse(c.Line, "is specialised and has a private or lazy field")
	}
}

func letter(t *Type) string {
	if t.IsRaw() {
		return descriptors[t.Kind : t.Kind+1]
	}
	return "L"
}

// suffix spells the arguments in the order of their parameters' names.
func suffix(args []*argument) string {
	if len(args) == 0 {
		return ""
	}
	order.Sort(args, func(x, y *argument) int { return strings.Compare(x.param.name, y.param.name) })
	letters := ""
	for _, arg := range slices.Compact(args) {
		letters += letter(arg.typ)
	}
	return "$mc" + letters + "$sp"
}

// specialisedIn lists the parameters of d that make a field's type differ in its subclass: those
// that stand alone, in an array, or where another class is specialised.
func (b *builder) specialisedIn(d *decl, r referent) (args []*argument) {
	if r.param != nil && b.specialisedFor(d, r.param.param) != "" {
		return []*argument{r.param}
	}
	for i, arg := range r.args {
		if r.cause == "" && (r.name == "scala.Array" || r.name == tupleName(1) || r.name == tupleName(2) ||
			r.decl != nil && i < len(r.decl.params) && b.specialisedFor(r.decl, r.decl.params[i]) != "") {
			args = append(args, b.specialisedIn(d, b.resolve(arg, r.at))...)
		}
	}
	return args
}
