package heap

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
)

// alignment is what the size of every object is a multiple of.
const alignment = 8

// layout is the sizes of an object's header and of a reference.
type layout struct{ header, pointer int }

func newLayout(compressedOops bool) layout {
	if compressedOops {
		return layout{header: 12, pointer: 4}
	}
	return layout{header: 16, pointer: 8}
}

func roundUp(size, unit int64) int64 { return (size + unit - 1) &^ (unit - 1) }

// arrayOf returns the size of an array without what it refers to.
func (l layout) arrayOf(length, width int) int64 {
	const lengthField = 4
	return roundUp(int64(l.header+lengthField), alignment) + roundUp(int64(length)*int64(width), alignment)
}

// shell returns the size of an object without what it refers to. Each argument is one class's own
// fields, superclasses first, in the letters of descriptors: "LLI" is two references and an int.
func (l layout) shell(classes ...string) int64 {
	size := int64(l.header)
	for _, fields := range classes {
		var bytesByWidth [9]int64
		for _, code := range []byte(fields) {
			width := l.pointer
			if code != 'L' {
				width = jvm.Width(jvm.KindOf(code))
			}
			bytesByWidth[width] += int64(width)
		}
		// The widest fields come first, and narrower ones fill the gap before them.
		end := size
		for width := int64(8); width > 0; width /= 2 {
			if bytes := bytesByWidth[width]; bytes > 0 {
				end = max(end, roundUp(size, width)+bytes)
				size += bytes
			}
		}
		size = roundUp(end, int64(l.pointer))
	}
	return roundUp(size, alignment)
}

// shellOf is shell for a class that is no array.
func (l layout) shellOf(c *jvm.Class) int64 {
	var levels []string
	for ; c != nil; c = c.Super {
		var codes []byte
		for _, f := range c.Fields[c.Inherited():] {
			if codes = append(codes, 'L'); f.Primitive != 0 {
				codes[len(codes)-1] = jvm.Code(f.Primitive)
			}
		}
		levels = append(levels, string(codes))
	}
	slices.Reverse(levels)
	return l.shell(levels...)
}

// class is what is known of an object before its value is.
type class struct {
	shell int64
	// references lists the items that are objects of their own.
	references []int
	// skipped marks a class that SizeEstimator neither counts nor looks into.
	skipped bool
}

func (l layout) classOf(c *jvm.Class) class {
	known := class{shell: l.shellOf(c), skipped: c.Name == "java.lang.Class" || strings.HasPrefix(c.Name, "scala.reflect")}
	for _, f := range c.Fields {
		if f.Primitive == 0 && f.Item != jvm.Unused {
			known.references = append(known.references, f.Item)
		}
	}
	return known
}

// library has the shells of the classes that values are made of.
type library struct {
	// holding is the shell of a class with so many references and nothing else: a Scala object,
	// Some, a list's cell, a pair, or a small set or map.
	holding     [9]int64
	string      int64
	mathContext int64

	// Scala 2.13, with vectors by depth
	vectors                   [7]int64
	champNode, champCollision int64

	// Scala 2.12, with sets before maps
	vector, trieNode        int64
	trieLeaf, trieCollision [2]int64
}

func (l layout) newLibrary() library {
	lib := library{
		string: l.shell("LBIZ"), mathContext: l.shell("IL"),
		champNode: l.shell("IILLII"), champCollision: l.shell("IIL"),
		vector: l.shell("IIIZILLLLLL"), trieNode: l.shell("ILI"),
		trieLeaf: [2]int64{l.shell("I", "L"), l.shell("LILL")}, trieCollision: [2]int64{l.shell("I", "LI"), l.shell("IL")},
	}
	for references := range lib.holding {
		lib.holding[references] = l.shell(strings.Repeat("L", references))
	}
	lib.vectors[0], lib.vectors[1] = l.shell("L", "LI"), l.shell("L")
	for depth := 2; depth < len(lib.vectors); depth++ {
		lib.vectors[depth] = l.shell("L", "LI", strings.Repeat("I", depth-1)+strings.Repeat("L", 2*depth-3))
	}
	return lib
}
