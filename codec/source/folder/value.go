package folder

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Value is what a partition column holds in all the records of a part.
type Value struct {
	// Text is as the folder's name has it, unescaped.
	Text string
	Null bool
	columnType
}

// Type returns the type that Spark infers for the value's column.
func (v Value) Type() *schema.Type {
	t := &schema.Type{Kind: v.kind, Boxed: v.kind.IsPrimitive()}
	if v.kind == schema.JavaBigDecimal {
		t.Precision = v.digits
	}
	return t
}

// Add adds the value to a batch as a t: its own Type, one that Dataset.as would cast it to, or an
// Option of either. Whether it fails does not depend on the batch.
func (v Value) Add(b *record.Batch, t *schema.Type) (record.Value, error) {
	switch {
	case t.Kind == schema.Option && v.Null:
		return b.New(0), nil
	case t.Kind == schema.Option:
		item, err := v.Add(b, t.Args[0])
		return b.Add(item), err
	case v.Null && t.IsRaw():
		return 0, fmt.Errorf("a folder's name holds null, which %s cannot be; declare it as Option[%s]", t, t)
	case v.Null:
		return record.Null, nil
	}
	value, ok := v.scalar(b, t)
	if !ok {
		return 0, fmt.Errorf("%q in a folder's name is no %s; declare it as %s", v.Text, t, v.Type())
	}
	if t.Boxed {
		value = b.Add(value)
	}
	return value, nil
}

func (v Value) scalar(b *record.Batch, t *schema.Type) (_ record.Value, ok bool) {
	whole, isWhole := wholeDigits(v.Text)
	switch t.Kind {
	case schema.String:
		if v.kind == schema.String {
			return b.AddString(v.Text), true
		}
		own := v.Type()
		own.Boxed = false
		value, ok := v.scalar(b, own)
		return b.AddString(castToString(b, own, value)), ok
	case schema.Boolean:
		return record.Bool(strings.EqualFold(v.Text, "true")), strings.EqualFold(v.Text, "true") || strings.EqualFold(v.Text, "false")
	case schema.Byte, schema.Short, schema.Int, schema.Long:
		n, err := strconv.ParseInt(whole, 10, map[schema.Kind]int{schema.Byte: 8, schema.Short: 16, schema.Int: 32, schema.Long: 64}[t.Kind])
		return record.Int(n), err == nil
	case schema.Float:
		f, ok := parseDouble(v.Text)
		return record.Float(float32(f)), ok
	case schema.Double:
		f, ok := parseDouble(v.Text)
		return record.Double(f), ok
	case schema.JavaBigInteger, schema.ScalaBigInt:
		return addWhole(b, whole), isWhole
	case schema.JavaBigDecimal, schema.ScalaBigDecimal:
		_, scale := t.Digits()
		if t.Precision == 0 && v.kind == schema.JavaBigDecimal {
			scale = 0 // A BigDecimal takes any decimal column as it is.
		}
		return b.Add(addWhole(b, whole+strings.Repeat("0", scale)), record.Int(int64(scale))), isWhole
	case schema.SQLDate, schema.LocalDate:
		at, err := time.Parse(time.DateOnly, v.Text)
		return b.AddTime(at), err == nil
	case schema.Timestamp, schema.Instant, schema.LocalDateTime:
		at, err := time.Parse(timestampLayout, v.Text)
		if err != nil {
			at, err = time.Parse(time.DateOnly, v.Text)
		}
		return b.AddTime(at), err == nil
	default:
		return 0, false
	}
}

func castToString(b *record.Batch, t *schema.Type, v record.Value) string {
	switch t.Kind {
	case schema.Timestamp:
		return b.Time(v).Format(timestampLayout)
	case schema.Double:
		return string(words.AppendJavaFloat(nil, v.Double(), 64))
	default:
		return b.Text(t, v)
	}
}

func addWhole(b *record.Batch, digits string) record.Value {
	n := new(big.Int)
	n.SetString(digits, 10) // The caller knows whether they are digits.
	return b.AddBigInt(n)
}
