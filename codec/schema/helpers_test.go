package schema

import (
	"fmt"
	"strings"
	"testing"
)

func mustParse(t testing.TB, source, root string) *Schema {
	t.Helper()
	s, err := Parse(source, root)
	if err != nil {
		t.Fatalf("%v\nin %s", err, source)
	}
	return s
}

// summary spells each class as its class file would name it and its own fields.
func summary(s *Schema) string {
	var classes []string
	for _, c := range s.Classes {
		parts := append([]string{}, c.Constants...)
		for _, f := range c.OwnFields() {
			text := f.JVMName + ": " + f.Type.String()
			if f.Transient {
				text = "transient " + text
			}
			parts = append(parts, text)
		}
		classes = append(classes, fmt.Sprintf("%s(%s)", c.Name, strings.Join(parts, ", ")))
	}
	return strings.Join(classes, " ")
}

// reading is a source and the summary that it must give.
type reading struct{ name, source, want string }

func checkReadings(t *testing.T, language Language, readings []reading) {
	t.Helper()
	for _, r := range readings {
		t.Run(r.name, func(t *testing.T) {
			for _, source := range []string{r.source, "\ufeff" + strings.ReplaceAll(r.source, "\n", "\r\n")} {
				s := mustParse(t, source, "")
				if got := summary(s); got != r.want || s.Language != language {
					t.Fatalf("read as %s\n got %s\nwant %s", s.Language, got, r.want)
				}
			}
		})
	}
}

// detail spells a type with its variants, and with a Runtime that is not the usual one.
func detail(t *Type) string {
	return t.spell(func(t *Type) string {
		name := (&Type{Kind: t.Kind, Name: t.Name, Class: t.Class, Boxed: t.Boxed}).String()
		if t.Kind == Union && t.Class != nil {
			var variants []string
			for _, variant := range t.Args {
				variants = append(variants, variant.String())
			}
			return name + "{" + strings.Join(variants, "|") + "}"
		}
		if usual := modelled[qualifiedName(t.Name)].Runtime; usual != "" && usual != t.Runtime {
			return name + "~" + t.Runtime[strings.LastIndexByte(t.Runtime, '.')+1:]
		}
		return name
	})
}

// fieldDetails spells all that a class's fields say, inherited ones too.
func fieldDetails(c *Class) string {
	var fields []string
	for _, f := range c.Fields {
		text := f.Name
		add := func(holds bool, more string) {
			if holds {
				text += more
			}
		}
		add(f.JVMName != f.Name, "/"+f.JVMName)
		add(true, f.Specialised+": "+detail(f.Type))
		add(f.Erasure != "", " as "+f.Erasure)
		add(f.Literal, " = "+f.Default)
		add(f.InBody && !f.Literal && f.Default != "", " = {"+f.Default+"}")
		if f.Wrapper != nil {
			text += " in " + f.Wrapper.Title()
		}
		if f.Same != nil {
			text += " is " + f.Same.Name
		}
		if f.Flags != nil {
			text += fmt.Sprintf(" lazy %s.%d", f.Flags.Name, f.Flag)
		}
		fields = append(fields, text)
	}
	return strings.Join(fields, ", ")
}
