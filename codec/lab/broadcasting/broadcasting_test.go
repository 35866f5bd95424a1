package broadcasting_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

// sales has the records of the conformance tests' fixed cases.
func sales(rows int, codec, key string) experiment.Experiment {
	var text strings.Builder
	for i := range rows {
		buyer, note := fmt.Sprint("buyer ", i*i%7919), fmt.Sprintf(`"note %x"`, i*2654435761)
		if i%5 > 1 {
			buyer = "unknown"
		}
		if i%7 == 0 {
			note = "null"
		}
		fmt.Fprintf(&text, "[%d, %d, %d, %q, %s, %d]\n", i+1000, i*7919%100_003-50_000, i%300-150, buyer, note, i%3)
	}
	return experiment.Experiment{
		Types:   "package sent\n@SerialVersionUID(1L) case class Sale(id: Long, shop: Int, till: Short, buyer: String, note: Option[String], kind: Int)",
		Records: text.String(), Codecs: []string{codec}, Shuffle: experiment.ShuffleInputs{Key: strings.Fields(key)}, Cache: experiment.CacheInputs{Partitions: 2},
		Conf: map[string]string{},
	}
}

func broadcast(t testing.TB, e experiment.Experiment) *report.Broadcast {
	t.Helper()
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	answer, err := l.Broadcast(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// The figures are Spark 4.1.2's, under G1.
func TestSizesAreSparksAndRangesHoldThem(t *testing.T) {
	const rows = 40_000
	for _, c := range []struct {
		codec, key string
		spark      [3]int64
	}{
		{"java", "", [3]int64{2_333_566, 1_056_594, 6_234_112}},
		{"kryo", "", [3]int64{1_936_609, 1_029_157, 6_234_112}},
		{"columnar", "id", [3]int64{1_478_404, 4_514_304, 4_103_240}},
		{"columnar", "shop", [3]int64{1_478_404, 4_994_320, 4_583_256}},
		{"columnar", "till shop", [3]int64{1_478_404, 6_291_456, 5_880_392}},
		{"columnar", "note", [3]int64{1_271_054, 7_339_952, 7_339_952}},
		{"columnar", "buyer kind", [3]int64{1_478_404, 7_339_936, 6_815_648}},
		{"columnar", "", [3]int64{1_478_404, 3_463_240, 5_782_592}},
	} {
		whole := sales(rows, c.codec, c.key)
		if c.codec == "columnar" {
			whole.Conf = map[string]string{conf.TestingMemory: "40000000", conf.ReservedMemory: "0"}
		}
		lines, sample := strings.SplitAfter(whole.Records, "\n")[:rows], whole
		rand.New(rand.NewPCG(1, 1)).Shuffle(rows, func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		sample.Records, sample.Cache.Rows = strings.Join(lines[:3000], ""), rows
		projected := broadcast(t, sample)
		for i, size := range broadcast(t, whole).Sizes {
			truth := c.spark[i]
			if truth < size.Low || truth > size.High || i > 0 && c.key != "" && size.Basis != report.Exact {
				t.Errorf("%s by %q: %+v, and Spark has %d", c.codec, c.key, size, truth)
			}
			// The sample's order is not the source's, which only a compressed size depends on.
			compressed := size.ID == report.BroadcastBlocks || size.ID == report.TaskResults && c.codec == "columnar"
			if p := projected.Sizes[i]; !compressed && (truth < p.Low || truth > p.High) || p.Basis != report.Projected || p.High > 2*truth {
				t.Errorf("%s by %q: projected %+v, and Spark has %d", c.codec, c.key, p, truth)
			}
		}
	}
}

func TestOnlyReferencesKeepAValueShared(t *testing.T) {
	held := func(references string, shared ...string) int64 {
		e := sales(300, "kryo", "")
		e.Shared, e.Conf["spark.kryo.referenceTracking"] = shared, references
		return broadcast(t, e).Sizes[2].Bytes
	}
	if apart, tracked, untracked := held("true"), held("true", "Sale.buyer"), held("false", "Sale.buyer"); tracked >= apart || untracked != apart {
		t.Errorf("an executor holds %d bytes unshared, %d with references and %d without", apart, tracked, untracked)
	}
}

func TestTheVerdictNamesTheLimit(t *testing.T) {
	for _, c := range []struct {
		codec, key, maxResult, heap string
		rows                        int64
		want                        string
	}{
		{"java", "", "1g", "1g", 0, "This is small enough"},
		{"java", "", "10k", "1g", 0, "spark.driver.maxResultSize is 10.0 KiB"},
		{"kryo", "", "1g", "1g", 10_000_000, "its storage memory is 434.4 MiB"},
		{"kryo", "", "0", "4t", 3_000_000_000, "it has 3,000,000,000 rows"},
		{"columnar", "id", "0", "100g", 200_000_000, "Spark's cap is 8.0 GiB"},
		{"columnar", "id", "0", "100g", 400_000_000, "Spark's cap is 8.0 GiB"},
		{"columnar", "buyer", "0", "100g", 400_000_000, "fewer than 357,913,941"},
		{"columnar", "id", "0", "100g", 600_000_000, "fewer than 512,000,000"},
	} {
		e := sales(1000, c.codec, c.key)
		e.Conf[conf.MaxResultSize], e.Cache.Heap, e.Cache.Rows = c.maxResult, c.heap, c.rows
		if answer := broadcast(t, e); !strings.Contains(answer.Text, c.want) || answer.Fits != strings.Contains(c.want, "small") {
			t.Errorf("%+v: %s", c, answer.Text)
		}
	}
}

func TestKryoMustKnowTheArray(t *testing.T) {
	e := sales(10, "kryo-registered", "")
	e.Conf[conf.RegistrationRequired], e.Register = "true", []string{"sent.Sale"}
	if answer := broadcast(t, e); !strings.Contains(answer.Error, "[Lsent.Sale;") || answer.Fits || answer.Table() != nil {
		t.Errorf("%+v", answer)
	}
	if e.Register = append(e.Register, "[Lsent.Sale;"); !broadcast(t, e).Fits {
		t.Error("it fails with the array registered too")
	}
}

func TestARefusalKeepsTheCaseOfASetting(t *testing.T) {
	e := sales(10, "kryo", "")
	e.Conf[conf.RegistrationRequired] = "true"
	if answer := broadcast(t, e); !strings.HasPrefix(answer.Rest(), "spark.kryo.registrationRequired is on") {
		t.Error(answer.Text)
	}
}

func TestAnotherHeapHasOtherPages(t *testing.T) {
	e := sales(100, "columnar", "buyer")
	l, err := lab.Open(t.Context(), e, lab.Options{})
	for heap, page := range map[string]int64{"1g": 16 << 20, "8g": 64 << 20, "512m": 4 << 20} {
		e.Cache.Heap = heap
		var answer *report.Broadcast
		if err == nil {
			l, err = l.Reopen(t.Context(), e, lab.Options{})
		}
		if err == nil {
			answer, err = l.Broadcast(t.Context())
		}
		if want := page - 16 + 256*16; err != nil || answer.Sizes[1].Bytes != want {
			t.Fatalf("at %s: %v, %+v, want %d", heap, err, answer, want)
		}
	}
}
