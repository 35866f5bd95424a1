package jvm

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// NewPairs builds the model of a shuffle's pairs. The two Items of its Root are the key and the value.
func NewPairs(spec wire.Spec, pair wire.Pair) *Model {
	m := New(pair.Schema(spec.Schema), spec.Conf.Spark)
	m.holdKey(pair.Held)
	m.markRepeats()
	return m
}

// holdKey makes a pair's key of the very objects at these places of its value.
func (m *Model) holdKey(held []*schema.Type) {
	last := map[*schema.Type]*Node{}
	for _, n := range m.Nodes {
		if slices.Contains(held, n.Type) {
			n.markTwin()
			last[n.Type] = n
		}
	}
	// The value's own nodes stand in the key, since they know whether their field is shared.
	var borrow func(n *Node) *Node
	borrow = func(n *Node) *Node {
		if last[n.Type] != nil {
			return last[n.Type]
		}
		n.Items = slices.Clone(n.Items)
		for i, item := range n.Items {
			n.Items[i] = borrow(item)
		}
		return n
	}
	if held != nil {
		m.Root.Items[0] = borrow(m.Root.Items[0])
	}
}

// HashCode returns a value's, and 0 for null. It holds where Unhashable finds nothing.
func (in *Inspector) HashCode(n *Node, b *record.Batch, v record.Value) int32 {
	return int32(in.hash(n, b, v, false))
}

// Unhashable returns a place that a hash code here takes in and that HashCode cannot tell, or nil.
// That place hashes either by address, or by code of its own.
func (n *Node) Unhashable() (place *Node, byAddress bool) {
	met := map[*Node]bool{n: true}
	for pending := []*Node{n}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if c := n.Type.Class; record.IsJoda(n.Type) ||
			n.Kind == schema.Object && (c.OwnHash || c.Flavor == schema.Row || c.Library && strings.HasSuffix(c.Name, "Vector")) {
			return n, false
		}
		if n.hashesByIdentity() {
			return n, true
		}
		for i, item := range n.Items {
			if n.HashTakesIn(i) && !met[item] {
				met[item], pending = true, append(pending, item)
			}
		}
	}
	return nil, false
}

// Murmur3 is the 32-bit hash as Spark has it, which gives each byte past the last whole word a round
// of its own.
func Murmur3(data []byte, seed uint32) uint32 {
	rest := data
	for ; len(rest) >= 4; rest = rest[4:] {
		seed = mix(seed, binary.LittleEndian.Uint32(rest))
	}
	for _, c := range rest {
		seed = mix(seed, uint32(int8(c)))
	}
	return avalanche(seed ^ uint32(len(data)))
}

// localHash is LocalDateTime's, and at midnight LocalDate's.
func localHash(t time.Time) uint32 {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return uint32(year)&0xfffff800 ^ uint32(year<<11+int(month)<<6+day) ^ fold(uint64(hour*3600+minute*60+second)*1e9+uint64(t.Nanosecond()))
}

func temporalHash(class string, p record.Parts) uint32 {
	first, second, third := p.Numbers[0], p.Numbers[1], uint32(p.Numbers[2])
	zone := third
	if len(p.Region) > 0 {
		zone = bytesHash(p.Region)
	}
	switch strings.TrimPrefix(class, "java.time.") {
	case "Duration":
		return fold(uint64(first)) + 51*uint32(second)
	case "LocalTime", "OffsetTime":
		return fold(uint64(first*1e9+second)) ^ third
	case "OffsetDateTime":
		return localHash(time.Unix(first, second).UTC()) ^ third
	case "ZonedDateTime":
		return localHash(time.Unix(first, second).UTC()) ^ third ^ bits.RotateLeft32(zone, 3)
	case "Year", "YearMonth":
		return uint32(first) ^ uint32(second)<<27
	case "MonthDay":
		return uint32(second)<<6 + third
	case "Period":
		return uint32(first) + bits.RotateLeft32(uint32(second), 8) + bits.RotateLeft32(third, 16)
	default:
		return zone
	}
}
