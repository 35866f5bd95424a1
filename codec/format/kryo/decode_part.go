package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// composed reads a value that is made of Parts, and finds it by the roles of their fields.
func (d *decoder) composed(c *class, n *jvm.Node) record.Value {
	outer, offset := d.found, d.c.Offset()
	found := d.newFinding(n)
	d.found = found
	d.contents(c)
	v, ok := found.Value(&d.b, d.stack)
	if d.found, d.stack, d.findings = outer, d.stack[:found.Start], append(d.findings, found); !ok {
		d.misread(offset, n.Where()+" has a "+c.name+" that holds no "+n.Type.String())
	}
	return v
}

func (d *decoder) newFinding(n *jvm.Node) *jvm.Finding {
	if len(d.findings) == 0 {
		d.findings = append(d.findings, new(jvm.Finding))
	}
	last := len(d.findings) - 1
	found := d.findings[last]
	*found, d.findings = jvm.NewFinding(n, len(d.stack)), d.findings[:last]
	return found
}

// contents reads a Part. Outside a Finding, it leaves nothing on the stack.
func (d *decoder) contents(c *class) {
	start, entry, size := len(d.stack), 0, 0
	if c.steps == nil {
		for f := c.fields; f != nil && !d.c.Failed(); f = f.next {
			d.partField(f, &entry)
		}
	} else {
		for _, s := range c.steps.Steps {
			d.step(c, s, &size)
		}
	}
	if d.found == nil {
		d.stack = d.stack[:start]
	}
}

// partField takes where the Part's own key is on the stack, or nil for a field that has no role.
func (d *decoder) partField(f *field, entry *int) {
	found, role := d.found, f.Role
	if found == nil || entry == nil {
		role = 0
	}
	switch {
	case role == jvm.Identity && f.primitive == schema.Long:
		found.Identity = d.number(jodaTerms, 8)
	case role == jvm.Identity:
		found.Identity = d.primitive(f.primitive).Int()
	case role == jvm.Size:
		found.Size = int(d.number(scalaTerms, 4))
	case isVariable(f.primitive):
		d.number(scalaTerms, jvm.Width(f.primitive))
	case f.primitive != 0:
		d.fullWidth(f.primitive, partTerm)
	case role == jvm.Item:
		*entry = len(d.stack)
		if d.foundItem(nil); found.Node.Kind == schema.Map {
			d.push(record.Null)
		}
	case role == jvm.Mapped && found.Node.Kind == schema.Map && *entry+1 < len(d.stack):
		d.c.OpenItem((*entry - found.Start) / 2)
		v := d.outside(nil, found.Node.Items[1])
		d.stack[*entry+1] = v
		d.c.Close()
	case role == jvm.Items:
		d.foundItems()
	case role == jvm.Last:
		before := len(d.stack)
		if d.slot(f.final, nil); len(d.stack) > before {
			found.Last, found.HasLast, d.stack = d.stack[before], true, d.stack[:before]
		}
	case role == jvm.Inside:
		d.slot(f.final, nil)
	default:
		d.outside(f.final, nil)
	}
}

// slot reads an object with its class, or without it where that is known to be final.
func (d *decoder) slot(final *class, n *jvm.Node) record.Value {
	if final != nil {
		return d.objectOrNull(final, n)
	}
	return d.classAndObject(n)
}

// outside is slot for an object whose own Parts hold nothing of the value around it.
func (d *decoder) outside(final *class, n *jvm.Node) record.Value {
	found := d.found
	d.found = nil
	v := d.slot(final, n)
	d.found = found
	return v
}

// foundItem reads the next item, in an array of this component or in a field.
func (d *decoder) foundItem(component *class) {
	var k schema.Kind
	if component != nil {
		if k = component.Primitive(); !component.Final {
			component = nil
		}
	}
	n := d.found.Next(d.stack)
	// Kryo may come to the size only after the slots that lie past it, so no null gets an item's group.
	grouped := n != nil && (k != 0 || d.c.Peek() != null || d.found.Node.Kind == schema.Object)
	if grouped {
		d.found.Open(d.c, d.stack)
	}
	var v record.Value
	switch {
	case k == 0:
		v = d.outside(component, n)
	case n != nil && n.Kind == k:
		v = n.Box(&d.b, d.primitive(k))
	default:
		d.primitive(k)
	}
	if grouped {
		d.c.Close()
	}
	if n != nil {
		d.push(v)
	}
}

func (d *decoder) foundItems() {
	offset := d.c.Offset()
	switch c := d.class(); {
	case c == nil:
	case c.component == nil:
		d.stranger(c, offset, d.found.Node.Where()+" needs an array there")
		d.objectOf(c, nil, offset)
	case d.references && d.c.Peek() != notNull: // an empty one that came before
		d.earlier(d.varint(), nil, offset)
	case d.fresh():
		for length := d.length(); length > 0 && !d.c.Failed(); length-- {
			d.foundItem(c.component)
		}
	}
}

func (d *decoder) step(c *class, s jvm.Step, size *int) {
	switch s.Op {
	case jvm.Number:
		if id := d.fullWidth(s.Kind, idTerm); d.found != nil {
			d.found.Identity = id.Int()
		}
	case jvm.Positive:
		d.number(manifestTerms, 4)
	case jvm.Count:
		*size = d.size()
	case jvm.VarCount:
		*size = d.c.Count(int64(d.varint()), 1)
		d.c.NoteInt(countTerm, int64(*size))
	case jvm.Object:
		if d.found != nil && s.Field != jvm.Unused && c.Fields[s.Field].Role == jvm.Items {
			d.foundItems()
		} else {
			d.outside(nil, nil)
		}
	case jvm.Bare:
		found, tag := d.found, d.classes[s.Class.ID]
		if d.found = nil; d.references {
			d.reference(tag, nil)
		} else {
			d.object(tag, nil)
		}
		d.found = found
	case jvm.ClassName:
		if d.class() != nil {
			d.fullWidth(schema.Boolean, isPrimitiveTerm)
		}
	default:
		found := d.found
		var n *jvm.Node
		if d.found = nil; found != nil {
			n = found.Node
		}
		d.entries(*size, c.Kind, s.Op == jvm.Elements && c.Kind == schema.Map, n)
		d.found = found
	}
}
