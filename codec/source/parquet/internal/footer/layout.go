package footer

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

const (
	// MaxDepth limits how deep groups nest. A list or a map takes two levels.
	MaxDepth = 200
	// MaxNodes limits the columns and groups of a file.
	MaxNodes = 300_000
)

// Layout is a file's schema, in Parquet's own terms.
type Layout struct {
	Root   *Node
	Leaves []*Node

	elements []format.SchemaElement
}

// Node is a group, or a leaf that holds values.
type Node struct {
	Name     string
	Parent   *Node
	Children []*Node
	Repeated bool
	// Def and Rep count the nodes from the root to this one that are not required, and that are repeated.
	Def, Rep uint8
	// Logical is nil for a node without annotation. One of the older sort is translated.
	Logical fmt.Stringer

	// Leaf is the index among the Leaves, or -1 for a group.
	Leaf     int
	Physical format.Type
	// Length is that of each value in a FixedLenByteArray.
	Length int
}

// Path names the node for a message.
func (n *Node) Path() string {
	if n.Parent == nil || n.Parent.Parent == nil {
		return n.Name
	}
	return n.Parent.Path() + "." + n.Name
}

// Leaves yields the leaves from this node down.
func (n *Node) Leaves(yield func(*Node) bool) { n.eachLeaf(yield) }

func (n *Node) eachLeaf(yield func(*Node) bool) bool {
	for _, child := range n.Children {
		if !child.eachLeaf(yield) {
			return false
		}
	}
	return n.Leaf < 0 || yield(n)
}

func newLayout(elements []format.SchemaElement, like *Layout) (*Layout, error) {
	if like != nil && reflect.DeepEqual(elements, like.elements) {
		return like, nil
	}
	if len(elements) > MaxNodes {
		return nil, fmt.Errorf("it has over %d columns and groups, which is the limit; write a table of fewer", MaxNodes)
	}
	if len(elements) < 2 {
		return nil, errors.New("it has no columns")
	}
	for i := range elements {
		elements[i].Name = strings.Clone(elements[i].Name) // Or it would keep the footer's bytes.
	}
	l := &Layout{Root: &Node{Leaf: -1}, elements: elements}
	rest, err := l.addChildren(l.Root, elements, 0)
	if err == nil && len(rest) > 0 {
		err = Corrupt("its schema has columns outside the root")
	}
	return l, err
}

// addChildren takes a group's element and those of its descendants, and returns the others.
func (l *Layout) addChildren(group *Node, elements []format.SchemaElement, depth int) (rest []format.SchemaElement, err error) {
	count, rest := elements[0].NumChildren.V, elements[1:]
	switch {
	case depth >= MaxDepth:
		return nil, fmt.Errorf("its columns nest more than %d deep, which is the limit", MaxDepth)
	case count < 1:
		return nil, Corrupt("its schema has the group %s without fields", group.Path())
	}
	for range count {
		if len(rest) == 0 {
			return nil, Corrupt("its schema claims more columns than it lists")
		}
		e := &rest[0]
		n := newNode(e, group)
		group.Children = append(group.Children, n)
		switch {
		case !e.Type.Valid || e.NumChildren.V > 0:
			if rest, err = l.addChildren(n, rest, depth+1); err != nil {
				return nil, err
			}
		case n.Physical < format.Boolean || n.Physical > format.FixedLenByteArray || n.Physical == format.FixedLenByteArray && n.Length < 1:
			return nil, Corrupt("column %s is of no type that Parquet has", n.Path())
		default:
			n.Leaf, l.Leaves, rest = len(l.Leaves), append(l.Leaves, n), rest[1:]
		}
	}
	return rest, nil
}

func newNode(e *format.SchemaElement, parent *Node) *Node {
	n := &Node{
		Name: e.Name, Parent: parent, Repeated: e.RepetitionType.V == format.Repeated, Def: parent.Def, Rep: parent.Rep,
		Leaf: -1, Physical: e.Type.V, Length: int(e.TypeLength.V),
	}
	if e.RepetitionType.V != format.Required {
		n.Def++
	}
	if n.Repeated {
		n.Rep++
	}
	switch converted, has := e.ConvertedType.Get(); {
	case e.LogicalType.Value != nil:
		n.Logical = e.LogicalType.Value
	case has && converted == deprecated.Decimal:
		n.Logical = &format.DecimalType{Precision: e.Precision.V, Scale: e.Scale.V}
	case has:
		n.Logical = convertedTypes[converted]
	}
	return n
}

type interval struct{}

func (interval) String() string { return "INTERVAL" }

var (
	millis = format.TimeUnit{Value: &format.MilliSeconds{}}
	micros = format.TimeUnit{Value: &format.MicroSeconds{}}

	convertedTypes = map[deprecated.ConvertedType]fmt.Stringer{
		deprecated.UTF8:            &format.StringType{},
		deprecated.Enum:            &format.EnumType{},
		deprecated.Json:            &format.JsonType{},
		deprecated.Bson:            &format.BsonType{},
		deprecated.List:            &format.ListType{},
		deprecated.Map:             &format.MapType{},
		deprecated.MapKeyValue:     &format.MapType{},
		deprecated.Date:            &format.DateType{},
		deprecated.TimeMillis:      &format.TimeType{IsAdjustedToUTC: true, Unit: millis},
		deprecated.TimeMicros:      &format.TimeType{IsAdjustedToUTC: true, Unit: micros},
		deprecated.TimestampMillis: &format.TimestampType{IsAdjustedToUTC: true, Unit: millis},
		deprecated.TimestampMicros: &format.TimestampType{IsAdjustedToUTC: true, Unit: micros},
		deprecated.Uint8:           &format.IntType{BitWidth: 8},
		deprecated.Uint16:          &format.IntType{BitWidth: 16},
		deprecated.Uint32:          &format.IntType{BitWidth: 32},
		deprecated.Uint64:          &format.IntType{BitWidth: 64},
		deprecated.Int8:            &format.IntType{BitWidth: 8, IsSigned: true},
		deprecated.Int16:           &format.IntType{BitWidth: 16, IsSigned: true},
		deprecated.Int32:           &format.IntType{BitWidth: 32, IsSigned: true},
		deprecated.Int64:           &format.IntType{BitWidth: 64, IsSigned: true},
		deprecated.Interval:        interval{},
	}
)
