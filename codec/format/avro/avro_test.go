package avro

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	library "github.com/hamba/avro/v2"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral/neutraltest"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// TestAgainstLibrary has the library parse the derived schema and read the bytes with it.
func TestAgainstLibrary(t *testing.T) {
	neutraltest.Run(t, Format, func(t *testing.T, c neutraltest.Case) {
		definition := c.Codec.Facts().Definition
		parsed, err := library.ParseWithCache(definition, "", &library.SchemaCache{})
		if err != nil {
			t.Fatalf("%v in\n%s", err, definition)
		}
		reader := library.NewReader(nil, 0).Reset(c.Block)
		for i, want := range c.Records {
			got := reader.ReadNext(parsed)
			if reader.Error != nil {
				t.Fatalf("record %d: %v, with\n%s", i, reader.Error, definition)
			}
			compare(t, parsed, got, want)
		}
		if reader.Peek(); reader.Error == nil {
			t.Error("the library leaves bytes unread")
		}
	}, "holds no data")
}

func compare(t *testing.T, s library.Schema, got any, want neutraltest.Value) {
	union, isUnion := s.(*library.UnionSchema)
	if isUnion && want.Kind == schema.Union {
		compareVariant(t, union.Types(), got, want)
		return
	}
	isColumn := isUnion && union.Types()[1].Type() == library.Null // which is nullable even where no value is null
	if !isColumn && isUnion != want.Optional || (got == nil) != want.Null {
		t.Fatalf("%v under %s is not %s with null %t, optional %t", got, s, want.Type, want.Null, want.Optional)
	}
	if want.Null {
		return
	}
	if isUnion {
		if s = union.Types()[1]; isColumn {
			s = union.Types()[0]
		}
		for _, branch := range got.(map[string]any) {
			got = branch
		}
	}
	if reference, ok := s.(*library.RefSchema); ok {
		s = reference.Schema()
	}
	switch s := s.(type) {
	case *library.RecordSchema:
		compareFields(t, s, got, want.Items())
	case *library.ArraySchema:
		compareArray(t, s, got.([]any), want)
	case *library.MapSchema:
		compareMap(t, s, got.(map[string]any), want.Items())
	case *library.EnumSchema:
		if symbol := s.Symbols()[want.Bits()]; got != symbol {
			t.Fatalf("got the symbol %v, want %s", got, symbol)
		}
	default:
		if got, want := fmt.Sprint(inUTC(got)), fmt.Sprint(scalar(want)); got != want {
			t.Fatalf("got %s under %s, want %s", got, s, want)
		}
	}
}

func compareVariant(t *testing.T, branches library.Schemas, got any, want neutraltest.Value) {
	nullable := branches[0].Type() == library.Null
	if nullable != want.Optional && len(want.Args) > 0 || (got == nil) != want.Null {
		t.Fatalf("%v under %s is not %s with null %t, optional %t", got, branches, want.Type, want.Null, want.Optional)
	}
	if want.Null {
		return
	}
	variant, i := want.Variant()
	s := branches[len(branches)-len(want.Args)+i]
	name := string(s.Type())
	if reference, ok := s.(*library.RefSchema); ok {
		s = reference.Schema()
	}
	if named, ok := s.(library.NamedSchema); ok {
		name = named.FullName()
	}
	got, chosen := got.(map[string]any)[name]
	switch {
	case !chosen:
		t.Fatalf("the library does not read the branch %s", name)
	case variant.Kind == schema.JavaBigInteger:
		compareFields(t, s.(*library.RecordSchema), got, []neutraltest.Value{variant})
	default:
		compare(t, s, got, variant)
	}
}

func compareFields(t *testing.T, s *library.RecordSchema, got any, want []neutraltest.Value) {
	if len(s.Fields()) != len(want) || len(got.(map[string]any)) != len(want) {
		t.Fatalf("%s has not %d distinct fields", s, len(want))
	}
	for i, f := range s.Fields() {
		if name := want[i].Name; name != "" && f.Name() != name && f.Doc() != name {
			t.Fatalf("the field %s does not name %s", f.Name(), name)
		}
		compare(t, f.Type(), got.(map[string]any)[f.Name()], want[i])
	}
}

func compareArray(t *testing.T, s *library.ArraySchema, got []any, want neutraltest.Value) {
	items := want.Items()
	if len(got)*len(want.Args) != len(items) {
		t.Fatalf("got %d elements of %s, for %d items", len(got), want.Type, len(items))
	}
	for i, item := range got {
		if want.Kind.IsMap() {
			compareFields(t, s.Items().(*library.RecordSchema), item, items[2*i:2*i+2])
		} else {
			compare(t, s.Items(), item, items[i])
		}
	}
}

func compareMap(t *testing.T, s *library.MapSchema, got map[string]any, items []neutraltest.Value) {
	want := map[string]neutraltest.Value{}
	for i := 0; i < len(items); i += 2 {
		want[items[i].Plain('?').(string)] = items[i+1]
	}
	if len(got) != len(want) {
		t.Fatalf("got %d entries, want %d", len(got), len(want))
	}
	for key, value := range want {
		compare(t, s.Values(), got[key], value)
	}
}

func inUTC(got any) any {
	if at, ok := got.(time.Time); ok {
		return at.UTC()
	}
	return got
}

func scalar(v neutraltest.Value) any {
	switch {
	case v.Kind == schema.Char:
		return v.Bits().Int()
	case v.Kind == schema.LocalDateTime:
		return v.Time().UnixMicro() // ReadNext knows no local timestamps
	case v.Kind >= schema.UtilDate && v.Kind <= schema.LocalDate:
		return v.Time().Truncate(time.Microsecond)
	case v.Precision > 0:
		number, _ := new(big.Rat).SetString(v.Plain('?').(string))
		return number
	}
	return v.Plain('?')
}

func TestDefinition(t *testing.T) {
	d := formattest.Load(t, vectors.Case{
		Types:   "package shop\ncase class Order(id: Long, `ship-to`: String, note: String, next: Option[Order], counts: Map[Int, Short])",
		Records: `{"id": -3, "ship-to": "a", "note": null, "counts": {"1": 64}}`,
	}, conf.Spark41)
	codec := d.Compile(t, Format)
	const want = `{"type": "record", "name": "shop.Order", "fields": [
  {"name": "id", "type": "long"},
  {"name": "ship_to", "doc": "ship-to", "type": "string"},
  {"name": "note", "type": ["null", "string"], "default": null},
  {"name": "next", "type": ["null", "shop.Order"], "default": null},
  {"name": "counts", "type": {"type": "array", "items": {"type": "record", "name": "shop.CountsEntry", "fields": [
    {"name": "key", "type": "int"},
    {"name": "value", "type": "int"}
  ]}}}
]}
`
	if got := codec.Facts().Definition; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	formattest.SameBytes(t, d.Block(t, codec), []byte("\x05\x02a\x00\x00\x02\x02\x80\x01\x00"))
}

func TestUnionsAndGenericClasses(t *testing.T) {
	d := formattest.Load(t, neutraltest.Hierarchy, conf.Spark41)
	codec := d.Compile(t, Format)
	for _, want := range []string{`"name": "web.LeftStringInt"`, `"name": "web.BoxInt"`, `["null", "boolean", "int", "long", {"type": "record"`} {
		if got := codec.Facts().Definition; !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
	formattest.SameBytes(t, d.Block(t, codec), []byte("\x02"+"\x02\x02"+"\x0a\x00\x00\x00\x00\x00\x00\x00\x40"+"\x06"+"\x00\x02a"+"\x00\x02b"+"\x00"+"\x00"))
}

func TestCaseObjectsAreNoEmptyRecords(t *testing.T) {
	d := formattest.Load(t, vectors.Case{Types: neutraltest.Hierarchy.Types, Root: "Seq[Event]",
		Records: "[]\n[" + strings.Repeat(`"Leave",`, MaxEmptyRecords) + `"Leave"]`}, conf.Spark41)
	if _, err := d.Compile(t, Format).NewDecoder().Decode(wire.NewCursor(d.Block(t, d.Compile(t, Format))[1:], 0, nil)); err != nil {
		t.Error(err)
	}
}

func TestDecimalsTakeTheDeclaredScale(t *testing.T) {
	d := formattest.Load(t, vectors.Case{Types: "d decimal(4,1) not null", Records: "0.25\n-0.25\n0.04\n13\n1e2\n"}, conf.Spark41)
	formattest.SameBytes(t, d.Check(t, d.Compile(t, Format)), []byte("\x00\x03"+"\xff\xfd"+"\x00\x00"+"\x00\x82"+"\x03\xe8"))
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ types, records, want string }{
		{"case class Mark()", "{}", "Mark holds no data"},
		{"d decimal(2,1) not null", `{"d": 9.95}`, "9.95 does not fit decimal(2,1)"},
		{"d decimal(2,1) not null", `{"d": -1e1}`, "does not fit decimal(2,1)"},
		{"case class P(s: String)", `{"s": null}`, "field P.s: it holds a null"},
	} {
		d := formattest.Load(t, vectors.Case{Types: c.types, Records: c.records}, conf.Spark41)
		d.Nulls = nil
		if _, err := d.Encode(d.Compile(t, Format)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.types, err, c.want)
		}
	}
}

func TestExamples(t *testing.T) {
	neutraltest.CheckExamples(t, Format, []neutraltest.Example{
		{Name: "blocks with sizes", Root: "Seq[Option[Int]]", Records: "[1, 2]", Hex: "01 04 0203  02 00  00",
			Spans: "block count=-1 | block size=2 | [0] union index=1 (a value follows) | [0] int=-2 | block count=1 | " +
				"[1] union index=0 (null) | end of blocks=0"},
		{Name: "a padded decimal", Types: "d decimal(5,2)", Records: `{"d": 1}`, Hex: "00 ffff6a", Spans: "d union index=0 (a value follows) | d fixed (decimal)=-1.50"},
		{Name: "no such branch", Root: "Seq[Option[Int]]", Records: "[1, 2]", Hex: "02 04", Fault: "byte 1: the record: the union has no branch 2"},
		{Name: "a cut varint", Root: "Long", Records: "1", Hex: "80", Fault: "cut short"},
		{Name: "billions of nothing", Types: "case class E()", Root: "Seq[E]", Records: "[{}]\n[]", Hex: "feffffffff0f", Fault: "objects without data"},
		{Name: "endless recursion", Types: "case class A(all: Seq[B])\ncase class B(b: B)", Root: "A", Records: `{"all": []}`, Hex: "02", Fault: "nested more than"},
	})
}

func TestNoAllocation(t *testing.T) { neutraltest.CheckNoAllocation(t, Format) }

func FuzzDecode(f *testing.F) { formattest.Fuzz(f, Format) }

// The bytes are those of AvroSerializer in Spark 4.1.2.
func TestADataFrameIsMappedAsSparkAvroMapsIt(t *testing.T) {
	d := formattest.Load(t, vectors.Case{
		Types:   "id bigint not null, name string, d decimal(20,1), p decimal(5,2), xs array<int>, m map<string,double>, s struct<a:int>",
		Records: `{"id":1,"name":"a","d":-0.3,"p":1.5,"xs":[1,null],"m":{"k":1},"s":{"a":2}}` + "\n" + `{"id":2,"p":-999.99}`,
	}, conf.Spark41)
	want, _ := hex.DecodeString("0200026100fffffffffffffffffd000000960004000202000002026b00000000000000f03f0000000404020200fe7961020202")
	formattest.SameBytes(t, d.Check(t, d.Compile(t, Format)), want)
}
