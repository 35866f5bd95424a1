// Package record holds records compactly, in batches that the garbage collector need not scan.
//
// A Value is one machine word, and means something only with its schema.Type and its Batch:
//
//	primitive proper        the bits themselves: see Int, Float, Double and Bool
//	box, Enum               one item: the primitive, or the ordinal
//	String                  bytes: UTF-8, with an unpaired surrogate as its three-byte form (WTF-8)
//	BigInteger, BigInt      bytes: shortest big-endian two's complement, as toByteArray gives
//	BigDecimal              two items: the unscaled value as a BigInteger, and the scale
//	UUID                    two items: the most and the least significant half
//	dates and times         two items: seconds since 1970 in UTC, and nanoseconds from 0 to 999,999,999
//	Temporal                bytes: see Parts
//	Union                   two items: the variant's index in Args, and its value, which is not Null
//	Object, Tuple           one item for each of Class.Fields or Args
//	Option                  no item for None, one for Some
//	array, list, set        the elements in the order they were added; a set holds no duplicates
//	map                     key, value, key, value in the order they were added; no duplicate keys
//
// Every type but a primitive proper may also be Null.
package record

import "math"

// Value is a primitive, or a reference into a Batch.
type Value uint64

// Null is the null reference. As a primitive proper the same bits are zero or false, which makes
// it the JVM's default value for every type.
const Null Value = 0

// Int makes a Byte, Short, Char, Int or Long. A Char is one UTF-16 unit.
func Int(n int64) Value { return Value(n) }

// Bool makes a Boolean.
func Bool(b bool) Value {
	if b {
		return 1
	}
	return 0
}

// Float makes a Float.
func Float(f float32) Value { return Value(math.Float32bits(f)) }

// Double makes a Double.
func Double(f float64) Value { return Value(math.Float64bits(f)) }

// Int reads a Byte, Short, Char, Int or Long.
func (v Value) Int() int64 { return int64(v) }

// Bool reads a Boolean.
func (v Value) Bool() bool { return v != 0 }

// Float reads a Float.
func (v Value) Float() float32 { return math.Float32frombits(uint32(v)) }

// Double reads a Double.
func (v Value) Double() float64 { return math.Float64frombits(uint64(v)) }

// A reference is a flag that tells it from Null, a 31-bit length and a 32-bit offset.
const (
	present   = 1 << 63
	maxLength = 1<<31 - 1
)

func reference(offset, length int) Value { return present | Value(length)<<32 | Value(offset) }

func (v Value) offset() int { return int(uint32(v)) }

// Len returns the number of items or bytes behind a reference, and 0 for Null.
func (v Value) Len() int { return int(v >> 32 & maxLength) }
