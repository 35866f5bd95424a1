package javaser

import (
	"encoding/hex"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// These methods read by the stream's grammar alone. A typed decoder uses them too, for the
// objects that libraries write beside the values.

// content reads an object or block data.
func (d *decoder) content() {
	switch d.c.Peek() {
	case tcBlockData:
		d.c.Byte()
		d.opaque(contentsTerm, d.count(blockDataTerm, 1, 1))
	case tcBlockDataLong:
		d.c.Byte()
		d.opaque(contentsTerm, d.count(blockDataLongTerm, 4, 1))
	default:
		d.anyObject()
	}
}

func (d *decoder) opaque(term *wire.Term, size int) []byte {
	p := d.c.Take(size)
	if d.c.Note(term); size > 0 && d.c.Last() != nil {
		d.c.Last().Text = hex.EncodeToString(p)
	}
	return p
}

// annotation reads what a class or the writer added, up to its end.
func (d *decoder) annotation(end *wire.Term) {
	for d.c.More() && d.c.Peek() != tcEndBlockData {
		d.content()
	}
	d.endBlockData(end)
}

func (d *decoder) anyObject() {
	switch tag := d.c.Byte(); tag {
	case tcNull:
		d.c.NoteText(nullTerm, "null")
	case tcReference:
		d.noteReference(referenceTerm, d.reference())
	case tcString, tcLongString:
		d.string(tag)
	case tcClassDesc, tcProxyClassDesc:
		d.newClassDesc(tag)
	case tcClass:
		d.named, _ = d.start(tag, classTerm)
	case tcObject, tcArray, tcEnum:
		if d.c.Descend() {
			d.anyNewObject(tag)
		}
		d.c.Ascend()
	case tcException:
		d.c.Note(exceptionTerm)
		d.c.Fail("the writer failed here, and the rest of the stream is the exception that it threw")
	default:
		d.c.Fail("an object should come here, and 0x%02X starts none", tag)
	}
}

// startTerms has the term of each tag that is followed by a class.
var startTerms = [...]*wire.Term{tcObject: objectTerm, tcArray: arrayTerm, tcEnum: enumTerm}

func (d *decoder) anyNewObject(tag byte) {
	switch class, index := d.start(tag, startTerms[tag]); {
	case class == nil:
	case tag == tcEnum:
		d.constantName()
	case tag == tcArray:
		d.anyArray(class)
	case class.flags&scExternalizable == 0:
		d.classData(class)
		d.keepConstant(class.planned, index)
	case class.flags&scBlockData != 0:
		d.annotation(endTerm)
	default:
		d.c.Fail("%.200s wrote its own bytes in the protocol of Java 1.1, which gives no length, so only that class can read on", class.name)
	}
}

// keepConstant lets a record refer back to an object that a library's own had first, such as None, a
// small box or a value of an Enumeration. The last primitive that was read tells which it is.
func (d *decoder) keepConstant(class *descriptor, index int) {
	if class == nil || d.c.Failed() {
		return
	}
	if class == d.moduleProxy && d.named != nil && d.named.planned != nil {
		class = d.named.planned
	}
	if c := class.class; c.HasConstants || c.Form == jvm.Empty || c.Kind.IsPrimitive() {
		d.recent[index].constant, d.recent[index].value = c, d.lastNumber
	}
}

// constantName reads the name of an enum constant.
func (d *decoder) constantName() []byte {
	tag := d.c.Byte()
	if tag != tcString && tag != tcLongString {
		d.c.Fail("the name of an enum constant should come here, and 0x%02X starts no string", tag)
		return nil
	}
	value := d.string(tag).value
	return d.b.Bytes(value)
}

func (d *decoder) anyArray(class *descriptor) {
	if len(class.name) < 2 || class.name[0] != '[' {
		d.c.Fail("%.200s is no array class", class.name)
		return
	}
	code, length := class.name[1], d.count(sizeTerm, 4, 1)
	if code == jvm.Code(schema.Byte) {
		d.opaque(bytesTerm, length)
		return
	}
	for i := 0; i < length && !d.c.Failed(); i++ {
		d.c.OpenItem(i)
		d.anyValue(jvm.KindOf(code))
		d.c.Close()
	}
}

// anyValue reads a primitive of this kind, or for 0 an object.
func (d *decoder) anyValue(k schema.Kind) {
	switch {
	case k == 0:
		d.anyObject()
	case d.plan == nil:
		d.primitive(k, primitiveTerms[k])
	default:
		d.lastNumber = d.primitive(k, settingTerm)
	}
}

// classData reads an object's data, a superclass's first.
func (d *decoder) classData(class *descriptor) {
	if class.above != nil {
		if d.c.Descend() {
			d.classData(class.above)
		}
		d.c.Ascend()
	}
	d.ownData(class, d.omitsFields(class))
}

// ownData reads what one class of an object's hierarchy wrote.
func (d *decoder) ownData(class *descriptor, omitsFields bool) {
	if omitsFields {
		d.annotation(noFieldsEndTerm)
		return
	}
	for _, f := range class.fields {
		if d.plan != nil { // a library's fields are no part of a record's paths
			d.anyValue(jvm.KindOf(f.code))
		} else {
			d.c.OpenField(d.streamField(class, f))
			d.anyValue(jvm.KindOf(f.code))
			d.c.Close()
		}
		if d.c.Failed() {
			return
		}
	}
	if class.flags&scWriteMethod != 0 {
		d.annotation(endTerm)
	}
}

// streamField returns one Field for all the times that a stream describes it. It cuts long names,
// since each path inside the field repeats them.
func (d *decoder) streamField(class *descriptor, f field) *schema.Field {
	key := [2]string{class.name, f.name}
	if d.fields[key] == nil {
		owner := &schema.Class{Name: class.name, Path: []string{jvm.ShortName(class.name)}}
		d.fields[key] = &schema.Field{Name: fmt.Sprintf("%.64s", f.name), JVMName: f.name, Owner: owner}
	}
	return d.fields[key]
}
