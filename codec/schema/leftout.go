package schema

import (
	"slices"
	"strings"
)

// leaveOut empties f if the user chose so, by its ID with or without type arguments, or by its name.
func (b *builder) leaveOut(f *Field) bool {
	if len(b.omitted) == 0 {
		return false
	}
	for _, name := range []string{f.ID(), f.declaredID(), f.Name} {
		if fields, ok := b.omitted[name]; ok && (name != f.Name || !f.Owner.Library) {
			b.omitted[name], f.LeftOut = append(fields, f), true
		}
	}
	if f.LeftOut {
		f.Type, f.Wrapper, f.Specialised, f.Default, f.spelled = &Type{Kind: Union, Name: "Null"}, nil, "", "", nil
	}
	return f.LeftOut
}

func (f *Field) declaredID() string { return strings.Join(f.Owner.Path, ".") + "." + f.Name }

func (b *builder) checkLeftOut() {
	for _, name := range b.LeftOut {
		fields := b.omitted[name]
		if len(fields) == 0 {
			b.fail(0, "cannot leave out %q: the root reaches no such field; name one as Class.field", clip(name))
		} else if i := slices.IndexFunc(fields, func(f *Field) bool { return f.declaredID() != fields[0].declaredID() }); i >= 0 {
			b.fail(0, "cannot leave out %q: it could be %s or %s; name one of them", clip(name), fields[0].ID(), fields[i].ID())
		}
	}
}
