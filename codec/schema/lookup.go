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
	u := b.unit
	if at.scope.library {
		u = prelude()
	}
	if at.language != at.scope.language {
		return u.search(key.name, e, at)
	}
	m, ok := b.meanings[key]
	if !ok {
		m.decl, m.names = u.search(key.name, e, at)
		b.meanings[key] = m
	}
	return m.decl, m.names
}

func (u *unit) search(written string, e *typeExpr, at site) (*decl, []string) {
	known := impliedName(written, at.language)
	if known != "" && at.language != at.scope.language && u.bySimple[written] == nil {
		return prelude().types[known], []string{known} // a root in the other language, which the source's imports do not touch
	}
	names := u.qualify(at.scope, e.path)
	name := names[0]
	switch object, singleton := strings.CutSuffix(name, ".type"); {
	case len(names) > 1:
		return nil, names
	case singleton:
		return u.objects[object], names
	case u.types[name] != nil:
		return u.types[name], names
	case e.path[0] == rootPackage || name != written && u.objects[name] == nil || prelude().types[name] != nil:
		return prelude().types[name], names
	case known != "":
		return prelude().types[known], []string{known}
	default:
		return u.guess(written, e.simpleName(), at.language)
	}
}

// guess finds a name that nothing brings into scope, as happens in a snippet without its imports.
func (u *unit) guess(name, simple string, language Language) (*decl, []string) {
	var found *decl
	var names []string
	declared := u.bySimple[simple]
	if simple == "Value" && name != simple {
		declared = slices.Concat(declared, u.enumerations)
	}
	for _, d := range declared {
		if strings.HasSuffix("."+d.qualified, "."+name) {
			if found, names = d, append(names, d.qualified); len(names) > 1 {
				return nil, names
			}
		}
	}
	if found != nil {
		return found, names
	}
	if strings.HasPrefix(name, "Hash") { // Java's, though Scala has them too
		language = Java
	}
	for _, prefix := range customary[language] {
		if isLibraryName(prefix + name) {
			names = append(names, prefix+name)
		}
	}
	switch {
	case len(names) == 1:
		return prelude().types[names[0]], names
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
		return fmt.Sprintf("the repeated parameter %s is not modelled", text)
	default:
		return fmt.Sprintf("the type %s is not modelled", text)
	}
}

func unknownCause(name string) string {
	if count, ok := strings.CutPrefix(name, "scala.Tuple"); ok {
		return fmt.Sprintf("a tuple has from 1 to %d members, and this one has %s", maxTuple, clip(count))
	}
	switch first, _, _ := strings.Cut(name, "."); {
	case name == sparkRow || name == "Row":
		return "a Row's columns are not in the source; paste the DataFrame's printSchema() as the types, and choose the root Row"
	case first == "java" || first == "scala" || strings.HasPrefix(name, "org.apache.spark.") || isLibraryName(name):
		return clip(name) + " is not modelled"
	default:
		return clip(name) + " is neither declared here nor a modelled type; add its source or its import"
	}
}
