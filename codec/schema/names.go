package schema

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

var scalaKeywords = set(`_ abstract case catch class def do else enum export extends false final finally for forSome given if
	implicit import lazy macro match new null object override package private protected return sealed super then this throw
	trait true try type val var while with yield`)

// Identifier spells a name in Scala source: as it is where it can be, and otherwise between
// backticks. Parse reads it back as the same name. Scala has no empty name, so "" becomes _empty.
func Identifier(name string) string {
	if name == "" {
		return "_empty"
	}
	plain := !scalaKeywords[name] && !strings.HasSuffix(name, "_") // id_: would be one word
	var escaped strings.Builder
	for i, r := range name {
		plain = plain && r <= 0xffff && (startsWord(r) || i > 0 && unicode.IsDigit(r))
		switch {
		case r == '\\':
			escaped.WriteString(`\\`)
		case r == '\n':
			escaped.WriteString(`\n`)
		case r == '\r':
			escaped.WriteString(`\r`)
		case r == '`' || r <= 0xffff && !unicode.IsPrint(r):
			fmt.Fprintf(&escaped, `\u%04x`, r)
		default:
			escaped.WriteRune(r)
		}
	}
	if plain {
		return name
	}
	return "`" + escaped.String() + "`"
}

var operatorNames = map[rune]string{
	'~': "$tilde", '=': "$eq", '<': "$less", '>': "$greater", '!': "$bang", '#': "$hash",
	'%': "$percent", '^': "$up", '&': "$amp", '|': "$bar", '*': "$times", '/': "$div",
	'+': "$plus", '-': "$minus", ':': "$colon", '\\': "$bslash", '?': "$qmark", '@': "$at",
}

// jvmName returns what a name in source is in the class file.
func (l Language) jvmName(name string) string {
	if l == Java {
		return name
	}
	return encodeName(name)
}

// encodeName returns the name that the Scala compiler puts in a class file.
func encodeName(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r > 0xffff || !continuesWord(r) }) {
		return name
	}
	var encoded strings.Builder
	for _, unit := range utf16.Encode([]rune(name)) {
		switch r := rune(unit); {
		case operatorNames[r] != "":
			encoded.WriteString(operatorNames[r])
		case isJavaIdentifierPart(r):
			encoded.WriteRune(r)
		default:
			fmt.Fprintf(&encoded, "$u%04X", r)
		}
	}
	return encoded.String()
}

func isJavaIdentifierPart(r rune) bool {
	ignorable := r <= 8 || r >= 0x0e && r <= 0x1b || r >= 0x7f && r <= 0x9f
	return continuesWord(r) || ignorable || unicode.In(r, unicode.Sc, unicode.Pc, unicode.Cf)
}

// LooseName is what a key and a field must have in common to match: third_party is thirdParty.
func LooseName(name string) string { return strings.Map(LooseRune, name) }

// LooseRune is a character's part in a LooseName, or -1 if it has none.
func LooseRune(r rune) rune {
	if unicode.IsSpace(r) || r == '_' || r == '-' || r == '#' {
		return -1
	}
	return unicode.ToLower(r)
}
