package madeup

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

var nouns = strings.Fields("harbour maple otter quartz lantern fig meadow copper tundra violet saffron kite juniper pebble comet walnut")

// moments spells the dates and times: D is a date, and C a time on the clock.
var moments = map[schema.Kind]string{
	schema.UtilDate: "DTCZ", schema.Timestamp: "DTCZ", schema.Instant: "DTCZ",
	schema.SQLDate: "D", schema.LocalDate: "D", schema.LocalDateTime: "DTC",
}

func (w *writer) scalar(t *schema.Type, name string) {
	name = strings.ToLower(name)
	switch t.Kind {
	case schema.Boolean:
		w.write(strconv.FormatBool(w.random.IntN(2) == 0))
	case schema.Byte, schema.Short:
		w.write(strconv.Itoa(w.random.IntN(100)))
	case schema.Int, schema.Long, schema.JavaBigInteger, schema.ScalaBigInt:
		w.write(strconv.FormatInt(w.whole(t.Kind, name), 10))
	case schema.Float, schema.Double:
		w.write(w.decimal())
	case schema.JavaBigDecimal, schema.ScalaBigDecimal:
		precision, scale := t.Digits()
		w.write(w.digits(min(precision-scale, 3), min(scale, 2)))
	case schema.Enum:
		if constants := t.Class.Constants; len(constants) > 0 {
			w.quote(constants[w.turn(t)%len(constants)])
		} else {
			w.write("null")
		}
	default:
		w.quote(w.text(t, name))
	}
}

func (w *writer) whole(kind schema.Kind, name string) int64 {
	switch {
	case name == "id" && w.depth <= 2:
		return int64(w.record + 1)
	case strings.HasSuffix(name, "id"):
		return 1 + w.random.Int64N(100_000)
	case kind == schema.Long && (name == "ts" || name == "at" || strings.Contains(name, "time")):
		return 1_700_000_000_000 + w.random.Int64N(30_000_000_000)
	case kind == schema.Int:
		return w.random.Int64N(100)
	default:
		return w.random.Int64N(100_000)
	}
}

func (w *writer) decimal() string { return w.digits(3, 2) }

// digits writes a number with up to so many digits before its point, and just so many after it.
func (w *writer) digits(before, after int) string {
	powers := [...]int{1, 10, 100, 1000}
	whole := strconv.Itoa(w.random.IntN(powers[before]))
	if after == 0 {
		return whole
	}
	return fmt.Sprintf("%s.%0*d", whole, after, w.random.IntN(powers[after]))
}

func (w *writer) noun() string { return nouns[w.random.IntN(len(nouns))] }

func (w *writer) text(t *schema.Type, name string) string {
	r := w.random
	switch {
	case t.Kind == schema.Char:
		return w.noun()[:1]
	case t.Kind == schema.UUID:
		return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Int64N(1<<48))
	case t.Kind != schema.String:
		return w.moment(t)
	case strings.Contains(name, "mail"):
		return w.noun() + "@example.org"
	case strings.Contains(name, "url"):
		return "https://example.org/" + w.noun()
	case strings.HasSuffix(name, "id"):
		return fmt.Sprintf("%08x", r.Uint32())
	case r.IntN(3) == 0:
		return w.noun() + " " + w.noun()
	default:
		return w.noun()
	}
}

func (w *writer) moment(t *schema.Type) string {
	r := w.random
	date := fmt.Sprintf("2024-%02d-%02d", 1+r.IntN(12), 1+r.IntN(28))
	clock := fmt.Sprintf("%02d:%02d:%02d", 4+r.IntN(20), r.IntN(60), r.IntN(60))
	if t.Kind != schema.Temporal {
		return strings.NewReplacer("D", date, "C", clock).Replace(moments[t.Kind])
	}
	zone := []string{"Europe/Paris", "+02:00"}[w.turn(t)%2]
	return map[string]string{
		"LocalTime": clock, "OffsetTime": clock + "+02:00", "OffsetDateTime": date + "T" + clock + "+02:00",
		"ZonedDateTime": date + "T" + clock + map[bool]string{true: zone, false: "Z[UTC]"}[zone[0] == '+'],
		"Duration":      "PT" + strconv.Itoa(1+r.IntN(59)) + "M", "Period": "P" + strconv.Itoa(1+r.IntN(28)) + "D",
		"Year": date[:4], "YearMonth": date[:7], "MonthDay": "-" + date[4:], "ZoneOffset": "+02:00", "ZoneId": zone,
	}[strings.TrimPrefix(t.Runtime, "java.time.")]
}
