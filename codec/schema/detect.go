package schema

import "strings"

// stripPrompts keeps what was typed into a Scala shell, on the same lines.
func stripPrompts(source string) (code string, found bool) {
	const prompt = "scala>"
	lines := strings.Split(source, "\n")
	pasting := false
	for i, line := range lines {
		line = strings.TrimLeftFunc(line, isBlank)
		if typed, ok := strings.CutPrefix(line, prompt); ok {
			found, pasting = true, strings.HasPrefix(strings.TrimSpace(typed), ":pa")
			lines[i] = blanks(len(lines[i])-len(typed)) + typed
		} else if typed, ok := strings.CutPrefix(line, "|"); ok && found && !pasting {
			lines[i] = blanks(len(lines[i])-len(typed)) + typed
		} else if found && isShellReply(line, pasting) {
			lines[i] = blanks(len(lines[i]))
		}
	}
	return strings.Join(lines, "\n"), found
}

func blanks(n int) string { return strings.Repeat(" ", n) }

func isShellReply(line string, pasting bool) bool {
	words := strings.Fields(line)
	switch {
	case len(words) < 2:
		return false
	case len(words) == 2 && (words[0] == "class" || words[0] == "object" || words[0] == "trait" || words[0] == "type"):
		return !pasting || words[0] == "class"
	default:
		return words[0] == "defined" || words[0] == "warning:" || strings.HasPrefix(words[0], "res") && strings.HasSuffix(words[0], ":")
	}
}

// detect goes by the first words that only one language has. Text that declares no class is
// taken for SQL.
func detect(code string) Language {
	l := newLexer(code, Java)
	a, b, c := l.next(), l.next(), l.next()
	if a.kind == end {
		return Scala
	}
	language := SQL
	for depth := 0; a.kind != end; a, b, c = b, c, l.next() {
		named := b.isName() && depth <= 1
		switch {
		case a.is("{"):
			depth++
		case a.is("}"):
			depth--
		case a.is("case") && (b.is("class", "object") || b.isName() && c.isName() && resembles(b.text, "class")), named && marksScala(a, c):
			return Scala
		case named && marksJava(a, b, c):
			return Java
		case named && (a.is("class", "import", "package") || a.is("@")) && language == SQL && !c.is(","):
			language = Scala
		case a.is(";") && language == Scala && depth > 0:
			language = Java
		}
	}
	return language
}

func marksScala(first, third token) bool {
	return first.is("object", "trait") && third.is("{", "extends", "[") || first.is("class") && third.is("(", "[") ||
		first.is("def") && third.is("(", ":", "=", "[") || first.is("val", "var") && third.is(":", "=") || first.is("type") && third.is("=")
}

func marksJava(first, second, third token) bool {
	return first.is("public", "static") && (third.isName() || second.is("class")) || first.is("implements") && !third.is(",") ||
		first.is("enum", "interface") && third.is("{", "implements", "extends", "<") ||
		first.is("record") && third.is("(", "<") && sqlTypes[strings.ToLower(second.text)] == 0 || first.is("class") && third.is("<")
}
