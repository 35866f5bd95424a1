package msgpack

import (
	"bytes"
	"errors"
	"testing"

	library "github.com/vmihailenco/msgpack/v5"

	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral/neutraltest"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func TestAgainstLibrary(t *testing.T) {
	neutraltest.Run(t, Format, func(t *testing.T, c neutraltest.Case) {
		write := func(compact bool) []byte {
			var block bytes.Buffer
			encoder := library.NewEncoder(&block)
			encoder.UseCompactInts(compact)
			for _, v := range c.Records {
				if err := encode(encoder, v); err != nil {
					t.Fatal(err)
				}
			}
			return block.Bytes()
		}
		formattest.SameBytes(t, c.Block, write(true))
		c.ReadsBack(t, write(false))
	})
}

func encode(e *library.Encoder, v neutraltest.Value) (err error) {
	if v.Null {
		return e.EncodeNil()
	}
	v, tag, symbol := v.Schemaless()
	if symbol != "" {
		return e.EncodeString(symbol)
	}
	if plain := v.Plain('?'); plain != nil {
		return e.Encode(plain)
	}
	items := v.Items()
	switch {
	case tag != "":
		err = errors.Join(e.EncodeMapLen(len(items)+1), e.EncodeString("@type"), e.EncodeString(tag))
	case v.Kind == schema.Object:
		err = e.EncodeMapLen(len(items))
	case v.Kind.IsMap():
		err = e.EncodeMapLen(len(items) / 2)
	default:
		err = e.EncodeArrayLen(len(items))
	}
	for _, item := range items {
		if v.Kind == schema.Object {
			err = errors.Join(err, e.EncodeString(v.Key(item)))
		}
		err = errors.Join(err, encode(e, item))
	}
	return err
}

func TestExamples(t *testing.T) {
	example := func(name, hex, spans, fault string) neutraltest.Example {
		return neutraltest.Example{Name: name, Types: "case class P(n: Short, t: Option[java.time.Instant])", Records: `{"n": 1}`,
			Hex: hex, Spans: spans, Fault: fault}
	}
	neutraltest.CheckExamples(t, Format, []neutraltest.Example{
		example("another order", "82 a174 d6ff0000003c a16e d1ff00",
			"fixmap=2 | t fixstr=1 | t key=t | t ext=4 | t ext type=-1 | t timestamp 32=1970-01-01T00:01:00Z | "+
				"n fixstr=1 | n key=n | n int 16=int 16 | n integer=-256", ""),
		example("out of range", "81 a16e cd8000", "", "byte 4: field P.n: 32768 is out of range for Short"),
		example("another type", "81 a16e a0", "", "byte 3: field P.n: the byte a0 starts no integer"),
		example("another extension", "81 a174 d601 00000000", "", "the extension type 1 is no timestamp"),
		example("a false length", "df ffffffff", "", "a length of 4294967295 cannot be right"),
	})
}

func TestNoAllocation(t *testing.T) { neutraltest.CheckNoAllocation(t, Format) }

func FuzzDecode(f *testing.F) { formattest.Fuzz(f, Format) }
