package schema

import (
	"slices"
	"strings"
	"unicode"
)

// The parsers skip what declares nothing, so they would skip a declaration with a misspelt keyword
// too. This file finds the statements that neither language could hold.

var (
	// declaringWords start a declaration, or stand before the word that does.
	declaringWords = map[Language][]string{
		Scala: append(strings.Fields("package import class object trait case val var def type"), scalaModifierWords...),
		Java:  strings.Fields("package import class interface enum record public protected private static final abstract transient"),
	}
	// otherKeywords may start a line, and have a name after them.
	otherKeywords = strings.Fields(`extends with implements permits throws new return throw if else for while do try catch
		finally yield match then assert enum given export extension derives end open opaque inline infix transparent module`)
)

// checkSpelling looks at the start of each statement in a file or a body.
func (f *fault) checkSpelling(all tokens, language Language) {
	skipModifiers := scalaModifiers
	if language == Java {
		skipModifiers = javaModifiers
	}
	// Only Scala 3's indented syntax has a case outside braces that declares no class.
	indented := false
	for ts := all; len(ts) > 0 && f.err == nil; {
		m := skipModifiers(&ts)
		for _, meant := range []string{"transient", "SerialVersionUID"} {
			for name := range m.annotations {
				if language == Scala && name != "Transient" && resembles(name, meant) {
					f.fail(ts.at(0).line, "@%s is no annotation of Scala's; write @%s", name, meant)
				}
			}
		}
		switch first, second := ts.at(0), ts.at(1); {
		case first.kind != word || second.kind != word || second.startsLine || first.is(otherKeywords...):
		case first.is("case") && language == Scala && !indented && !second.is("class", "object"):
			f.fail(first.line, "found %q where case needs class or object after it; correct the word", clip(second.text))
		case !first.is(declaringWords[language]...) && isMisspelt(ts, language):
			f.fail(first.line, "%q starts no declaration; %s", clip(first.text), remedyFor(first.text, declaringWords[language]))
		}
		for len(ts) > 0 {
			t := ts.next()
			if indented = indented || t.is("enum", "match", "catch"); t.is(";", "{") || ts.at(0).startsLine {
				break
			}
		}
	}
}

// isMisspelt judges a statement that starts with two words, of which the first is no keyword. Scala
// could hold it as an infix call, such as rdd foreach println, and Java as a type and a name.
func isMisspelt(ts tokens, language Language) bool {
	first, second, third := ts[0], ts[1], ts.at(2)
	meant := nearest(first.text, declaringWords[language])
	switch capital := startsUpper(first.text); {
	case second.is("class", "object", "trait", "interface") && (third.isName() || third.kind == end) && !third.startsLine && (meant != "" || !capital):
		return language == Scala || second.is("class", "interface")
	case capital && (meant == "" || language == Java && !third.is(".", "{", "extends", "implements") && (meant != "record" || !third.is("(") || !startsUpper(second.text))):
		return false // prose, or a variable of a type such as Record
	case language == Java:
		return meant != "" || third.is(".", "{", "extends", "implements") || second.is("public", "static", "final", "abstract")
	case second.is(otherKeywords...):
		return false
	}
	endsName := third.kind == end || third.startsLine || third.is(";", "{")
	return meant == "package" && endsName || startsUpper(second.text) || second.is(declaringWords[Scala]...) || third.is(".", ":", "=")
}

// checkClauseEnd refuses a word that goes on where a class's header or a package's name has ended.
func (f *fault) checkClauseEnd(next token, language Language, what string) {
	if next.kind == word && !next.startsLine && !next.is(declaringWords[language]...) && !next.is("derives", "permits") {
		f.fail(next.line, "%q cannot follow %s; %s", clip(next.text), what, remedyFor(next.text, otherKeywords[:3]))
	}
}

// packageName consumes the name after the keyword package.
func (f *fault) packageName(ts *tokens, line int, language Language) []string {
	from := *ts
	path := ts.path()
	last, next := from.at(len(from)-len(*ts)-1), ts.at(0)
	if path == nil || last.is("case", "class", "import", "public") || next.kind != end && !next.startsLine && next.kind != word && !next.is(";", "{", ":", "@") {
		f.fail(line, "the package needs a name of words with dots between them, such as com.shop")
	}
	f.checkClauseEnd(next, language, "the package's name")
	return path
}

func remedyFor(word string, keywords []string) string {
	if meant := nearest(word, keywords); meant != "" {
		return "write " + meant + ", if that is what you mean"
	}
	return "correct it, or remove it"
}

func nearest(word string, keywords []string) string {
	if i := slices.IndexFunc(keywords, func(keyword string) bool { return resembles(word, keyword) }); i >= 0 {
		return keywords[i]
	}
	return ""
}

// resembles reports whether word is keyword with a slip: other capitals, or one place in which a
// letter is added, lost, changed or swapped with the next. In a long keyword that may be two letters.
func resembles(word, keyword string) bool {
	a, b := strings.ToLower(word), strings.ToLower(keyword)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return word != keyword && (swapped || max(len(a), len(b)) <= 1+len(keyword)/7)
}

func startsUpper(name string) bool { return span(name, unicode.IsUpper) > 0 }
