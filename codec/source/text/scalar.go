package text

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// scalar builds a value that holds no others, and is not null, from its text.
func (b *builder) scalar(t *schema.Type, p []byte) (record.Value, *Error) {
	if t.Kind.IsPrimitive() {
		v, fault := b.primitive(t, p)
		if t.Boxed {
			v = b.batch.Add(v)
		}
		return v, fault
	}
	switch t.Kind {
	case schema.String:
		return b.batch.AddBytes(p), nil
	case schema.JavaBigDecimal, schema.ScalaBigDecimal:
		return b.decimal(t, p)
	case schema.JavaBigInteger, schema.ScalaBigInt:
		digits, fault := b.integer(t, p)
		if fault != nil {
			return 0, fault
		}
		return addInteger(b.batch, digits), nil
	case schema.UUID:
		return b.uuid(t, bytes.TrimSpace(p))
	case schema.Enum:
		return b.constant(t.Class, bytes.TrimSpace(p))
	case schema.Temporal:
		return b.temporal(t, bytes.TrimSpace(p))
	default:
		return b.dateOrTime(t, bytes.TrimSpace(p))
	}
}

var integerBits = [...]int{schema.Byte: 8, schema.Short: 16, schema.Int: 32, schema.Long: 64}

func (b *builder) primitive(t *schema.Type, p []byte) (record.Value, *Error) {
	switch t.Kind {
	case schema.Boolean:
		return boolean(t, bytes.TrimSpace(p))
	case schema.Char:
		if r, size := record.DecodeRune(p); size == len(p) && size > 0 && r <= math.MaxUint16 {
			return record.Int(int64(r)), nil
		}
		return 0, mismatch(t, p)
	case schema.Float, schema.Double:
		return b.floating(t, p)
	}
	n, fits := parseLong(p)
	if !fits {
		digits, fault := b.integer(t, p)
		if fault != nil {
			return 0, fault
		}
		n, fits = parseLong(digits)
	}
	if !fits || n>>(integerBits[t.Kind]-1) != n>>63 {
		return 0, outOfRange(t, p)
	}
	return record.Int(n), nil
}

var booleanWords = [...]string{"false", "true", "0", "1", "no", "yes", "f", "t", "n", "y"}

func boolean(t *schema.Type, p []byte) (record.Value, *Error) {
	for i, word := range booleanWords {
		if equalFold(p, word) {
			return record.Bool(i%2 == 1), nil
		}
	}
	return 0, mismatch(t, p)
}

// parseNumber reads p into b.number.
func (b *builder) parseNumber(t *schema.Type, p []byte) *Error {
	if len(p) > MaxDigits {
		return errorf("the number is longer than the limit of %d characters; declare the field as String", MaxDigits)
	}
	if b.number.parse(bytes.TrimSpace(p), b.decimalMark()) {
		return nil
	}
	if b.number.parse(bytes.TrimSpace(p), '.'+','-b.decimalMark()) {
		return errorf("%s is not %s where the decimal mark is %q; change the value, or set the decimal mark", quote(p), aType(t), string(b.decimalMark()))
	}
	return mismatch(t, p)
}

// parseFraction is parseNumber for a type in which 1,234 could mean two things.
func (b *builder) parseFraction(t *schema.Type, p []byte) *Error {
	fault := b.parseNumber(t, p)
	if fault == nil && b.isUnclear(&b.number) {
		return unclearMark(p)
	}
	return fault
}

func unclearMark(p []byte) *Error {
	return errorf(`%s could have thousands or decimals; set the decimal mark to "." or ",", or declare the field as String`, quote(p))
}

func (b *builder) integer(t *schema.Type, p []byte) (digits []byte, fault *Error) {
	if fault := b.parseNumber(t, p); fault != nil {
		return nil, fault
	}
	if b.mark == 0 && b.number.couldBeThousands() {
		return nil, errorf(`%s is not %s, unless its point marks thousands; set the decimal mark, or declare the field as Double`, quote(p), aType(t))
	}
	digits, ok := b.number.integer()
	if !ok {
		return nil, errorf("%s is not %s; write all its digits with no fraction, or declare the field as Double", quote(p), aType(t))
	}
	return digits, nil
}

func (b *builder) floating(t *schema.Type, p []byte) (record.Value, *Error) {
	bits := 64
	if t.Kind == schema.Float {
		bits = 32
	}
	f, special := nonFinite(bytes.TrimSpace(p))
	if !special {
		if fault := b.parseFraction(t, p); fault != nil {
			return 0, fault
		}
		var err error
		if f, err = strconv.ParseFloat(string(b.number.text), bits); err != nil {
			return 0, outOfRange(t, p)
		}
	}
	switch {
	case bits == 64:
		return record.Double(f), nil
	case math.IsNaN(f):
		// A conversion may give any NaN in WebAssembly.
		return record.Float(math.Float32frombits(0x7fc << 20)), nil
	}
	return record.Float(float32(f)), nil
}

func (b *builder) decimal(t *schema.Type, p []byte) (record.Value, *Error) {
	if fault := b.parseFraction(t, p); fault != nil {
		return 0, fault
	}
	n := &b.number
	if max(n.exponent, -n.exponent) > MaxExponent {
		return 0, errorf("the exponent of %s is past the limit of %d; declare the field as String", quote(p), MaxExponent)
	}
	b.scratch = n.appendUnscaled(b.scratch[:0])
	scale := n.fraction - n.exponent
	if b.columns[t] {
		var fits bool
		if b.scratch, scale, fits = b.rescale(t, b.scratch, scale); !fits {
			precision, _ := t.Digits()
			return 0, errorf("%s does not fit decimal(%d,%d); change the value, or declare a wider type", quote(p), precision, scale)
		}
	}
	return b.batch.Add(addInteger(b.batch, b.scratch), record.Int(int64(scale))), nil
}

func isDecimal(k schema.Kind) bool { return k == schema.JavaBigDecimal || k == schema.ScalaBigDecimal }

func (b *builder) uuid(t *schema.Type, p []byte) (record.Value, *Error) {
	digits := bytes.TrimSuffix(bytes.TrimPrefix(p, []byte("{")), []byte("}"))
	if d := digits; len(d) == 36 && d[8] == '-' && d[13] == '-' && d[18] == '-' && d[23] == '-' {
		b.scratch = b.scratch[:0]
		for _, part := range [...][]byte{d[:8], d[9:13], d[14:18], d[19:23], d[24:]} {
			b.scratch = append(b.scratch, part...)
		}
		digits = b.scratch
	}
	var id [16]byte
	if len(digits) != 2*len(id) {
		return 0, mismatch(t, p)
	}
	if _, err := hex.Decode(id[:], digits); err != nil {
		return 0, mismatch(t, p)
	}
	return b.batch.Add(record.Value(binary.BigEndian.Uint64(id[:])), record.Value(binary.BigEndian.Uint64(id[8:]))), nil
}

func (b *builder) constant(enum *schema.Class, p []byte) (record.Value, *Error) {
	if ordinal, _ := b.namesOf(enum).find(p); ordinal >= 0 {
		return b.batch.Add(record.Int(int64(ordinal))), nil
	}
	return 0, errorf("%s is no constant of %s (%s); change the value, or add the constant", quote(p), enum.SimpleName(), listed(enum.Constants))
}

func mismatch(t *schema.Type, p []byte) *Error {
	return errorf("%s is not %s; change the value, or declare the field as String", quote(p), aType(t))
}

func outOfRange(t *schema.Type, p []byte) *Error {
	return errorf("%s is out of range for %s; change the value, or declare a wider type", quote(p), aType(t))
}

// aType names a type with its article: a Long, an Int.
func aType(t *schema.Type) string {
	name := t.String()
	if strings.ContainsAny(name[:1], "AEIOo") {
		return "an " + name
	}
	return "a " + name
}

// listed spells the start of a list of names.
func listed(names []string) string {
	const most = 8
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
