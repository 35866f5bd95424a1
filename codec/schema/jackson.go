package schema

import (
	"slices"
	"strings"
)

// tagKeys has the key under which Jackson puts each sort of tag, unless it is given one.
var tagKeys = map[string]string{"NAME": "@type", "SIMPLE_NAME": "@type", "CLASS": "@class", "MINIMAL_CLASS": "@c"}

// tag reads what Jackson's annotations on an ancestor, or on the class itself, say about c. The
// nearest comes last.
func (c *Class) tag(d *decl) {
	annotations := d.modifiers.annotations
	for _, arg := range annotations["JsonTypeInfo"].split() {
		if key := tagKeys[arg.at(len(arg)-1).text]; arg.at(0).is("use") && key != "" {
			c.TagKey = key
		}
	}
	if key := stringArgument(annotations["JsonTypeInfo"], "property"); key != "" {
		c.TagKey = key
	}
	annotations["JsonSubTypes"].walk(func(ts tokens) {
		entry := ts[0].inner
		if name := stringArgument(entry, "name"); name != "" && slices.ContainsFunc(entry.split(), c.isClassLiteral) {
			c.Tag = name
		}
	})
	if name := annotations["JsonTypeName"]; d.class.Name == strings.TrimSuffix(c.Name, "$") && c.Tag == "" {
		c.Tag, _ = literalOf(name[max(len(name)-1, 0):])
	}
}

func stringArgument(args tokens, name string) string {
	for _, arg := range args.split() {
		if arg.accept(name) && arg.accept("=") {
			text, _ := literalOf(arg)
			return text
		}
	}
	return ""
}

// isClassLiteral reports whether an argument ends in C.class or classOf[C].
func (c *Class) isClassLiteral(arg tokens) bool {
	if last := arg.at(len(arg) - 1); last.is("[") {
		arg = last.inner.before("[")
	}
	if arg.at(len(arg)-1).is("class", "type") {
		arg = arg[:max(len(arg)-2, 0)]
	}
	return arg.at(len(arg)-1).text == c.SimpleName()
}
