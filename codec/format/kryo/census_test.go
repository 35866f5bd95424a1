package kryo_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func censusOf(t *testing.T, d formattest.Data) *kryo.Census {
	t.Helper()
	census, err := kryo.NewCensus(d.Spec)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range d.Batches {
		few := *b // A class may then first come in a later batch.
		for few.Records = range slices.Chunk(b.Records, 2) {
			census.Add(&few)
		}
	}
	return census
}

func TestCensusFindsHiddenClasses(t *testing.T) {
	const model = "com.shop.model."
	census := censusOf(t, formattest.Load(t, vectors.Load(t, "nested"), conf.Spark41))
	if got, want := census.Needed(), []string{model + "Order", "[L" + model + "Item;", model + "Address", model + "Item"}; !slices.Equal(got, want) {
		t.Errorf("needs %q, want %q", got, want)
	}
	var got []string
	for _, c := range census.Classes([]string{"java.io.File", model + "Order", model + "Order"}) {
		c.Name, c.Saves = "", 0
		got = append(got, fmt.Sprint(c))
	}
	// Short, Field, Unused, Hidden, BySpark, Registered, ID, FailsFirst
	want := []string{
		"{ File  true false false true 44 0 false}",
		"{ Order  false false false true 45 0 false}",
		"{ Item[] Order.history false true false false -1 0 true}",
		"{ Nil$ Order.items false true true false 143 0 false}",
		"{ Address Order.shipTo false false false false -1 0 false}",
		"{ String Address.city false false true false 1 0 false}",
		"{ Item Order.history false false false false -1 0 false}",
		"{ $colon$colon Order.items false true true false 144 0 false}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("classes:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func sizeWith(t *testing.T, d formattest.Data, register []string) int64 {
	d.Register = register
	return int64(len(d.Block(t, d.Compile(t, kryo.Registered))))
}

func TestSavingsAreWhatEncodingGives(t *testing.T) {
	for seed := range uint64(40) {
		c := sample.New(seed, sample.Options{Without: sample.JavaRecords | sample.LongStrings, Records: 4, MaxItems: 40})
		settings := map[string]string{"spark.kryo.unsafe": fmt.Sprint(seed&2 == 0), "spark.kryo.referenceTracking": fmt.Sprint(seed&4 == 0)}
		d := formattest.Load(t, vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared, Conf: settings}, conf.Versions[seed&1])
		census := censusOf(t, d)

		// Unused names bring Spark's classes, or the user's own, up to the last one-byte ID.
		var register []string
		for i := range []int{0, 55, 77, 81}[seed%5%4] {
			register = append(register, fmt.Sprint("unused.C", i))
		}
		needed := census.Needed()
		register = append(register, needed[:len(needed)/2]...)
		size := sizeWith(t, d, register)
		for _, class := range census.Classes(register) {
			if class.Unused && class.Name != "unused.C0" {
				continue
			}
			var want int64
			if class.Registered {
				want = sizeWith(t, d, slices.DeleteFunc(slices.Clone(register), func(name string) bool { return name == class.Name })) - size
			} else {
				want = size - sizeWith(t, d, append(slices.Clip(register), class.Name))
			}
			if class.Saves != want {
				t.Fatalf("%s saves %d bytes, and the census says %d\n%v", class.Name, want, class.Saves, c)
			}
		}

		d.Conf.RegistrationRequired = true
		if missing := census.Missing(needed); missing != nil || sizeWith(t, d, needed) == 0 {
			t.Fatalf("with all that is needed: %v\n%v", missing, c)
		}
	}
}

func TestMissingRegistrationsComeAllAtOnce(t *testing.T) {
	c := vectors.Load(t, "nested-partly-registered")
	c.Conf = map[string]string{"spark.kryo.registrationRequired": "true"}
	d := formattest.Load(t, c, conf.Spark35)

	_, err := d.Encode(d.Compile(t, kryo.Registered))
	wantError(t, err, `not registered" for [Lcom.shop.model.Item;`, "register [Lcom.shop.model.Item; and com.shop.model.Address,")
	wantError(t, kryo.MissingError(censusOf(t, d).Missing(c.Register)), "com.shop.model.Address and com.shop.model.Item,")
}

func TestAFinalClassMustBeRegisteredEvenWhileNull(t *testing.T) {
	d := formattest.Load(t, vectors.Case{Types: "case class R(day: java.time.LocalDate, at: java.util.Date)", Records: "[null,null]\n[null,null]"}, conf.Spark41)
	if got, want := censusOf(t, d).Needed(), []string{"R", "java.time.LocalDate"}; !slices.Equal(got, want) {
		t.Errorf("needs %q, want %q", got, want)
	}
}

func TestJavaRecordsFail(t *testing.T) {
	const types = "record Point(int x) {} class Shape { java.util.List<Point> points; }"
	d := formattest.Load(t, vectors.Case{Types: types, Root: "Point", Records: `{"x":1}`}, conf.Spark41)
	_, err := kryo.Format.Compile(d.Spec)
	wantError(t, err, "Point is a Java record", "use Java serialization")

	d = formattest.Load(t, vectors.Case{Types: types, Root: "Shape", Records: `{"points":[]}`}, conf.Spark41)
	d.Check(t, d.Compile(t, kryo.Format))

	d = formattest.Load(t, vectors.Case{Types: types, Root: "Shape", Records: `{"points":[{"x":1}]}`}, conf.Spark41)
	_, err = d.Encode(d.Compile(t, kryo.Format))
	wantError(t, err, "Point is a Java record")
	wantError(t, censusOf(t, d).Err(), "Point is a Java record")
}

func TestAJavaRecordWithoutComponentsWorks(t *testing.T) {
	d := formattest.Load(t, vectors.Case{Types: "record Unit() {}", Records: "{}", Register: []string{"Unit"}}, conf.Spark41)
	formattest.SameBytes(t, d.Check(t, d.Compile(t, kryo.Registered)), []byte{44 + 2, 1})
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v; want one with %q", err, part)
		}
	}
}
