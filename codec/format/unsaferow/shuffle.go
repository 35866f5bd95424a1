package unsaferow

import (
	"bytes"
	"cmp"

	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Pairs plans the blocks of a shuffle, which hold no keys. Where the pair has one, it is an Int, and
// becomes a last column. An encoder keeps nothing between rows.
func Pairs(spec wire.Spec, pair wire.Pair) (func() wire.PairEncoder, error) {
	table, err := catalyst.New(spec)
	return func() wire.PairEncoder { return pairEncoder{encoder{table.NewWriter()}, pair.Key != nil} }, err
}

type pairEncoder struct {
	encoder
	keyed bool
}

func (e pairEncoder) Encode(out *wire.Output, b *record.Batch, key, row record.Value) error {
	if e.keyed {
		e.AddColumn(key)
	}
	return e.encoder.Encode(out, b, row)
}

// Columns is some columns of a Dataset, or fields inside them.
type Columns struct {
	table *catalyst.Table
	keys  []catalyst.Key
}

// NewColumns starts an empty list.
func NewColumns(spec wire.Spec) (*Columns, error) {
	table, err := catalyst.New(spec)
	return &Columns{table: table}, err
}

// Add finds a column by the index of an item in each object on the way to it.
func (c *Columns) Add(items []int) error {
	key, err := c.table.Key(items)
	c.keys = append(c.keys, key)
	return err
}

// Paths gives each by the names that lead to it from the row.
func (c *Columns) Paths() [][]string {
	paths := make([][]string, len(c.keys))
	for i, key := range c.keys {
		for _, f := range key {
			paths[i] = append(paths[i], f.Name)
		}
	}
	return paths
}

// NewHash returns a function that gives Spark SQL's hash of the columns in a row. It is not safe for
// concurrent use.
func (c *Columns) NewHash() func(*record.Batch, record.Value) (int32, error) {
	w := c.table.NewWriter()
	var scratch []byte
	return func(b *record.Batch, row record.Value) (int32, error) {
		if err := w.Begin(b, row); err != nil {
			return 0, err
		}
		h := w.Hash(c.keys, row, &scratch)
		return int32(h), w.End()
	}
}

// HashCode returns that of a row, given as it is encoded.
func HashCode(row []byte) int32 { return int32(jvm.Murmur3(row[lengthWidth:], catalyst.HashSeed)) }

// Compare orders encoded rows as Spark's sort does where their hash codes are equal.
func Compare(x, y []byte) int { return cmp.Or(len(x)-len(y), bytes.Compare(x, y)) }
