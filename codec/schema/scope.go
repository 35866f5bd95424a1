package schema

import (
	"slices"
	"strings"
)

// rootPackage starts a path that no import or declaration can shadow.
const rootPackage = "_root_"

// scope is a stretch of source in which names mean the same.
type scope struct {
	parent   *scope
	language Language
	// prefix qualifies what is declared here in source, and binary in class files.
	prefix, binary string
	pkg            string
	path           []string
	// instance is set where a class declared here would point to an enclosing instance.
	instance bool
	// library is set in the prelude, which the user's declarations do not touch.
	library bool

	named     map[string]string
	wildcards []wildcard
	// cost counts the scopes and wildcards that a lookup from here may try.
	cost int
}

type wildcard struct {
	prefix string
	hidden map[string]bool
}

// pendingImport has no name if it is a wildcard.
type pendingImport struct {
	in     *scope
	path   []string
	name   string
	hidden map[string]bool
}

func (s *scope) child() *scope {
	inner := *s
	inner.parent, inner.named, inner.wildcards = s, nil, nil
	inner.cost++
	return &inner
}

// body returns the scope inside d.
func (s *scope) body(d *decl) *scope {
	inner := s.child()
	inner.prefix, inner.binary, inner.path = d.qualified, d.class.Name+"$", d.class.Path
	return inner
}

func (u *unit) openPackage(in *scope, path []string, line int) *scope {
	inner := in.child()
	for _, part := range path {
		inner.prefix, inner.binary = join(inner.prefix, part), inner.binary+in.language.jvmName(part)+"."
		if len(inner.prefix) > MaxName {
			u.fail(line, "the package name is longer than %d bytes", MaxName)
			break
		}
		u.containers[inner.prefix] = true
	}
	inner.pkg = inner.prefix
	return inner
}

func (u *unit) addImport(line int, i pendingImport) {
	if i.name == "" {
		i.in.cost++
	}
	if i.in.cost > MaxImports {
		u.fail(line, "more than %d wildcard imports and runs of imports are in force; paste only the record's classes", MaxImports)
	}
	if len(i.path) > 0 {
		u.imports = append(u.imports, i)
	}
}

// resolveImports goes in source order, since a Scala import may start from an earlier one.
func (u *unit) resolveImports() {
	for _, i := range u.imports {
		qualified := strings.Join(i.path, ".")
		if i.in.language == Scala {
			written := qualified
			if qualified = u.qualify(i.in, i.path)[0]; qualified == written && impliedName(i.path[0], Scala) != "" && !u.containers[i.path[0]] {
				qualified = "scala." + written
			}
		}
		switch {
		case len(qualified) > MaxName:
		case i.name == "":
			i.in.wildcards = append(i.in.wildcards, wildcard{qualified, i.hidden})
		case i.in.named == nil:
			i.in.named = map[string]string{i.name: qualified}
		default:
			i.in.named[i.name] = qualified
		}
	}
}

// qualify returns the full name that path has in a scope: several if wildcards compete for it,
// and the path itself if nothing binds its first name.
func (u *unit) qualify(in *scope, path []string) []string {
	if path[0] == rootPackage {
		return []string{strings.Join(path[1:], ".")}
	}
	heads := u.bindings(in, path[0])
	for i, head := range heads {
		heads[i] = strings.Join(append([]string{head}, path[1:]...), ".")
	}
	return heads
}

func (u *unit) bindings(in *scope, name string) []string {
	for s := in; s != nil; s = s.parent {
		if local := join(s.prefix, name); u.containers[local] && (s.prefix != "" || s.pkg == in.pkg) {
			return []string{local}
		}
		if qualified, ok := s.named[name]; ok {
			return []string{qualified}
		}
		var found []string
		for _, w := range s.wildcards {
			if q := join(w.prefix, name); !w.hidden[name] && (u.containers[q] || isLibraryName(q)) && !slices.Contains(found, q) {
				found = append(found, q)
			}
		}
		if found != nil {
			return found
		}
	}
	return []string{name}
}
