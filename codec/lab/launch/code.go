package launch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// The classes of spark.serializer that are modelled.
const (
	javaSerializer = "org.apache.spark.serializer.JavaSerializer"
	kryoSerializer = "org.apache.spark.serializer.KryoSerializer"
)

// setters take a key and a value, and namedSetters the value of one key.
var (
	setters      = []string{"set", "config", "setIfMissing", "setConf"}
	namedSetters = map[string]string{"master": conf.Master, "setMaster": conf.Master, "appName": "spark.app.name", "setAppName": "spark.app.name"}
)

// code reads calls of SparkConf and of a session's builder, and the pairs of a map or a list of settings.
type code struct {
	*document
	tokens []token
	// anchor says how well new settings go where add puts them.
	anchor int
	// comment starts one.
	comment string
}

// The anchors, from the worst. A running session takes few settings, and a map may be for anything.
const (
	inSession = iota + 1
	inPairs
	inBuilder
)

func readCode(text string) *document { return readSource(straightened(text)) }

func readSource(text string) *document {
	c := &code{document: &document{text: text, title: "code"}, tokens: tokenize(text, false), comment: "#"}
	python, jvm := c.language()
	if jvm {
		c.comment = "//"
	} else if python {
		c.tokens, c.job.API = tokenize(text, true), api.PySpark.ID
	}
	for i, t := range c.tokens {
		switch {
		case t.isName() && c.at(i+1).is("(") && c.at(i+1).partner > 0:
			c.call(i)
		case t.quote != 0 && isSparkKey(t.text):
			c.pair(i)
		}
	}
	if c.add == nil {
		return nil
	}
	if jvm && slices.ContainsFunc(c.entries, func(e entry) bool { return e.key == conf.DriverMemory }) {
		c.note("The driver has started before this code runs, so %s takes --driver-memory or -Xmx to act.", conf.DriverMemory)
	}
	// Records may have such keys too, and a file that declares them is more likely meant as types.
	c.doubtful = c.anchor == inPairs && len(c.counting()) < len(c.entries) || strings.Contains(text, "case class ")
	return c.document
}

// at returns an empty token outside the text.
func (c *code) at(i int) token {
	if i < 0 || i >= len(c.tokens) {
		return token{}
	}
	return c.tokens[i]
}

// language looks for what only Python has, and for what only Scala and Java have. A chain of calls alone may be any.
func (c *code) language() (python, jvm bool) {
	for i, t := range c.tokens {
		before, after := c.at(i-1), c.at(i+1)
		switch {
		case t.is("pyspark") && (before.is("from") || before.is("import")):
			return true, false
		case (t.is("val") || t.is("var")) && after.isName() && (c.at(i+2).is("=") || c.at(i+2).is(":")), t.is("classOf"),
			t.is("new") && (after.is("SparkConf") || after.is("org")), t.is("builder") && after.is("("), t.is("import") && after.is("org"):
			jvm = true
		case t.quote == '\'' && isSparkKey(t.text), t.is(`\`) && after.is("."), t.is("SparkConf") && after.is("("), t.is("True"), t.is("False"),
			t.is("SparkSession") && (before.is("=") || before.is("(") && c.at(i-2).is("=")):
			python = true
		}
	}
	return python && !jvm, jvm
}

// until returns where the expression that starts at a token ends.
func (c *code) until(i int) int { return max(i, c.at(i).until) }

// argument passes over the name that Python and Scala may give one.
func (c *code) argument(i int) int {
	if c.at(i).isName() && c.at(i+1).is("=") {
		return i + 2
	}
	return i
}

func (c *code) call(i int) {
	name, first, closing := c.tokens[i].text, c.argument(i+2), c.tokens[i+1].partner
	isSetter := slices.Contains(setters, name)
	if name == "SparkConf" && c.anchor < inBuilder {
		c.anchorAt(i, "set", inBuilder)
	}
	if !c.at(i-1).is(".") || first >= closing || !isSetter && namedSetters[name] == "" && name != "registerKryoClasses" {
		return
	}
	method, key, end := "set", c.at(first), c.until(first)
	if name == "config" || name == "master" || name == "appName" {
		method = "config"
	}
	switch {
	case name == "registerKryoClasses":
		c.job.Registers = true
		c.entries = append(c.entries, entry{key: conf.Serializer, value: kryoSerializer})
	case !isSetter:
		c.take(namedSetters[name], first, end, 0)
	case end+1 >= closing:
		return
	case end > first+1 || key.quote == 0 || key.variable != "":
		if name == "config" || c.anchor > 0 {
			c.note("A setting's key is %s, and so is not known.", c.name(first, end))
		}
		return
	case !isSparkKey(key.text) && (name != "config" || !isKey(key.text)):
		return
	case name == "setIfMissing":
		c.take(key.text, c.argument(end+1), c.until(end+1), -1)
	default:
		c.take(key.text, c.argument(end+1), c.until(end+1), 0)
	}
	if c.at(i-2).is("conf") && c.at(i-3).is(".") || name == "setConf" {
		c.anchorAt(i, name, inSession)
	} else {
		c.anchorAt(i, method, inBuilder)
	}
}

// anchorAt has new settings follow a call: in its chain, or as statements where it returns nothing.
func (c *code) anchorAt(i int, method string, anchor int) {
	if anchor < c.anchor {
		return
	}
	c.anchor = anchor
	c.add = func(settings []conf.Setting) []edit {
		end, quote := c.tokens[c.tokens[i+1].partner].end, c.tokens[i+2].quote
		start, _ := lineAround(c.text, c.tokens[i].start)
		lead, gap := c.text[start:c.tokens[i].start], "."
		switch starts := strings.TrimSpace(lead) == "."; {
		case anchor == inSession && c.at(c.tokens[i+1].partner+1).is(";"):
			gap = ";\n" + lead
		case anchor == inSession:
			gap = "\n" + lead
		case starts && c.at(i-2).is(`\`):
			gap = " \\\n" + lead
		case starts:
			gap = "\n" + lead
		}
		var calls, tooLate strings.Builder
		for _, s := range settings {
			arguments := "(" + quoted(s.Key, quote) + ", " + quoted(s.Value, quote) + ")"
			if anchor == inSession && !strings.HasPrefix(s.Key, "spark.sql.") {
				tooLate.WriteString(indentOf(lead) + c.comment + " Where the session is built: .config" + arguments + "\n")
			} else {
				calls.WriteString(gap + method + arguments)
			}
		}
		return []edit{{start, start, tooLate.String()}, {end, end, calls.String()}}
	}
}

// pair reads "key" -> value, "key": value, ("key", value), and the arguments of Map.of and put.
func (c *code) pair(i int) {
	key, mark, before, callee := c.tokens[i], c.at(i+1), c.at(i-1), c.at(i-2)
	tuple := mark.is(",") && before.is("(") && !callee.isName()
	listed := mark.is(",") && (before.is("(") && (callee.is("of") || callee.is("put") || callee.is("entry")) ||
		before.is(",") && len(c.entries) > 0 && c.entries[len(c.entries)-1].end == callee.end)
	if !tuple && !listed && !mark.is("->") && !mark.is(":") {
		return
	}
	end := c.until(i + 2)
	// Outside brackets it is a line of YAML or of a script.
	if end == i+2 || end == len(c.tokens) {
		return
	}
	if c.take(key.text, i+2, end, 0); c.anchor > inPairs {
		return
	}
	c.anchor = inPairs
	c.add = func(settings []conf.Setting) []edit {
		first, last, between := key, c.tokens[end-1], ","
		switch {
		case tuple:
			first, last = before, c.tokens[end]
		case callee.is("entry") && before.is("("):
			first, last = c.at(i-4), c.tokens[end]
		case callee.is("put") && before.is("("):
			first, last, between = c.at(i-4), c.tokens[end], ";"
		}
		start, _ := lineAround(c.text, first.start)
		if lead := c.text[start:first.start]; strings.TrimSpace(lead) == "" {
			between += "\n" + lead
		} else {
			between += " "
		}
		var pairs strings.Builder
		for _, s := range settings {
			pairs.WriteString(between + c.text[first.start:key.start] + quoted(s.Key, key.quote) + c.text[key.end:c.tokens[i+2].start] +
				quoted(s.Value, key.quote) + c.text[c.tokens[end-1].end:last.end])
		}
		return []edit{{last.end, last.end, pairs.String()}}
	}
}

// take adds the setting whose value is tokens[start:end].
func (c *code) take(key string, start, end, rank int) {
	if start >= end {
		return
	}
	e := entry{key: key, rank: rank, start: c.tokens[start].start, end: c.tokens[end-1].end}
	e.spell = func(value string) string { return quoted(value, c.tokens[start].quote) }
	var known bool
	if e.value, known = constant(c.tokens[start:end]); !known {
		e.unread = c.name(start, end)
	}
	c.entries = append(c.entries, e)
}

// constant returns the value of a literal, of strings that are joined, or of a serializer's class.
// Of any other expression it returns the strings that it starts with.
func constant(tokens []token) (string, bool) {
	const longestClass = 16
	var joined, spelled strings.Builder
	for _, t := range tokens[:min(len(tokens), longestClass)] {
		spelled.WriteString(t.text)
	}
	class := strings.NewReplacer("org.apache.spark.serializer.", "", "classOf[", "", "]", "", ".class", "", "()", "", "Canonical", "").Replace(spelled.String())
	switch first := tokens[0]; {
	case first.quote != 0:
	case class == "KryoSerializer.getName":
		return kryoSerializer, true
	case class == "JavaSerializer.getName":
		return javaSerializer, true
	case strings.EqualFold(class, "true"), strings.EqualFold(class, "false"):
		return strings.ToLower(class), true
	case len(tokens) == 1 || len(tokens) == 2 && first.is("-"):
		number := strings.ReplaceAll(strings.TrimRight(class, "Ll"), "_", "")
		return number, tokens[len(tokens)-1].quote == 0 && number != "" && strings.Trim(number, "-0123456789.") == ""
	}
	for _, t := range tokens {
		if t.quote == 0 && !t.is("+") && !t.is(`\`) {
			return joined.String(), false
		}
		if t.quote != 0 {
			joined.WriteString(t.text)
		}
		if t.variable != "" {
			return joined.String(), false
		}
	}
	return joined.String(), true
}

// name words an expression by the names in it, and never by its strings.
func (c *code) name(start, end int) string {
	const farthest = 32
	for i := start; i < min(end, start+farthest); i++ {
		if t := c.tokens[i]; t.variable != "" {
			return t.variable
		} else if t.isName() && t.text[0] > '9' {
			name := clipped(leading(c.text[t.start:], "_."))
			if byteAt(c.text, t.start+len(name)) == '(' {
				name += "(…)"
			}
			return name
		}
	}
	return "an expression"
}

// quoted writes a string in the quotes of its neighbour.
func quoted(value string, quote byte) string {
	mark := string(cmp.Or(quote, '"'))
	return mark + strings.ReplaceAll(escaped(value), mark, `\`+mark) + mark
}
