// Package columnar writes what Dataset.cache() holds: batches of rows, stored column by column,
// each column in the encoding that Spark finds smallest.
//
// Spark keeps a batch as objects, not as a stream. Each column's buffer here is Spark's, byte for
// byte. Around the buffers, a batch has its row count and their lengths, and then as many zeros as
// its objects take besides, so that a block is as long as Spark says that it is.
package columnar

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Format is a cached Dataset or DataFrame.
var Format = wire.Format{
	ID:    "columnar",
	Title: "a cached Dataset",
	About: "What Dataset.cache() holds: batches of columns, each in the encoding that makes it smallest.",
	Role:  wire.DatasetCache,
	Compile: func(spec wire.Spec) (wire.Codec, error) {
		c, err := compile(spec)
		if err != nil {
			return nil, err
		}
		return c, nil
	},
}

// fullBatch is the size of its values, before encoding, at which Spark ends a batch early.
const fullBatch = 4 << 20

// intWidth is the width of every count, length and position. Like all of a buffer's numbers, they
// are in the byte order of x86 and ARM.
const intWidth = 4

type codec struct {
	table    *catalyst.Table
	settings conf.Settings
}

func compile(spec wire.Spec) (*codec, error) {
	table, err := catalyst.New(spec)
	return &codec{table, spec.Conf}, err
}

func (c *codec) NewEncoder() wire.Encoder {
	return &encoder{builder: c.newBuilder(), meter: c.newMeter(true)}
}

func (c *codec) NewDecoder() wire.Decoder { return &decoder{codec: c, Reader: c.table.NewReader()} }

func (c *codec) Facts() wire.Facts {
	facts := c.table.Facts()
	facts.Differs = true
	facts.Notes = append(facts.Notes, "The size includes each batch's JVM objects and statistics, as Spark's does. Zeros stand for them in the bytes.")
	if len(c.table.Columns) > sampling.Whole {
		facts.Notes = append(facts.Notes, "Past 400 columns Spark measures only a sample of them, and may report less than the batches take. The cache prediction follows Spark.")
	}
	return facts
}
