package neutral

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Scope hands out names that do not clash.
type Scope struct {
	// Separator stands before the number that tells two names apart.
	Separator string
	// Fold, if set, maps names that the language takes for one to the same key.
	Fold func(string) string

	next map[string]int // for each taken key, the number to try after it
}

func (s *Scope) key(name string) string {
	if s.Fold == nil {
		return name
	}
	return s.Fold(name)
}

// Claim returns name or, if that is taken, name with a number after it.
func (s *Scope) Claim(name string) string {
	if s.next == nil {
		s.next = map[string]int{}
	}
	wanted, free := s.key(name), name
	for s.next[s.key(free)] != 0 {
		free = name + s.Separator + strconv.Itoa(s.next[wanted])
		s.next[wanted]++
	}
	s.next[s.key(free)] = 2
	return free
}

// ClaimAll claims the spelling of each name. Names that need no change come first, so that a
// name that is already right is never displaced by one that had to be mended.
func (s *Scope) ClaimAll(names []string, spell func(string) string) []string {
	claimed, kept := make([]string, len(names)), make([]bool, len(names))
	for i, name := range names {
		if kept[i] = spell(name) == name && s.next[s.key(name)] == 0; kept[i] {
			claimed[i] = s.Claim(name)
		}
	}
	for i, name := range names {
		if !kept[i] {
			claimed[i] = s.Claim(spell(name))
		}
	}
	return claimed
}

// Words cuts a name into its runs of ASCII letters and digits, and at each hump of camel case.
// The first word starts with a letter: where it would not, fallback is put before it.
func Words(name, fallback string) []string {
	var words []string
	for _, run := range strings.FieldsFunc(name, func(r rune) bool { return !IsAlphanumeric(r) }) {
		start := 0
		for i := 1; i < len(run); i++ {
			endsAcronym := i+1 < len(run) && unicode.IsLower(rune(run[i+1]))
			if unicode.IsUpper(rune(run[i])) && (!unicode.IsUpper(rune(run[i-1])) || endsAcronym) {
				words, start = append(words, run[start:i]), i
			}
		}
		words = append(words, run[start:])
	}
	if len(words) == 0 || !unicode.IsLetter(rune(words[0][0])) {
		return append([]string{fallback}, words...)
	}
	return words
}

// TypeName spells name in ASCII upper camel case, which is no keyword of any schema language.
func TypeName(name string) string {
	words := Words(name, "Type")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// ClassName is the TypeName of a class, with its type arguments if it is generic, as in StampedInt.
func ClassName(c *schema.Class) string {
	name := c.SimpleName()
	for _, arg := range c.Args {
		name += " " + arg.String()
	}
	return TypeName(name)
}

// Name returns the TypeName of a variant or a union.
func (n *Node) Name() string {
	if c := n.Type.Class; c != nil {
		return ClassName(c)
	}
	name, _, _ := strings.Cut(n.Type.String(), "[")
	return TypeName(name[strings.LastIndexByte(name, '.')+1:])
}

// Package returns the package of the first class that the user declared, which the library's join.
func Package(s *schema.Schema) string {
	for _, c := range s.Classes {
		if !c.Library {
			return c.Package
		}
	}
	return ""
}

// IsAlphanumeric reports whether r is an ASCII letter or digit.
func IsAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// Identifier returns name if it is made of ASCII letters, digits and underscores and starts with
// no digit, and otherwise its Words joined by underscores.
func Identifier(name, fallback string) string {
	foreign := func(r rune) bool { return r != '_' && !IsAlphanumeric(r) }
	if name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, foreign) {
		return name
	}
	return strings.Join(Words(name, fallback), "_")
}

// Namespace spells a package's name as dotted identifiers.
func Namespace(pkg string) string {
	if pkg == "" {
		return ""
	}
	parts := strings.Split(pkg, ".")
	for i, part := range parts {
		parts[i] = Identifier(part, "pkg")
	}
	return strings.Join(parts, ".")
}
