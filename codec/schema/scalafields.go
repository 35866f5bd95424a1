package schema

import (
	"slices"
	"strings"
)

// parameter is a constructor's parameter.
type parameter struct {
	*member
	// kept marks a val or var, which is always a field. An extra one is not in the first list.
	kept, implicit, extra bool
}

// use is how a class's code mentions a name, from the weakest.
type use uint8

const (
	// byConstructor is a use at once, which makes no field.
	byConstructor use = iota + 1
	// byInitializer makes a field only inside a closure, and an argument passed by name is one too.
	byInitializer
	byMethod
	// byOtherClass also makes the compiler open a private field, under a longer name.
	byOtherClass
)

// mention notes the names that code may take from the class: all but its own, and those that it
// selects from something else.
func (t *template) mention(code tokens, own map[string]bool, how use) {
	note := func(name string) { t.uses[name] = max(t.uses[name], how) }
	creating := false
	for i, tok := range code {
		switch selected := code.at(i - 1).is("."); {
		case tok.is("{") && (creating || code.at(i-1).is(takesPartialFunction...)):
			t.mention(tok.inner, own, byOtherClass)
		case tok.kind == group:
			t.mention(tok.inner, own, how)
		case tok.kind == literal && startsWord(rune(tok.text[0])):
			for _, splice := range strings.Split(tok.text, "$")[1:] {
				splice = strings.TrimLeft(splice, "{ ")
				if name := splice[:span(splice, continuesWord)]; !own[name] {
					note(name)
				}
			}
		case tok.isName() && (selected && code.at(i-2).is("this") || !selected && !own[tok.text]):
			note(tok.text)
		}
		creating = tok.is("new") || creating && !tok.startsLine && (tok.isName() || tok.is(".", "(", "["))
	}
}

// initializer notes the names in code that the constructor runs.
func (t *template) initializer(code tokens) {
	if slices.ContainsFunc(code, func(tok token) bool { return tok.is("=>", "_", "def", "lazy", "for", "try") }) {
		t.mention(code, nil, byInitializer)
		return
	}
	for i, tok := range code {
		switch last := code.at(i - 1); {
		case tok.is("(") && !tok.startsLine && last.is("require", "assert"):
			condition := tok.inner.before(",")
			t.initializer(condition)
			t.mention(tok.inner, nil, byInitializer)
		case tok.is("(") && evaluatesAtOnce(code[:i]):
			t.initializer(tok.inner)
		case tok.is("{"):
			from := slices.IndexFunc(code[:i], func(tok token) bool { return tok.is("new") })
			if from < 0 {
				from = max(i-1, 0)
			}
			t.mention(code[from:], nil, byInitializer)
			return
		case tok.kind == group, tok.isName() && last.isName() && !tok.startsLine && !scalaKeywords[last.text] && !scalaKeywords[tok.text]:
			t.mention(code[i:], nil, byInitializer) // an infix method may take all that follows by name
			return
		case !last.is(".") || code.at(i-2).is("this"):
			t.mention(code[i:i+1], nil, byConstructor)
		}
	}
}

// evaluatesAtOnce reports whether brackets after this code surely hold no argument passed by name.
func evaluatesAtOnce(before tokens) bool {
	if before.at(len(before) - 1).is("[") {
		before = before[:len(before)-1]
	}
	last := before.at(len(before) - 1)
	return last.kind == end || last.kind == symbol || last.is("if", "else", "fill", "ofDim", "tabulate", "split", "min", "max", "abs", "sqrt", "pow") ||
		startsUpper(last.text) && !last.is("Try", "Future")
}

// takesPartialFunction lists the usual methods whose block compiles to a class of its own.
var takesPartialFunction = []string{"collect", "collectFirst", "recover", "recoverWith"}

func (t *template) keepParameters() {
	var kept []*member
	passed := map[string]bool{}
	for _, arg := range t.passed {
		arg.walk(func(ts tokens) { passed[ts[0].text] = true })
	}
	for _, param := range t.constructor {
		switch name := param.field.Name; {
		case param.kept || t.uses[name] >= byMethod:
			kept = append(kept, param.member)
		case param.implicit && t.calls && len(t.params) > 0:
			t.refuseImplicit(param.field.Line, name)
		case t.uses[name] == byInitializer:
			t.refuse(param.field.Line, "keeps its parameter "+name+" in a field if a closure reads it")
		case !passed[name]:
			t.notes = append(t.notes, "The parameter "+name+" of "+t.name()+" is no field: it is not a val, and no method uses it.")
		}
	}
	t.members = append(kept, t.members...)
}

func (t *template) refuseImplicit(line int, name string) {
	t.refuse(line, "keeps its implicit "+clip(name)+" in a field if a method needs it")
}

// expandPrivateNames renames the private fields that a companion or an inner class reads, and those
// of a trait.
func (p *scalaParser) expandPrivateNames() {
	for _, t := range p.templates {
		self, companion := p.types[t.qualified], p.objects[t.qualified]
		if t.form == objectForm {
			self, companion = companion, self
		}
		if self != t.decl || !slices.ContainsFunc(t.members, func(m *member) bool { return m.private }) {
			continue
		}
		selected := map[string]bool{}
		p.bodies[companion].walk(func(ts tokens) {
			if ts[0].is(".") {
				selected[ts.at(1).text] = true
			}
		})
		prefix := strings.ReplaceAll(strings.Replace(t.class.Name, ".package$", ".", 1), ".", "$") + "$$"
		for _, m := range t.members {
			if m.private && selected[m.field.Name] {
				t.companion = companion
			}
			if m.private && (selected[m.field.Name] || t.uses[m.field.Name] == byOtherClass || t.form == traitForm) {
				m.field.JVMName = prefix + m.field.JVMName
			}
		}
	}
}
