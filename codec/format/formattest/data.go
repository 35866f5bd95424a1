// Package formattest holds the checks that every format must pass.
package formattest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Data is parsed records, with the Spec to compile a format for them.
type Data struct {
	wire.Spec
	Batches []*record.Batch
}

// Load is Parse for a case that must be accepted.
func Load(t testing.TB, c vectors.Case, version conf.Version) Data {
	t.Helper()
	d, err := Parse(c, version)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// Parse reads a case, which may be one of the vectors or a literal.
func Parse(c vectors.Case, version conf.Version) (d Data, err error) {
	d.Register, d.Nulls = c.Register, record.Nulls{}
	if d.Conf, err = conf.Parse(version, c.Conf); err != nil {
		return d, err
	}
	if d.Schema, err = schema.Parse(c.Types, c.Root); err != nil {
		return d, err
	}
	if err := d.Schema.Share(c.Shared); err != nil {
		return d, err
	}
	file, err := text.Open(io.NewSectionReader(strings.NewReader(c.Records), 0, int64(len(c.Records))), text.Options{}, d.Schema)
	if err != nil {
		return d, err
	}
	reader, err := file.Records(d.Schema)
	for err == nil {
		b := new(record.Batch)
		if err = reader.Next(b); err == nil {
			for _, v := range b.Records {
				d.Nulls.Observe(b, d.Schema.Root, v)
			}
			d.Batches = append(d.Batches, b)
		}
	}
	if errors.Is(err, io.EOF) {
		return d, nil
	}
	return d, err
}

// Compile compiles a format that must accept these types.
func (d Data) Compile(t testing.TB, f wire.Format) wire.Codec {
	t.Helper()
	codec, err := f.Compile(d.Spec)
	if err != nil {
		t.Fatalf("%s: %v", f.ID, err)
	}
	return codec
}

// Len returns the number of records.
func (d Data) Len() (n int) {
	for _, b := range d.Batches {
		n += len(b.Records)
	}
	return n
}

// Encode writes all the records as one block.
func (d Data) Encode(codec wire.Codec) ([]byte, error) {
	var out wire.Output
	encoder := codec.NewEncoder()
	if err := d.encode(encoder, &out); err != nil {
		return nil, err
	}
	encoder.Close(&out)
	return out.Bytes, nil
}

// Block is Encode for records that the codec must accept.
func (d Data) Block(t testing.TB, codec wire.Codec) []byte {
	t.Helper()
	block, err := d.Encode(codec)
	if err != nil {
		t.Fatal(err)
	}
	return block
}

func (d Data) encode(encoder wire.Encoder, out *wire.Output) error {
	for _, b := range d.Batches {
		for _, v := range b.Records {
			if err := encoder.Encode(out, b, v); err != nil {
				return err
			}
		}
	}
	return nil
}

// WithoutDerivedUIDs zeroes, in a Java stream, each serialVersionUID that only the compiled class can tell.
func (d Data) WithoutDerivedUIDs(block []byte) []byte {
	const classDesc, uidBytes = 0x72, 8
	block = slices.Clone(block)
	for _, c := range jvm.New(d.Schema, d.Conf.Spark).Classes {
		head := append(binary.BigEndian.AppendUint16([]byte{classDesc}, uint16(len(c.Name))), c.Name...)
		for _, rest, found := bytes.Cut(block, head); found && c.DerivesUID; _, rest, found = bytes.Cut(rest, head) {
			clear(rest[:min(uidBytes, len(rest))])
		}
	}
	return block
}
