package schema

import (
	"fmt"
	"slices"
	"strings"
)

// meaning is a declaration, or else the qualified names that a name could have.
type meaning struct {
	decl  *decl
	names []string
}

type scopedName struct {
	scope *scope
	name  string
}

// lookup works out each name once in a scope, since that may try every import and declaration.
func (b *builder) lookup(e *typeExpr, at site) (*decl, []string) {
	key := scopedName{at.scope, strings.Join(e.path, ".")}
	if at.language != at.scope.language {
		return b.search(key.name, e, at)
	}
	m, ok := b.meanings[key]
	if !ok {
		m.decl, m.names = b.search(key.name, e, at)
		b.meanings[key] = m
	}
	return m.decl, m.names
}

func (b *builder) search(written string, e *typeExpr, at site) (*decl, []string) {
	known := impliedName(written, at.language)
	if known != "" && at.language != at.scope.language && b.bySimple[written] == nil {
		return nil, []string{known} // a root in the other language, which the source's imports do not touch
	}
	names := b.qualify(at.scope, e.path)
	name := names[0]
	if len(names) > 1 {
		return nil, names
	}
	if d := b.types[name]; d != nil {
		return d, nil
	}
	if e.path[0] == rootPackage || name != written && b.objects[name] == nil {
		return nil, names
	}
	if known != "" {
		return nil, []string{known}
	}
	return b.guess(written, e.simpleName())
}

// guess finds a name that nothing brings into scope, as happens in a snippet without its imports.
func (b *builder) guess(name, simple string) (*decl, []string) {
	var found *decl
	var names []string
	for _, d := range b.bySimple[simple] {
		if strings.HasSuffix("."+d.qualified, "."+name) {
			if found, names = d, append(names, d.qualified); len(names) > 1 {
				return nil, names
			}
		}
	}
	if found != nil {
		return found, nil
	}
	for _, pkg := range customary {
		if isLibraryName(pkg + "." + name) {
			names = append(names, pkg+"."+name)
		}
	}
	switch {
	case names != nil:
		return nil, names
	case modelled["scala."+name].Kind == Tuple:
		return nil, []string{"scala." + name}
	default:
		return nil, []string{name}
	}
}

func opaqueCause(ts tokens) string {
	text := clip(ts.String())
	switch {
	case len(ts) == 0:
		return "its type is missing"
	case slices.ContainsFunc(ts, func(t token) bool { return t.is(":") }):
		return fmt.Sprintf("%q is not a type; is a comma missing?", text)
	case ts[len(ts)-1].is("*"):
		return fmt.Sprintf("the repeated parameter %s is not modelled; declare it as a Seq", text)
	default:
		return fmt.Sprintf("the type %s is not modelled; declare the type that its values have", text)
	}
}

func (b *builder) unknownCause(name string, language Language) string {
	dot := strings.LastIndexByte(name, '.')
	if b.objects[name[:max(dot, 0)]] != nil && name[dot+1:] == "Value" || name == "Value" {
		return "a value of a Scala Enumeration is not modelled, since it holds its whole enumeration; declare it as a String"
	}
	if count, ok := strings.CutPrefix(name, "scala.Tuple"); ok {
		return fmt.Sprintf("a tuple has from 1 to %d members, and this one has %s", maxTuple, clip(count))
	}
	if nearest := substitute(name[dot+1:], language); nearest != "" {
		return fmt.Sprintf("%s is not modelled; declare it as %s", clip(name), nearest)
	}
	return clip(name) + " is neither declared here nor a modelled type; paste its declaration, or choose another type"
}
