package protobuf

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral/neutraltest"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// TestAgainstDynamicMessages compiles the derived file, reads the bytes with it, and writes them
// again. The library orders maps and optional fields in its own way, so the sizes must agree.
func TestAgainstDynamicMessages(t *testing.T) {
	neutraltest.Run(t, Format, func(t *testing.T, c neutraltest.Case) {
		root := compileFile(t, c.Codec.Facts().Definition).Messages().Get(0)
		in, out := bytes.NewReader(c.Block), new(bytes.Buffer)
		j := judge{T: t}
		for _, want := range c.Records {
			m := dynamicpb.NewMessage(root)
			if err := protodelim.UnmarshalFrom(in, m); err != nil {
				t.Fatal(err)
			}
			j.item(protoreflect.ValueOfMessage(m), want)
			if _, err := protodelim.MarshalTo(out, m); err != nil {
				t.Fatal(err)
			}
		}
		if j.keysChanged {
			return
		}
		if in.Len() != 0 || out.Len() != len(c.Block) {
			t.Fatalf("of %d bytes the library leaves %d unread, and writes %d", len(c.Block), in.Len(), out.Len())
		}
		c.ReadsBack(t, out.Bytes())
	})
}

func compileFile(t *testing.T, source string) protoreflect.FileDescriptor {
	t.Log(source)
	compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(&protocompile.SourceResolver{
		Accessor: protocompile.SourceAccessorFromMap(map[string]string{"record.proto": source}),
	})}
	files, err := compiler.Compile(t.Context(), "record.proto")
	if err != nil {
		t.Fatal(err)
	}
	return files[0]
}

type judge struct {
	*testing.T
	// keysChanged is set once a map's key loses an unpaired surrogate. The library may merge it with
	// another, and in the library's order it cannot be paired with the original.
	keysChanged bool
}

func isListOrMap(v neutraltest.Value) bool {
	return (v.Kind.IsSequence() || v.Kind.IsMap()) && v.Plain('?') == nil
}

// item compares the root, an element or a map's value. Just those that are optional or
// collections, and a root that is a scalar, may be wrapped.
func (j *judge) item(got protoreflect.Value, want neutraltest.Value) {
	m, isMessage := got.Interface().(protoreflect.Message)
	if want.Optional || isListOrMap(want) || isMessage && m.Descriptor().Name() == "Record" && want.Plain('?') != nil {
		j.fields(m, want)
	} else {
		j.plain(got, want)
	}
}

func (j *judge) fields(m protoreflect.Message, want ...neutraltest.Value) {
	fields := m.Descriptor().Fields()
	if fields.Len() != len(want) || len(m.GetUnknown()) > 0 {
		j.Fatalf("%s has %d fields and the unknown bytes %x, want %d", m.Descriptor().Name(), fields.Len(), m.GetUnknown(), len(want))
	}
	for i, v := range want {
		f := fields.Get(i)
		switch {
		case v.Optional && (!f.HasPresence() || m.Has(f) == v.Null), !v.Optional && f.HasOptionalKeyword():
			j.Fatalf("%s is set: %t; want null %t, optional %t", f.FullName(), m.Has(f), v.Null, v.Optional)
		case v.Null:
		case v.Optional && isListOrMap(v):
			v.Optional = false
			j.fields(m.Get(f).Message(), v)
		case f.IsMap():
			j.entries(m.Get(f).Map(), v.Items())
		case f.IsList():
			j.list(m.Get(f).List(), v)
		default:
			j.plain(m.Get(f), v)
		}
	}
}

func (j *judge) list(got protoreflect.List, want neutraltest.Value) {
	items := want.Items()
	if got.Len()*len(want.Args) != len(items) {
		j.Fatalf("got %d elements of %s, for %d items", got.Len(), want.Type, len(items))
	}
	for i := range got.Len() {
		if want.Kind.IsMap() {
			j.fields(got.Get(i).Message(), items[2*i:2*i+2]...)
		} else {
			j.item(got.Get(i), items[i])
		}
	}
}

func (j *judge) entries(got protoreflect.Map, items []neutraltest.Value) {
	want := map[string]neutraltest.Value{}
	for i := 0; i < len(items); i += 2 {
		want[scalar(items[i])] = items[i+1]
		j.keysChanged = j.keysChanged || items[i].Plain('?') != items[i].Plain('!')
	}
	if got.Len() != len(want) {
		j.Fatalf("got %d entries, want %d", got.Len(), len(want))
	}
	got.Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
		if _, ok := want[key.String()]; !ok {
			j.Fatalf("got the key %q", key)
		}
		j.item(value, want[key.String()])
		return true
	})
}

func (j *judge) plain(got protoreflect.Value, want neutraltest.Value) {
	if want.Kind == schema.Union {
		m := got.Message()
		variant, i := want.Variant()
		f := m.WhichOneof(m.Descriptor().Oneofs().Get(0))
		if f == nil || f.Index() != i {
			j.Fatalf("the oneof of %s holds %v, want a %s", want.Type, f, variant.Type)
		}
		j.plain(m.Get(f), variant)
		return
	}
	if want.Kind == schema.Object || want.Kind == schema.Tuple {
		j.fields(got.Message(), want.Items()...)
		return
	}
	text := got.String()
	if m, ok := got.Interface().(protoreflect.Message); ok && m.Descriptor().FullName() == "google.protobuf.Timestamp" {
		fields := m.Descriptor().Fields()
		text = time.Unix(m.Get(fields.ByName("seconds")).Int(), m.Get(fields.ByName("nanos")).Int()).UTC().String()
	}
	if text != scalar(want) {
		j.Fatalf("got %s, want the %s %s", text, want.Type, scalar(want))
	}
}

func scalar(v neutraltest.Value) string {
	switch v.Kind {
	case schema.Char:
		return fmt.Sprint(v.Bits())
	case schema.Enum:
		return fmt.Sprint(v.Bits() + 1)
	case schema.SQLDate, schema.LocalDate:
		return fmt.Sprint(v.Time().Unix() / (24 * 60 * 60))
	case schema.LocalDateTime:
		return v.Time().String()
	}
	return fmt.Sprint(v.Plain('?'))
}

func TestDefinition(t *testing.T) {
	d := formattest.Load(t, vectors.Case{
		Types: "package shop; import java.util.*;\n" +
			"class Order { long orderID; Integer 数量; Level level; int[] sizes; Map<String, List<UUID>> byTag; enum Level { LOW, veryHigh } }",
		Records: `{"orderID": 150, "数量": 0, "level": "LOW", "sizes": [3, 270], "byTag": {"": []}}` + "\n" +
			`{"orderID": 0, "数量": null, "level": "veryHigh", "sizes": [], "byTag": {}}`,
	}, conf.Spark41)
	codec := d.Compile(t, Format)
	const want = `syntax = "proto3";

package shop;

message Order {
  int64 order_id = 1;
  optional int32 field = 2; // from "数量"
  Level level = 3;
  repeated int32 sizes = 4;
  map<string, ByTagItem> by_tag = 5;
}

message ByTagItem {
  repeated string values = 1; // a UUID
}

enum Level {
  LEVEL_UNSPECIFIED = 0;
  LEVEL_LOW = 1;
  LEVEL_VERY_HIGH = 2;
}
`
	if got := codec.Facts().Definition; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	formattest.SameBytes(t, d.Block(t, codec), []byte("\x12\x08\x96\x01\x10\x00\x18\x01\x22\x03\x03\x8e\x02\x2a\x04\x0a\x00\x12\x00"+"\x02\x18\x02"))
}

func TestAUnionIsAOneof(t *testing.T) {
	d := formattest.Load(t, vectors.Case{Types: neutraltest.Hierarchy.Types, Root: "Event", Records: `"Leave"` + "\n" + `{"@type": "Click", "url": "a"}`}, conf.Spark41)
	codec := d.Compile(t, Format)
	const want = "message EventOneof {\n  oneof kind {\n    Click click = 1;\n    Leave leave = 2;\n  }\n}\n"
	if got := codec.Facts().Definition; !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	formattest.SameBytes(t, d.Block(t, codec), []byte("\x02\x12\x00"+"\x05\x0a\x03\x0a\x01a"))
}

func TestFieldNumbersSkipTheReservedOnes(t *testing.T) {
	var columns, cells []string
	for i := range 19_001 {
		columns, cells = append(columns, fmt.Sprintf("c%d int not null", i)), append(cells, "1")
	}
	d := formattest.Load(t, vectors.Case{Types: strings.Join(columns, ","), Records: strings.Join(cells, "\t")}, conf.Spark41)
	codec := d.Compile(t, Format)
	d.Check(t, codec)
	if want := "c18998 = 18999;\n  int32 c18999 = 20000;"; !strings.Contains(codec.Facts().Definition, want) {
		t.Errorf("the file lacks %q", want)
	}
}

func TestExamples(t *testing.T) {
	example := func(name, hex, spans, fault string) neutraltest.Example {
		return neutraltest.Example{Name: name, Types: "case class P(ns: Seq[Int], s: String)", Records: `{"ns": [], "s": ""}`,
			Hex: hex, Spans: spans, Fault: fault}
	}
	neutraltest.CheckExamples(t, Format, []neutraltest.Example{
		example("repeats apart, packed and not, and an unknown field", "0a 0801 120161 1805 0a0102",
			"message length=10 | ns[0] tag=field 1, VARINT | ns[0] int32=1 | s tag=field 2, LEN | s length=1 | s string=a | "+
				"tag=field 3, VARINT | unknown field=skipped | ns tag=field 1, LEN | ns packed length=1 | ns[1] int32=2", ""),
		example("a field past its message", "02 1202 6162", "", "runs past the length of its message"),
		example("field 0", "02 0001", "", "byte 1: the tag"),
		example("no UTF-8", "03 1201ff", "", "byte 3: field P.s: the text is not valid UTF-8"),
		example("a false length", "ffffffff0f", "", "cannot be right"),
	})
}

func TestNoAllocation(t *testing.T) { neutraltest.CheckNoAllocation(t, Format) }

func FuzzDecode(f *testing.F) { formattest.Fuzz(f, Format) }
