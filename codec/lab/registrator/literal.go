package registrator

import (
	"slices"
	"strings"
)

// loaders are the calls that give the class of a name.
var loaders = []string{"forName", "classForName", "loadClass", "named"}

// maxDimensions is the JVM's limit on an array's.
const maxDimensions = 255

// literal reads an expression for a class at the start of nodes, and says how many it takes, or 0.
// then is what is called on that class, such as .getName.
func (s *scope) literal(nodes []node) (name string, length int, then string) {
	first, second := nodes[0], at(nodes, 1)
	if !first.isWord() {
		return "", 0, ""
	}
	// A primary is a word, with what brackets follow it.
	length = 1
	for length <= maxDimensions && (at(nodes, length).is("[") || at(nodes, length).is("(")) {
		length++
	}
	if next := at(nodes, length); next.isWord() && next.text[0] == '.' {
		then = next.text
	}
	if path, call, found := strings.Cut(first.text+".", ".class."); found && path != "" {
		return s.javaType(path, 0), 1, call
	}
	switch object, call, found := strings.Cut(first.text+".", ".getClass."); {
	case found && isCapital(node{text: strings.TrimSuffix(object, "$.MODULE$")}.last()):
		return s.class(strings.TrimSuffix(object, "$.MODULE$"), "$"), length, call + then
	case first.last() == "classOf" && second.is("["):
		return s.scalaType(second.items), 2, then
	case slices.Contains(loaders, first.last()) && second.is("("):
		if args := split(second.items); len(args) > 0 && isText(args[0]) {
			return joined(args[0]), 2, then
		}
	case second.is("[") && strings.HasPrefix(then+".", ".class."):
		return s.javaType(first.text, length-1), length + 1, then[len(".class"):]
	case second.is("[") && (first.is("Array") || first.is("Array.empty")) && strings.HasPrefix(then, ".getClass"):
		return arrayOf(s.scalaType(second.items)), length + 1, then[len(".getClass"):]
	}
	return "", 0, ""
}

// isText reports whether nodes are strings with + between them.
func isText(nodes []node) bool {
	return len(nodes) > 0 && !slices.ContainsFunc(nodes, func(n node) bool { return !n.isString && !n.is("+") })
}

func joined(nodes []node) string {
	var text strings.Builder
	for _, n := range nodes {
		if n.isString {
			text.WriteString(n.text)
		}
	}
	return text.String()
}
