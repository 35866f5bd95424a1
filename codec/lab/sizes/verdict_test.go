package sizes

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func TestVerdicts(t *testing.T) {
	row := func(id, title string, size int64) report.Size {
		return report.Size{Codec: report.Codec{ID: id, Title: title, Caches: id != "avro"}, Bytes: size, PerRecord: float64(size), Basis: report.Exact}
	}
	estimated := func(r report.Size) report.Size { r.Basis = report.Estimated; return r }
	java, failed := row("java", "Java", 100), report.Size{Error: "not Serializable"}
	for want, rows := range map[string][]report.Size{
		"Java takes 100.0 bytes a record.":                                                                  {java},
		"Java takes 100.0 bytes a record. Unregistered Kryo is 2.5 times the size of Java.":                 {java, row("kryo", "Kryo", 250)},
		"Java is the smallest here, 20% smaller than registered Kryo.":                                      {java, row("kryo-registered", "registered Kryo", 125)},
		"Registered Kryo is tied, within the error of the estimate, with Java.":                             {estimated(java), estimated(row("kryo-registered", "registered Kryo", 95))},
		"Registered Kryo is 5% smaller than Java. Avro is smaller still, but Spark does not cache with it.": {java, row("kryo-registered", "registered Kryo", 95), row("avro", "Avro", 40)},
		"Kryo takes 60.0 bytes a record. Java serialization fails on these records.":                        {failed, row("kryo", "Kryo", 60)},
		"None of the chosen codecs can write these records. Each row says why.":                             {failed},
	} {
		if got := compare(rows, rows[0]).Text; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestNoWinnerIsCalledInsideTheSpread(t *testing.T) {
	titles := []string{"a", "b"}
	if got := fastest(titles, []report.Duration{{Low: 9, Median: 10, High: 12}, {Low: 11, Median: 14, High: 15}}); got != "" {
		t.Errorf("overlapping spreads gave %q", got)
	}
	if got := fastest(titles, []report.Duration{{Low: 13, Median: 14, High: 15}, {Low: 9, Median: 10, High: 12}}); got != "b" {
		t.Errorf("separate spreads gave %q", got)
	}
}
