package format

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// With notes off, a decoder reads short fields in runs. Whichever byte is spoilt, it must build what
// it builds with notes on.
func TestRunsReadWhatSingleFieldsDo(t *testing.T) {
	c := vectors.Case{
		Types: "case class R(a: String, b: Boolean, c: Byte, d: Short, e: Char, f: Int, g: Float, h: String, i: String, j: Double, k: Long, l: String)",
		Root:  "R", Register: []string{"R"},
		Records: `["ab",true,-1,-2,"\uffee",-3,1.5,"é北\ud7ff",null,-2.5,-4,""]` + "\n" +
			`["",false,1,2,"x",3,0,"0123456789abcdef","",0,4,"保密保密保密"]` + "\n" +
			`["x",false,0,0,"x",0,0,"0123456789abcdefg","😀\u0000",0,0,"a text that keeps the others from the end"]`,
	}
	for _, references := range []string{"true", "false"} {
		c.Conf = map[string]string{conf.ReferenceTracking: references}
		d := formattest.Load(t, c, conf.Spark41)
		for _, f := range []wire.Format{javaser.Format, kryo.Registered} {
			codec := d.Compile(t, f)
			block := d.Check(t, codec)
			for at, was := range block {
				for _, b := range []byte{0, 1, 2, 0x70, 0x74, 0x80, 0xc0, 0xe0, 0xed, 0xf0, was + 1, was ^ 0x80} {
					spoilt := slices.Clone(block)
					spoilt[at] = b
					if quiet, noted := batchesOf(codec, spoilt, nil), batchesOf(codec, spoilt, new(wire.Notes)); quiet != noted {
						t.Fatalf("%s, references %s, byte %d as %#x:\nwithout notes %s\nwith notes    %s", f.ID, references, at, b, quiet, noted)
					}
				}
			}
		}
	}
}

// batchesOf spells out all that a decoder returns, up to its first fault.
func batchesOf(codec wire.Codec, block []byte, notes *wire.Notes) (text string) {
	for decoder, c := codec.NewDecoder(), wire.NewCursor(block, 0, notes); c.More(); {
		b, err := decoder.Decode(c)
		if err != nil {
			return text + "fault"
		}
		text += fmt.Sprintln(c.Offset(), *b)
	}
	return text
}
