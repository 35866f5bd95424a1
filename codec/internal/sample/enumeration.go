package sample

import (
	"slices"
	"strconv"
	"strings"
)

// enumeration is what a Scala Enumeration has besides its constants' names.
type enumeration struct {
	initial string   // the arguments of Enumeration's constructor
	values  []string // the arguments of each constant's Value
	labels  []string
	aliased bool // whether it names its Value after itself
	byLabel bool // whether records spell a constant as toString does
}

func (g *generator) enumeration() *class {
	if i := slices.IndexFunc(g.classes, func(c *class) bool { return c.extra == Enumerations }); i >= 0 && (g.full() || g.oneIn(2)) {
		return g.classes[i]
	}
	c := g.newEnum()
	c.extra, c.aliased, c.byLabel = Enumerations, g.oneIn(2), g.oneIn(2)
	g.addUID(c)
	// The table of its values grows past 12 of them.
	for i := range when(g.oneIn(6), pick(g, 8, 30)) {
		c.constants = append(c.constants, "C"+strconv.Itoa(i))
	}
	next := 0
	if g.oneIn(6) {
		next = pick(g, 1, -2, 100)
		c.initial = "(" + strconv.Itoa(next) + ")"
	}
	numbered, labelled, taken := g.oneIn(3), g.oneIn(3), map[int]bool{}
	for _, name := range c.constants {
		var args []string
		if numbered && g.oneIn(2) || taken[next] {
			for next = g.IntN(400) - 50; taken[next]; {
				next++
			}
			args = append(args, strconv.Itoa(next))
		}
		taken[next] = true
		next++
		label := when(labelled && !g.oneIn(5), "the "+name)
		if label != "" {
			args = append(args, `"`+label+`"`)
		}
		c.labels, c.values = append(c.labels, label), append(c.values, when(len(args) > 0, "("+strings.Join(args, ", ")+")"))
	}
	return c
}

func (g *generator) constant(c *class) *value {
	i := g.IntN(len(c.constants))
	if c.byLabel && c.labels[i] != "" {
		return quoted(c.labels[i])
	}
	return quoted(c.constants[i])
}

func scalaEnumeration(c *class) string {
	s := "object " + c.name + " extends Enumeration" + c.initial + " {\n" + when(c.aliased, "  type "+c.name+" = Value\n")
	if strings.Join(c.values, "") == "" {
		return s + "  val " + strings.Join(c.constants, ", ") + " = Value\n}"
	}
	for i, name := range c.constants {
		s += "  val " + name + " = Value" + c.values[i] + "\n"
	}
	return s + "}"
}
