package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
)

// ranking orders the declared classes by how likely each is to be the record.
type ranking struct {
	*unit
	// held marks the classes that another class of data has in a field, or extends.
	held   map[*decl]bool
	weight map[*decl]int
}

// candidates returns the classes, the likeliest root first: one that looks like data, that no
// other holds, and that reaches the most fields.
func (u *unit) candidates() []*decl {
	r := ranking{u, map[*decl]bool{}, map[*decl]int{}}
	var found []*decl
	for _, d := range slices.Backward(u.decls) {
		if d.form != objectForm && d.form != aliasForm {
			found = append(found, d)
		}
		if d.looksLikeData() || d.form == aliasForm {
			r.eachMention(d, func(other *decl) { r.held[other] = true })
		}
	}
	for _, d := range found {
		r.weigh(d)
	}
	order.Sort(found, func(x, y *decl) int {
		return cmp.Or(r.tier(y)-r.tier(x), r.weight[y]-r.weight[x])
	})
	return found
}

func (d *decl) isConcrete() bool { return d.form == classForm && !d.abstract }

func (d *decl) isUsable() bool { return d.refusal.err == nil && len(d.params) == 0 }

func (d *decl) looksLikeData() bool {
	return d.class.Flavor == CaseClass || d.class.Flavor == JavaRecord || len(d.parents) > 0 && d.form == classForm
}

func (r ranking) tier(d *decl) int {
	tier := 0
	for _, merit := range []bool{d.isConcrete(), r.weight[d] > 0 || d.local, d.looksLikeData(), !r.held[d], d.isUsable()} {
		if tier *= 2; merit {
			tier++
		}
	}
	return tier
}

// eachMention goes by simple names alone, which is enough for a guess.
func (r ranking) eachMention(d *decl, visit func(*decl)) {
	var walk func(e *typeExpr)
	walk = func(e *typeExpr) {
		if e == nil {
			return
		}
		if named := r.bySimple[e.simpleName()]; len(named) > 0 && named[0] != d {
			visit(named[0])
		}
		for _, arg := range e.args {
			walk(arg)
		}
	}
	walk(d.target)
	for _, parent := range d.parents {
		walk(&typeExpr{path: parent.path})
	}
	for i, m := range d.members {
		if i == 0 || m.typ != d.members[i-1].typ { // several declarators share one type
			walk(m.typ)
		}
	}
}

func (r ranking) weigh(d *decl) int {
	if _, seen := r.weight[d]; !seen {
		r.weight[d] = len(d.members)
		r.eachMention(d, func(other *decl) { r.weight[d] = min(r.weight[d]+r.weigh(other), MaxFields) })
	}
	return r.weight[d]
}

// rootType resolves the user's choice of root, or guesses it.
func (b *builder) rootType(root string) *Type {
	at := site{scope: b.last, language: Scala, subject: "root"}
	candidates := b.candidates()
	for _, d := range candidates {
		if d.isConcrete() && d.isUsable() {
			b.schema.Roots = append(b.schema.Roots, d.class.Name)
		}
	}
	if root == "" && len(candidates) == 0 {
		b.fail(0, "no class is declared; paste one, such as case class User(id: Long, name: String)")
		return nil
	}
	for _, d := range candidates {
		if root == "" || root == d.class.Name {
			return b.classType(d, at)
		}
	}
	e, language := rootExpr(root)
	if e == nil {
		return b.failAt(at, "%q is not a type; name a class, or write one such as (Long, String)", clip(root))
	}
	at.language = language
	t := b.typeOf(e, at)
	if b.err != nil && b.err.Line == 0 && len(b.schema.Roots) > 0 {
		b.err.Message += "; the declared classes are " + clip(strings.Join(b.schema.Roots, ", "))
	}
	return t
}

// rootExpr reads a type in Scala's notation or in Java's, whatever the source's language.
func rootExpr(root string) (*typeExpr, Language) {
	language := Scala
	if _, primitive := javaPrimitives[root]; primitive || strings.Contains(root, "<") || strings.HasSuffix(root, "[]") {
		language = Java
	}
	ts, err := tokenize(root, language)
	switch {
	case err != nil:
		return nil, language
	case language == Scala:
		return scalaType(ts, 0), language
	}
	if e := javaType(&ts, 0); len(ts) == 0 {
		return e, language
	}
	return nil, language
}
