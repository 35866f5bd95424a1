package export

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// topLevelNames returns the names that the user's declarations put into a package.
func topLevelNames(s *schema.Schema, pkg string) map[string]bool {
	names := map[string]bool{}
	for _, c := range s.Classes {
		if c.Package == pkg && c.Flavor != schema.Row {
			names[c.Path[0]] = true
		}
	}
	return names
}

// qualify writes out in full each library class in our own code that a class of the user's would
// hide, such as Thread or Field, and drops its import.
func qualify(code string, language schema.Language, hiding map[string]bool) string {
	var out strings.Builder
	imported := map[string]string{}
	for line := range strings.Lines(code) {
		if full, ok := strings.CutPrefix(strings.TrimRight(line, ";\n"), "import "); ok {
			if simple := full[strings.LastIndex(full, ".")+1:]; hiding[simple] {
				imported[simple] = full
				continue
			}
		}
		out.WriteString(replaceNames(line, func(name string) string {
			switch {
			case !hiding[name] || name[0] < 'A' || name[0] > 'Z':
				return name
			case imported[name] != "":
				return imported[name]
			}
			return impliedPackage(name, language) + name
		}))
	}
	return out.String()
}

// replaceNames replaces each name in a line that is in no comment or string, and follows no dot.
func replaceNames(line string, replace func(string) string) string {
	var out strings.Builder
	quoted := false
	for at := 0; at < len(line); {
		size := strings.IndexFunc(line[at:]+" ", func(r rune) bool { return !isAlphanumeric(r) })
		switch word := line[at : at+max(size, 1)]; {
		case !quoted && strings.HasPrefix(line[at:], "//"):
			return out.String() + line[at:]
		case size > 0 && !quoted && !strings.HasSuffix(line[:at], "."):
			out.WriteString(replace(word))
		default:
			quoted = quoted != (word == `"`)
			out.WriteString(word)
		}
		at += max(size, 1)
	}
	return out.String()
}

var scalaImplied = strings.Fields(`Any AnyRef Array BigDecimal BigInt Boolean Byte Char Double Enumeration Float IndexedSeq Int Iterable Iterator List
	Long Nil None Option Ordering Seq Short Some Tuple1 Unit Vector`)

func impliedPackage(name string, language schema.Language) string {
	switch {
	case language == schema.Java:
	case name == "Map" || name == "Set":
		return "scala.Predef."
	case slices.Contains(scalaImplied, name):
		return "scala."
	}
	return "java.lang."
}
