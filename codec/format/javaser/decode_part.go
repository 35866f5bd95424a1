package javaser

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// composed reads the data of a value that is made of Parts, and finds it by the roles of their fields.
func (d *decoder) composed(class *descriptor, n *jvm.Node) record.Value {
	found := jvm.NewFinding(n, len(d.stack))
	var entry int
	d.partData(class, class.class, &found, &entry)
	v, ok := found.Value(&d.b, d.stack)
	if d.stack = d.stack[:found.Start]; !ok {
		d.stranger(n, "a "+class.name+" that does not hold one")
	}
	return v
}

// partData reads what one class of a Part's hierarchy has, after its superclasses. Entry is where the
// Part's own key is on the stack.
func (d *decoder) partData(level *descriptor, of *jvm.Class, found *jvm.Finding, entry *int) {
	if level.super != nil {
		d.partData(level.super, of, found, entry)
	}
	own := level.class.Java
	for i := 0; i < len(level.fields) && (own == nil || !own.OmitsFields) && !d.c.Failed(); i++ {
		d.partField(&of.Fields[level.fields[i].index], found, entry)
	}
	if own != nil {
		d.steps(own.Steps, found)
	}
	if level.flags&scWriteMethod != 0 {
		d.endBlockData(endTerm)
	}
}

func (d *decoder) partField(f *jvm.Field, found *jvm.Finding, entry *int) {
	switch n := found.Node; {
	case f.Role == jvm.Size:
		found.Size = int(d.number(sizeTerm, 4))
	case f.Primitive != 0:
		if number := d.primitive(f.Primitive, cmp.Or(numberTerms[f.Name], settingTerm)); f.Role == jvm.Identity {
			found.Identity = number.Int()
		}
	case f.Role == jvm.Item:
		*entry = len(d.stack)
		if d.item(found, 0); n.Kind == schema.Map {
			d.push(record.Null)
		}
	case f.Role == jvm.Mapped && n.Kind == schema.Map && *entry+1 < len(d.stack):
		d.c.OpenItem((*entry - found.Start) / 2)
		v := d.value(n.Items[1])
		d.stack[*entry+1] = v
		d.c.Close()
	case f.Role == jvm.Items && d.c.Peek() == tcArray:
		d.items(found)
	case f.Role == jvm.Inside && d.c.Peek() == tcObject:
		d.inside(found)
	case f.Name == "factory":
		d.library(factoryTerm)
	default:
		d.anyObject()
	}
}

func (d *decoder) inside(found *jvm.Finding) {
	class, _ := d.start(d.c.Byte(), objectTerm)
	switch {
	case class == nil:
	case class.planned == nil || class.planned.class.Form != jvm.Composed:
		d.stranger(found.Node, "a "+class.name+" inside it")
	default:
		if d.c.Descend() {
			var entry int
			d.partData(class.planned, class.planned.class, found, &entry)
		}
		d.c.Ascend()
	}
}

// item reads the next item as an object, or as a primitive of this kind.
func (d *decoder) item(found *jvm.Finding, k schema.Kind) {
	n := found.Next(d.stack)
	if n == nil || k != 0 && k != n.Kind {
		d.anyValue(k)
		return
	}
	found.Open(d.c, d.stack)
	if k != 0 {
		d.push(n.Box(&d.b, d.primitive(k, primitiveTerms[k])))
	} else {
		d.push(d.value(n))
	}
	d.c.Close()
}

func (d *decoder) items(found *jvm.Finding) {
	class, _ := d.start(d.c.Byte(), arrayTerm)
	if class == nil {
		return
	}
	var k schema.Kind
	if len(class.name) == len("[I") {
		k = jvm.KindOf(class.name[1])
	}
	for length := d.count(sizeTerm, 4, 1); length > 0 && !d.c.Failed(); length-- {
		d.item(found, k)
	}
}

func (d *decoder) steps(steps []jvm.Step, found *jvm.Finding) {
	blockEnd := int64(-1)
	for _, s := range steps {
		switch inBlock := s.Op < jvm.Object; {
		case inBlock && blockEnd < 0:
			blockEnd = d.blockData()
		case !inBlock && blockEnd >= 0:
			d.blockDataEnds(blockEnd)
			blockEnd = -1
		}
		switch s.Op {
		case jvm.Number:
			d.primitive(s.Kind, cmp.Or(numberTerms[s.Name], settingTerm))
		case jvm.Count:
			found.Size = int(d.number(countTerm, 4))
		case jvm.Capacity:
			d.number(capacityTerm, 4)
		case jvm.Entries, jvm.Elements:
			if found.Size == unknownSize {
				d.untilEnd(found.Node)
			} else {
				d.entries(found.Node, d.c.Count(int64(found.Size), 1), s.Op == jvm.Elements)
			}
		default:
			d.anyObject()
		}
	}
	if blockEnd >= 0 {
		d.blockDataEnds(blockEnd)
	}
}
