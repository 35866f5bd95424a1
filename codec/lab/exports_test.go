package lab

import (
	"errors"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/words"
)

func mustExport(t *testing.T, e experiment.Experiment, id string) string {
	t.Helper()
	file, err := mustOpen(t, e).Export(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	return string(file.Content)
}

func TestExportsDescribeTheCurrentCodec(t *testing.T) {
	c := vectors.Load(t, "nested")
	e := experimentOf(c)
	e.Current = api.KryoRegistered
	e.Conf = map[string]string{conf.KryoUnsafe: "TRUE", conf.LZ4BlockSize: "32768", conf.ObjectStreamReset: " 7"}
	block := string(c.Spark(t, conf.Spark41, "kryo-registered.bin"))
	want := map[string]string{
		"sparkconf":         `.set("spark.kryo.classesToRegister", "` + strings.Join(c.Register, ",") + `,[Lcom.shop.model.Order;")`,
		"flags":             "Order;' \\\n--conf spark.serializer.objectStreamReset=7\n",
		"defaults":          "org.apache.spark.serializer.KryoSerializer\n",
		"registrator-scala": "kryo.register(classOf[Array[com.shop.model.Item]])",
		"registrator-java":  "kryo.register(com.shop.model.Item[].class);",
		"program":           "predicted " + words.Number(len(block)) + " bytes (exact)",
		"markdown":          "| kryo-registered | yes | " + words.Number(len(block)) + " | exact |",
		"csv":               "bytes in Item.sku",
		"json":              `"id": "kryo-registered"`,
		"svg":               ">kryo-registered</text>",
		"block":             block,
	}
	for _, offer := range mustOpen(t, e).Exports() {
		if offer.Title == "" || offer.FileName == "" || want[offer.ID] == "" {
			t.Errorf("the offer %+v is incomplete, or not tested", offer)
		}
		wantText(t, mustExport(t, e, offer.ID), want[offer.ID])
	}
	if settings := mustExport(t, e, "defaults"); strings.Count(settings, "\n") != 3 {
		t.Errorf("defaults in other spellings count as changes:\n%s", settings)
	}
}

func TestProgramRequiresRegistrationOnlyWhereItWouldPass(t *testing.T) {
	for name, want := range map[string]bool{"nested": true, "nested-partly-registered": false} {
		e := experimentOf(vectors.Load(t, name))
		e.Current = api.KryoRegistered
		if got := strings.Contains(mustExport(t, e, "program"), conf.RegistrationRequired); got != want {
			t.Errorf("%s requires registration: %t", name, got)
		}
	}
}

func TestProgramOfALargeFilePredictsTheRecordsThatItHolds(t *testing.T) {
	program := mustExport(t, userInfos(100_000), "program")
	held := strings.Count(program, "\nobject:")
	bytes := mustSizes(t, mustOpen(t, userInfos(held))).Codecs[0].Bytes
	wantText(t, program[:4000], "the first "+words.Number(held)+" of 100,000 records", "predicted "+words.Number(bytes)+" bytes")
}

func TestExportRefusesWhatWouldNotRun(t *testing.T) {
	const javaRecord = "public record Point(int x) implements java.io.Serializable {}"
	for _, c := range []struct{ current, id, want string }{
		{api.Kryo, "program", "Point"},
		{api.Java, "registrator-java", "Point"},
		{api.Java, "pdf", `there is no export "pdf"`},
	} {
		_, err := mustOpen(t, experiment.Experiment{Types: javaRecord, Records: `{"x": 1}`, Current: c.current}).Export(t.Context(), c.id)
		if !errors.As(err, new(*experiment.Problem)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %q", c.id, c.current, err, c.want)
		}
	}
}

func TestRegistrationsCoverTheJob(t *testing.T) {
	const types = "case class Row(n: Int, note: Option[Note], price: BigDecimal, @transient log: Log)\ncase class Note(n: Int)\ncase class Log(n: Int)"
	const sql = "org.apache.spark.sql."
	for _, c := range []struct {
		e    experiment.Experiment
		want string
	}{
		{experiment.Experiment{Types: types, Root: "Row"}, "Row,Note,java.math.BigDecimal,[LRow;"},
		{experiment.Experiment{Types: types, Root: "Row", Register: []string{"Other", "Row"}}, "Other,Row,Note,java.math.BigDecimal,[LRow;"},
		{experiment.Experiment{Types: types, Root: "Row", Register: []string{"Other"}}, "Other"},
		{experiment.Experiment{Types: "n int, d decimal(9,2)"}, sql + "types.Decimal"},
		{experiment.Experiment{Types: "n int, d decimal(30,2)", Register: []string{"Record"}}, sql + "types.Decimal,java.math.BigDecimal"},
		{experiment.Experiment{API: "pyspark", Spark: conf.Spark35}, sql + "execution.columnar.DefaultCachedBatch," + sql + "catalyst.expressions.GenericInternalRow"},
	} {
		c.e.Current, c.e.Records = api.KryoRegistered, `{"n": 1}`
		wantText(t, mustExport(t, c.e, "defaults"), "spark.kryo.classesToRegister  "+c.want+"\n")
	}
}

func TestADataFrameOnTheDefaultsHasNothingToSet(t *testing.T) {
	for _, id := range []string{"sparkconf", "flags", "defaults"} {
		wantText(t, mustExport(t, experiment.Experiment{API: "pyspark", Records: "1\n"}, id), "# Nothing to set")
	}
}
