package registrator

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
)

// entry is a class, a string that may name one, or the use of a name that may stand for several.
type entry struct {
	class, text, use string
	// loose marks one outside any call that registers. It counts if some call takes a variable.
	loose bool
}

// code reads Scala or Java. It runs nothing: it follows named lists, and otherwise the order of the text.
type code struct {
	*scope
	result *report.Registrator
	// early has what SparkConf is given, and late what a registrator registers.
	early, late []entry
	lists       map[string]*[]entry
	// calls counts those that register. byVariable has the lines of those that are given no class
	// outright, and byName says that a class is loaded by a name in a variable.
	calls      int
	byVariable []int
	byName     bool
}

// place is where some code stands.
type place struct {
	// into is nil inside a call that has nothing to do with registering.
	into  *[]entry
	loose bool
	// names says that strings and getName are the classes, as in a setting's value.
	names bool
}

func (p place) add(e entry) {
	if e.loose = p.loose; p.into != nil {
		*p.into = append(*p.into, e)
	}
}

// collections are the words before brackets whose content is passed on.
var collections = strings.Fields("Array Seq List Vector Set ArrayBuffer ListBuffer asList of add addAll newArrayList stream for return")

func (c *code) walk(nodes []node, p place) {
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if name, length, then := c.literal(nodes[i:]); length > 0 {
			if name != "" && (p.names || !strings.Contains(then, "Name")) {
				p.add(entry{class: name})
			}
			i += length - 1
			continue
		}
		if start, end := definition(nodes[i:]); end > 0 && p.loose {
			name := nodes[i].text
			if c.lists[name] == nil {
				c.lists[name] = new([]entry)
			}
			c.walk(nodes[i+start:i+end], place{into: c.lists[name]})
			i += end - 1
			continue
		}
		switch {
		case n.isString:
			end := i + 1
			for at(nodes, end).is("+") && at(nodes, end+1).isString {
				end += 2
			}
			c.text(joined(nodes[i:end]), p)
			i = end - 1
		case n.isWord():
			i += c.word(nodes[i:], p)
		default:
			c.walk(n.items, p)
		}
	}
}

func (c *code) text(text string, p place) {
	if !p.names {
		p.add(entry{text: text})
		return
	}
	for _, name := range namesIn(text) {
		p.add(entry{class: name})
	}
}

// definition finds the value in `name = value` or `name: Type = value`. End is 0 for anything else.
func definition(nodes []node) (start, end int) {
	const longestType = 8
	if start = 1; at(nodes, 1).is(":") {
		for start < longestType && !at(nodes, start).is("=") && at(nodes, start).line == nodes[0].line {
			start++
		}
	}
	value := at(nodes, start+1)
	if !nodes[0].isWord() || !at(nodes, start).is("=") || value.is("=") || value.is(">") || value.text == "" || nodes[0].is("Unit") {
		return 0, 0
	}
	for end = start + 2; end < len(nodes) && !nodes[end].is(";"); end++ {
		before, n := nodes[end-1], nodes[end]
		if n.line > before.endLine && n.isWord() && n.text[0] != '.' && !before.is("+") && !before.is(":") {
			break
		}
	}
	return start + 1, end
}

// word reads a word and its arguments, if it has any, and returns how many more nodes it took.
func (c *code) word(nodes []node, p place) (taken int) {
	n := nodes[0]
	for part := range strings.SplitSeq(n.text, ".") {
		p.add(entry{use: part})
	}
	if at(nodes, 1).is("[") {
		taken++
	}
	c.byName = c.byName || slices.Contains(loaders, n.last())
	group := at(nodes, taken+1)
	if !group.is("(") {
		if n.last() == "register" {
			c.calls, c.byVariable = c.calls+1, append(c.byVariable, n.line)
		}
		return taken
	}
	switch args, callee := split(group.items), n.last(); {
	case len(args) == 0:
	case callee == "register" && !at(args[0], 0).isString:
		class := c.register(args[0], place{into: &c.late}, n.line)
		if len(args) > 1 {
			c.unmodelled(class, n.line)
		}
	case callee == "registerKryoClasses":
		c.register(group.items, place{into: &c.early}, n.line)
	case len(args) == 2 && joined(args[0]) == conf.ClassesToRegister:
		c.register(args[1], place{into: &c.early, names: true}, n.line)
	case callee == "addDefaultSerializer" || callee == "setDefaultSerializer":
		c.unmodelled("", n.line)
	case slices.Contains(collections, callee):
		c.walk(group.items, p)
	default:
		c.walk(group.items, place{})
	}
	return taken + 1
}

// register reads the argument of a call that registers, and returns its class if it names one outright.
func (c *code) register(arg []node, p place, line int) string {
	c.calls++
	before := len(*p.into)
	c.walk(arg, p)
	added := (*p.into)[before:]
	if i := slices.IndexFunc(added, func(e entry) bool { return e.class != "" }); i >= 0 {
		return added[i].class
	}
	if slices.ContainsFunc(added, func(e entry) bool { return e.use == "getClass" }) {
		c.unread(line)
	} else {
		c.byVariable = append(c.byVariable, line)
	}
	return ""
}

func (c *code) unmodelled(class string, line int) {
	c.result.Unmodelled = append(c.result.Unmodelled, report.Unmodelled{Class: class, Line: line})
}

func (c *code) unread(line int) { c.result.Unread = append(c.result.Unread, line) }

// readCode returns the classes that some source gives to SparkConf, and those that it registers with Kryo.
func readCode(text string, classes Classes, result *report.Registrator) (early, late []string) {
	nodes := (&lexer{rest: text, line: 1}).nodes(0)
	c := &code{scope: newScope(classes), result: result, lists: map[string]*[]entry{}}
	c.read(nodes)
	c.walk(nodes, place{into: &c.late, loose: true})
	if c.calls == 0 { // The paste is a list alone.
		c.late, c.lists = nil, nil
		c.walk(nodes, place{into: &c.early})
	}
	early = c.expand(c.early)
	named := len(slices.DeleteFunc(slices.Clone(c.late), func(e entry) bool { return e.class == "" || e.loose }))
	if c.byVariable == nil {
		c.late = slices.DeleteFunc(c.late, func(e entry) bool { return e.loose })
	}
	if late = c.expand(c.late); len(late) == named && early == nil {
		result.Unread = append(result.Unread, c.byVariable...)
	}
	listed := setOf(slices.Concat(early, late))
	result.Assumed = append(result.Assumed, slices.DeleteFunc(c.assumed, func(name string) bool { return !listed[name] && !listed[arrayOf(name)] })...)
	return early, late
}

// expand puts each list in the place of its first use. Kryo ignores a second registration.
func (c *code) expand(entries []entry) (names []string) {
	for _, e := range entries {
		switch list := c.lists[e.use]; {
		case e.class != "":
			names = append(names, e.class)
		case c.byName && isClassName(e.text):
			names = append(names, e.text)
		case list != nil:
			delete(c.lists, e.use)
			names = append(names, c.expand(*list)...)
		}
	}
	return names
}
