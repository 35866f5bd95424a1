//go:build conformance

package conformance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/bench"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

// shuffleSettings are few, since each takes a SparkContext of its own.
var shuffleSettings = []map[string]string{
	{},
	{conf.BypassThreshold: "2", conf.ObjectStreamReset: "7", conf.KryoUnsafe: "false", conf.LZ4BlockSize: "1k"},
	{conf.ShuffleCompress: "false", conf.ReferenceTracking: "false", conf.SortedRoundRobin: "false"},
}

// randomShuffle takes the first of a few random keys that we do not refuse, or else none.
func randomShuffle(t *testing.T, seed uint64, version conf.Version) shuffleCase {
	r := rand.New(rand.NewPCG(seed, 15))
	c := shuffleCase{
		name: "seed " + strconv.FormatUint(seed, 10), codec: []string{api.Java, api.Java, api.Kryo, api.KryoRegistered}[r.IntN(4)],
		conf: shuffleSettings[r.IntN(len(shuffleSettings))], partitions: 1 + r.IntN(3),
	}
	var random sample.Case
	if seed%4 == 1 {
		c.codec, c.Data = unsaferow.Format.ID, datasetQuestion(randomDataset(seed, version)).Data
	} else {
		random = sample.New(seed, sample.Options{Without: sample.MissingUID | sample.IdentityKeys | sample.LongStrings, With: sample.AllExtras, Records: 40, MaxItems: 12})
		c.Data, c.standIn = spark.DataOf(random), c.codec == api.Java && len(random.WithoutUID) > 0
	}
	if c.Records = strings.Repeat(c.Records, 3); c.codec == api.KryoRegistered {
		c.register = random.Classes
	}
	d, err := formattest.Parse(vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared, Register: c.register}, version)
	if err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	leeway := trial{Case: random}.leewayOf(d)
	c.loose, c.Reducers = leeway.unordered || leeway.storedHashes, []int{1, 2, 3, 5, 8, 13, 64, 250}[r.IntN(8)]
	fields := keyFields(d.Schema.Root, "")
	for tries := r.IntN(8); tries > 0 && len(fields) > 0; tries-- {
		r.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
		keyed := c
		keyed.Key, keyed.Combine = slices.Clone(fields[:min(max(r.IntN(5)-1, 1), len(fields))]), !c.isSQL() && r.IntN(4) == 0
		if keyed.predict(t, version).Error == "" {
			return keyed
		}
	}
	return c
}

// keyFields lists a type's fields, and those of the classes in them.
func keyFields(t *schema.Type, prefix string) (names []string) {
	add := func(name string, t *schema.Type) {
		if names = append(names, prefix+name); prefix == "" {
			names = append(names, keyFields(t, name+".")...)
		}
	}
	switch {
	case t.Kind == schema.Tuple:
		for i, member := range t.Args {
			add("_"+strconv.Itoa(i+1), member)
		}
	case t.Kind == schema.Object && !t.Class.Library:
		for _, f := range t.Class.Fields {
			if f.Wrapper != nil && !f.InBody {
				names = append(names, prefix+f.Name)
			} else if !f.InBody && !f.Synthetic && !strings.ContainsAny(f.Name, ".`") {
				add(f.Name, f.Type)
			}
		}
	}
	return names
}

const keyedTypes = `package keyed
import java.time._
@SerialVersionUID(1L) case class Times(duration: Duration, time: LocalTime, offsetTime: OffsetTime, offset: OffsetDateTime, zoned: ZonedDateTime,
  year: Year, month: YearMonth, day: MonthDay, period: Period, zone: ZoneId, instant: Instant, stamp: java.sql.Timestamp, date: java.sql.Date)
@SerialVersionUID(1L) case class Inner(s: Option[String], xs: Seq[Option[Short]])
@SerialVersionUID(1L) case class Columns(flag: Boolean, b: Byte, f: Float, d: Double, n: java.lang.Long, money: BigDecimal, bytes: Array[Byte],
  date: LocalDate, at: Instant, span: Duration, inner: Option[Inner], words: List[String])
@SerialVersionUID(1L) case class User(id: Long, name: String, gender: String, thirdParty: String)
sealed trait Event { def user: String }
@SerialVersionUID(1L) case class Click(user: String, x: Int) extends Event
@SerialVersionUID(1L) case class View(page: Long, user: String) extends Event
`

// fixedShuffles has what chance seldom gives: the rarer keys, the switch to Kryo, long blocks under
// each compression, and keys that Spark refuses.
func fixedShuffles() (cases []shuffleCase) {
	add := func(root, codec string, settings map[string]string, rows int, line func(i int) string, inputs ...experiment.ShuffleInputs) {
		var text strings.Builder
		for i := range rows {
			text.WriteString(line(i) + "\n")
		}
		for _, in := range inputs {
			cases = append(cases, shuffleCase{
				name: "fixed " + root, Data: spark.Data{Types: keyedTypes, Root: root, Records: text.String()}, codec: codec, conf: settings, partitions: 3, ShuffleInputs: in,
			})
		}
	}
	by := func(key string) experiment.ShuffleInputs {
		return experiment.ShuffleInputs{Key: strings.Fields(key), Reducers: 7}
	}
	combined := func(key string) experiment.ShuffleInputs {
		return experiment.ShuffleInputs{Key: strings.Fields(key), Combine: true, Reducers: 4}
	}
	add("keyed.Times", api.Java, nil, 28, func(i int) string {
		return fmt.Sprintf(`["PT%[1]dH0.%[1]dS", "10:%02[1]d:01.5", "23:%02[1]d-05:00", "1969-12-%02[1]dT01:02:03.4+05:30", "2024-01-%02[1]dT01:02+01:00[Europe/Paris]", `+
			`"19%02[1]d", "20%02[1]d-11", "--12-%02[1]d", "P-%[1]dY3M-%[1]dD", %[2]q, "1960-01-%02[1]dT01:02:03.000000009Z", "2024-02-%02[1]d 01:02:03.456789", "1950-03-%02[1]d"]`,
			i+1, []string{"UTC", "-03:00", "Asia/Tokyo"}[i%3])
	}, by("duration time offsetTime offset zoned year month day period zone instant stamp date"))
	columns := func(i int) string {
		number := []string{"0.0", "-0.0", `"NaN"`, "1.5", "-3", "1e20"}[i%6]
		return fmt.Sprintf(`[%v, %d, %s, %[3]s, %s, %s, [%[2]d, -1, 3], "1969-12-%02[6]d", "1969-12-%02[6]dT00:00:00.5Z", "PT-%[6]dS", %s, ["é%[6]d", null, ""]]`,
			i%2 == 0, i-30, number, []string{"null", "-5", "9000000000"}[i%3], []string{"1.0", "1.00", "-0.5", "12345678901234567890"}[i%4], i%28+1,
			[]string{"null", `{"s": null, "xs": []}`, `{"s": "日本語", "xs": [-2, null, 7]}`}[i%5%3])
	}
	add("keyed.Columns", unsaferow.Format.ID, nil, 60, columns, by("flag b f d n money bytes date at span inner words"), by("inner.s inner.xs"), by(""))
	add("keyed.Columns", api.Java, nil, 60, columns, by("flag"), by("f"), by("d"), by("n"), by("money"), by("flag d"), by("bytes"),
		combined("d"), combined("money"), combined("bytes"))
	for _, key := range [][2]string{
		{"List[Double]", "[%s]"}, {"Vector[(Boolean, Float)]", "[[true, %s]]"}, {"Set[Double]", "[%s]"},
		{"Map[String, Double]", `{"a": %s}`}, {"java.util.List[java.lang.Double]", "[%s]"},
	} {
		add("("+key[0]+", Int)", api.Java, nil, 24, func(i int) string {
			return fmt.Sprintf("["+key[1]+", 1]", []string{"0.0", "-0.0", `"NaN"`, "1.5"}[i%4])
		}, combined("_1"))
	}
	add("keyed.Event", api.Java, nil, 60, func(i int) string {
		return fmt.Sprintf([]string{`{"@type": "Click", "user": "u%d", "x": 1}`, `{"@type": "View", "page": 2, "user": "u%d"}`}[i%2], i%9)
	}, by("user"))
	word := func(i int) string { return fmt.Sprintf(`"w%d"`, i*i%1009) }
	counted := func(i int) string { return fmt.Sprintf("[%s, %d]", word(i), i) }
	add("String", api.Java, nil, 300, word, by(""), by("value"))
	add("(String, Int)", api.Java, nil, 300, counted, by("_1"), by("_2"), combined("_1"))
	users := strings.Split(bench.JSONRows(userinfo.Rows(60_000)), "\n")
	for i, method := range []string{compress.Snappy, compress.Zstd, compress.Zstd} {
		settings := map[string]string{conf.CompressionCodec: method, conf.BypassThreshold: "5"}
		add("keyed.User", []string{api.Java, api.Kryo}[i/2], settings, len(users)-1, func(i int) string { return users[i] }, by("id"), experiment.ShuffleInputs{Reducers: 1})
	}
	return cases
}
