package jvm

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// hash returns a value's hashCode, or with scala set its ##, which differs for boxed numbers.
func (in *Inspector) hash(n *Node, b *record.Batch, v record.Value, scala bool) uint32 {
	switch {
	case n.IsNull(v):
		return 0
	case n.hashesByIdentity():
		in.byIdentity = true
		return 0
	case n.Kind.IsPrimitive():
		return primitiveHash(n.Kind, n.Bits(b, v), scala)
	case n.Kind == schema.Enum:
		return uint32(n.Type.Class.Values[b.Item(v, 0)].ID)
	case n.Kind == schema.Temporal:
		return temporalHash(n.Type.Runtime, b.Parts(v))
	case n.Kind.IsScalar():
		return in.scalarHash(n.Kind, b, v)
	}
	switch k, java := n.Kind, n.Type.IsJava(); {
	case k == schema.Union:
		variant, v := n.Open(b, v)
		return in.hash(variant, b, v, scala)
	case k == schema.Object:
		return in.objectHash(n, b, v)
	case k == schema.Tuple:
		return in.productHash(tupleNameHash(v.Len()), n, b, v)
	case k == schema.Option:
		return in.productHash(stringHash([...]string{"None", "Some"}[v.Len()]), n, b, v)
	case k == schema.Seq && java:
		return in.polynomialHash(1, n, b, v)
	case k == schema.Seq:
		return in.seqHash(n, b, v)
	case java:
		return in.sumHash(n, b, v)
	default:
		return in.unorderedHash(n, b, v)
	}
}

func (in *Inspector) objectHash(n *Node, b *record.Batch, v record.Value) uint32 {
	switch class := n.Type.Class; class.Flavor {
	case schema.JavaRecord, schema.ValueClass:
		return in.polynomialHash(0, n, b, v)
	default:
		return in.productHash(stringHash(class.SimpleName()), n, b, v)
	}
}

// hashesByIdentity reports whether a value here has a hash code that says nothing of its
// contents. A plain class is taken not to override hashCode.
func (n *Node) hashesByIdentity() bool {
	switch class := n.Type.Class; n.Kind {
	case schema.Object:
		if class.Flavor == schema.Module {
			class = class.State
		}
		return class.Flavor != schema.CaseClass && class.Flavor != schema.JavaRecord && class.Flavor != schema.ValueClass
	case schema.Enum:
		return class.Flavor == schema.JavaEnum
	default:
		return n.Kind == schema.Array || n.Type.Runtime == arrayDeque
	}
}

func primitiveHash(k schema.Kind, v record.Value, scala bool) uint32 {
	switch {
	case k == schema.Boolean && v.Bool():
		return 1231
	case k == schema.Boolean:
		return 1237
	case k == schema.Long && scala:
		return scalaLongHash(v.Int())
	case k == schema.Float && scala && v.Float() == 1<<31: // it saturates, as in scalaDoubleHash
		return math.MaxInt32
	case k == schema.Float && scala && !math.IsNaN(float64(v.Float())):
		return scalaDoubleHash(float64(v.Float()))
	case k == schema.Double && scala:
		return scalaDoubleHash(v.Double())
	case k == schema.Long || k == schema.Double:
		return fold(CanonicalBits(k, v))
	default:
		return uint32(CanonicalBits(k, v))
	}
}

func fold(n uint64) uint32 { return uint32(n ^ n>>32) }

func scalaLongHash(n int64) uint32 {
	if n == int64(int32(n)) {
		return uint32(n)
	}
	return fold(uint64(n))
}

// scalaDoubleHash gives a number the hash of the narrowest type that holds it.
func scalaDoubleHash(f float64) uint32 {
	const longLimit = 1 << 63
	switch {
	case f == longLimit: // the JVM's conversion saturates, and converts back to the same double
		return fold(math.MaxInt64)
	case f == math.Trunc(f) && f >= -longLimit && f < longLimit:
		return scalaLongHash(int64(f))
	case float64(float32(f)) == f:
		return math.Float32bits(float32(f))
	default:
		return fold(CanonicalBits(schema.Double, record.Double(f)))
	}
}

func (in *Inspector) scalarHash(k schema.Kind, b *record.Batch, v record.Value) uint32 {
	switch k {
	case schema.String:
		return bytesHash(b.Bytes(v))
	case schema.JavaBigInteger:
		return in.bigIntegerHash(b.Bytes(v))
	case schema.ScalaBigInt:
		return in.bigIntHash(b.Bytes(v))
	case schema.JavaBigDecimal:
		return 31*in.bigIntegerHash(b.Bytes(b.Item(v, 0))) + uint32(b.Item(v, 1))
	case schema.ScalaBigDecimal:
		return in.DecimalHash(b, v)
	case schema.UUID:
		return fold(uint64(b.Item(v, 0) ^ b.Item(v, 1)))
	case schema.Instant:
		return fold(uint64(b.Item(v, 0))) + 51*uint32(b.Item(v, 1))
	case schema.LocalDate, schema.LocalDateTime:
		return localHash(b.Time(v))
	default:
		return fold(uint64(Millis(k, b, v)))
	}
}

func bytesHash(text []byte) (h uint32) {
	for len(text) > 0 {
		r, size := rune(text[0]), 1
		if r >= 0x80 {
			r, size = record.DecodeRune(text)
		}
		if h = 31*h + uint32(firstUnit(r)); r > maxUnit {
			h = 31*h + uint32(secondUnit(r))
		}
		text = text[size:]
	}
	return h
}

func stringHash(s string) uint32 { return bytesHash([]byte(s)) }

func tupleNameHash(arity int) uint32 {
	return bytesHash(strconv.AppendInt(append(make([]byte, 0, 8), "Tuple"...), int64(arity), 10))
}

func (in *Inspector) polynomialHash(h uint32, n *Node, b *record.Batch, v record.Value) uint32 {
	for i, item := range b.Items(v) {
		h = 31*h + in.hash(n.Item(i), b, item, false)
	}
	return h
}

func (in *Inspector) sumHash(n *Node, b *record.Batch, v record.Value) (sum uint32) {
	for i := range n.Size(v) {
		var entry uint32
		for j, part := range n.Items {
			entry ^= in.hash(part, b, b.Item(v, i*len(n.Items)+j), false)
		}
		sum += entry
	}
	return sum
}

// Scala hashes its products and collections with the steps of MurmurHash3.

func mixLast(h, k uint32) uint32 { return h ^ bits.RotateLeft32(k*0xcc9e2d51, 15)*0x1b873593 }

func mix(h, k uint32) uint32 { return bits.RotateLeft32(mixLast(h, k), 13)*5 + 0xe6546b64 }

func avalanche(h uint32) uint32 {
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return h ^ h>>16
}

// productStart begins a product's hash. Only Scala 2.13 mixes in the name of its class.
func (in *Inspector) productStart(name uint32) uint32 {
	const seed = 0xcafebabe
	if in.scala212 {
		return seed
	}
	return mix(seed, name)
}

func (in *Inspector) productHash(name uint32, n *Node, b *record.Batch, v record.Value) uint32 {
	h, arity := in.productStart(name), uint32(0)
	for ; arity < uint32(v.Len()) && n.Kind != schema.Object; arity++ {
		h = mix(h, in.hash(n.Item(int(arity)), b, b.Item(v, int(arity)), true))
	}
	for _, i := range n.hashed { // a value class gives the hashCode of what it wraps
		h, arity = mix(h, in.hash(n.Items[i], b, b.Item(v, i), n.Items[i].Field.Wrapper == nil)), arity+1
	}
	if arity == 0 {
		return name
	}
	return avalanche(h ^ arity)
}

// HashTakesIn reports whether hashing a composite value here hashes its i-th item.
func (n *Node) HashTakesIn(i int) bool {
	return !n.hashesByIdentity() && (n.Kind != schema.Object || slices.Contains(n.hashed, i))
}

// seqHash hashes a List or Vector. Scala 2.13 hashes evenly spaced elements as it does a Range.
func (in *Inspector) seqHash(n *Node, b *record.Batch, v record.Value) uint32 {
	seed := stringHash("Seq")
	h, even := seed, !in.scala212 && v.Len() > 1
	var first, step, last uint32
	for i, item := range b.Items(v) {
		next := in.hash(n.Items[0], b, item, true)
		switch i {
		case 0:
			first = next
		case 1:
			step = next - first
		default:
			even = even && step != 0 && next-last == step
		}
		h, last = mix(h, next), next
	}
	if even {
		return avalanche(mix(mix(mix(seed, first), step), last))
	}
	return avalanche(h ^ uint32(v.Len()))
}

func (in *Inspector) unorderedHash(n *Node, b *record.Batch, v record.Value) uint32 {
	sum, xor, product := uint32(0), uint32(0), uint32(1)
	for i := range n.Size(v) {
		h := in.hash(n.Items[0], b, b.Item(v, i*len(n.Items)), true)
		if n.Kind == schema.Map {
			value := in.hash(n.Items[1], b, b.Item(v, 2*i+1), true)
			h = avalanche(mix(mix(in.productStart(tupleNameHash(2)), h), value) ^ 2)
		}
		sum, xor = sum+h, xor^h
		if !in.scala212 {
			product *= h | 1
		} else if h != 0 {
			product *= h
		}
	}
	seed := stringHash("Set")
	if n.Kind == schema.Map {
		seed = stringHash("Map")
	}
	return avalanche(mixLast(mix(mix(seed, sum), xor), product) ^ uint32(n.Size(v)))
}
