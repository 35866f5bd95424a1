package schema

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// Parse reads Scala or Java source, the output of printSchema(), a DDL string, or a StructType or
// its JSON, and tells them apart by itself. Root names a class or spells a type, such as
// "(Long, String)", and is guessed if empty; a root of the library's types needs no source.
//
// What is not modelled is refused only if the root reaches it. The error is an *Error.
func Parse(source, root string) (*Schema, error) { return ParseWith(source, Choices{Root: root}) }

// Choices is what a user can say about a source.
type Choices struct {
	Root string
	// Keys has the names of the records' columns or keys, by which to guess the root.
	Keys []string
	// ByTypes has ParseWith guess the root from the declared fields alone, whatever the keys, the code and
	// the subclasses say.
	ByTypes bool
	// LeftOut names fields by their IDs, or by their own names, to measure without.
	LeftOut []string
}

// ParseWith is Parse with more choices than the root.
func ParseWith(source string, c Choices) (*Schema, error) {
	c.Root = strings.TrimSpace(c.Root)
	s, err := parse(source, c)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func parse(source string, c Choices) (*Schema, *Error) {
	root := c.Root
	if len(source)+len(root) > MaxSource {
		return nil, errorAt(0, "the types are longer than %d MiB; paste only the record's classes", MaxSource>>20)
	}
	// Every step keeps each byte's offset, which Retype depends on.
	typed, source := source, plainLines(source)
	// Whatever reads as DDL is DDL, though a column be named class, or hold a tree's branch.
	if columns, err := parseDDL(source, typed); err == nil {
		return fromColumns(columns, ddlNotation, c)
	}
	if strings.ContainsRune(source, 0) || plain.IsUTF16(source) {
		return nil, errorAt(0, "the types are not UTF-8 text; save the source file as UTF-8")
	}
	if isTree(source) {
		columns, err := parseTree(source)
		if err != nil {
			return nil, err
		}
		return fromColumns(columns, treeNotation, c)
	}
	if parts := splitFiles(source); len(parts) > 1 {
		return parseCode(source, parts, c)
	}
	if columns, n, err := parseStructType(source); err != nil {
		return nil, err
	} else if columns != nil {
		return fromColumns(columns, n, c)
	}
	code, fromShell := stripPrompts(source)
	language := detect(code)
	if columns, err := parseDDL(code, typed); err == nil {
		return fromColumns(columns, ddlNotation, c)
	} else if language == SQL {
		return nil, err
	}
	s, err := parseCode(code, []part{{extent: extent{0, len(code)}, line: 1, language: language}}, c)
	if err == nil && fromShell && len(s.Classes) > 0 {
		s.Notes = append(s.Notes, "A class typed into a shell gets a longer, generated name. These sizes are for the class as a job would compile it.")
	}
	return s, err
}

// plainLines ends each line with \n alone, and keeps every offset.
func plainLines(source string) string {
	return strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", " \n"), "\r", "\n")
}

func parseCode(code string, parts []part, c Choices) (*Schema, *Error) {
	u := readParts(code, parts)
	if u.err != nil {
		return nil, u.err
	}
	ranked := u.rank(code, parts, c)
	if c.Root == "" && len(ranked) > 0 {
		c.Root = ranked[0].root()
	}
	b := newBuilder(u, c)
	b.schema.Roots = rootNames(ranked)
	return b.build()
}

// readParts leaves a root's names to be looked up in the first part that is more than comments.
func readParts(code string, parts []part) *unit {
	u := newUnit()
	var first *scope
	for _, p := range parts {
		ts, err := tokenizeFrom(code[:p.end], p.start, p.line, p.language)
		switch u.err = cmp.Or(err, checkEncoding(ts)); {
		case u.err != nil:
		case p.language == Java:
			u.parseJava(ts)
		default:
			u.parseScala(ts)
		}
		if u.err != nil {
			return u
		}
		if first == nil && len(ts) > 0 {
			first = u.last
		}
	}
	u.last = cmp.Or(first, u.last)
	u.resolveImports()
	return u
}

// checkEncoding lets comments and strings be in any encoding, since they hold no data.
func checkEncoding(all tokens) *Error {
	var f fault
	all.walk(func(ts tokens) {
		if t := ts[0]; t.kind != literal && !utf8.ValidString(t.text) {
			f.fail(t.line, "this line is not UTF-8 text; save the source file as UTF-8")
		}
	})
	return f.err
}
