package sample

import (
	"fmt"
	"strings"
)

var (
	temporalNames = strings.Fields("LocalTime OffsetTime OffsetDateTime ZonedDateTime Duration Period Year YearMonth MonthDay ZoneOffset ZoneId")
	// ZoneOffset keeps one object for each quarter of an hour, and writes those in one byte.
	offsets = strings.Fields("Z Z +01:00 +02:00 -08:00 +05:45 -00:15 +18:00 -18:00 +00:20 -03:07 +01:02:03")
	// regions has each one's offset in January, in every year from 1990 to 2037.
	regions = [][2]string{
		{"UTC", "Z"}, {"GMT", "Z"}, {"Europe/London", "Z"}, {"Europe/Paris", "+01:00"}, {"Asia/Kolkata", "+05:30"},
		{"America/Los_Angeles", "-08:00"}, {"UTC+02:00", "+02:00"},
	}
)

// temporal spells a value of a class of java.time, as its parse method takes it.
func (g *generator) temporal(class string) string {
	moment := g.time(LocalDateTime)
	date, clock, _ := strings.Cut(moment, "T")
	switch class {
	case "LocalTime":
		return clock
	case "OffsetTime":
		return clock + pick(g, offsets...)
	case "ZonedDateTime":
		if region := pick(g, regions...); g.oneIn(2) {
			return fmt.Sprintf("%d-01-%02dT%s%s[%s]", 1990+g.IntN(48), 1+g.IntN(31), clock, region[1], region[0])
		}
		return moment + pick(g, offsets...)
	case "OffsetDateTime":
		return moment + pick(g, offsets...)
	case "Duration":
		fraction := clock[len("15:04:05"):]
		return pick(g, "PT0S", "PT15M", "P2DT3H4M", "PT-0.5S", fmt.Sprintf("PT%d%sS", g.integer()>>12, fraction), fmt.Sprintf("PT%dH%dM", g.IntN(100), g.IntN(60)))
	case "Period":
		return pick(g, "P0D", "P2W", "P-1M", fmt.Sprintf("P%dD", int32(g.integer())), fmt.Sprintf("P%dY%dM%dD", g.IntN(200), g.IntN(30), g.IntN(400)))
	case "Year":
		return date[:len("2006")]
	case "YearMonth":
		return date[:len("2006-01")]
	case "MonthDay":
		return "-" + date[len("2006"):]
	case "ZoneId":
		return pick(g, pick(g, regions...)[0], pick(g, offsets...))
	default:
		return pick(g, offsets...)
	}
}

// joda spells a value of one of Joda's classes, which count in milliseconds.
func (g *generator) joda(class string) string {
	switch class {
	case "LocalDate":
		return g.time(LocalDate)
	case "LocalDateTime":
		return strings.TrimSuffix(g.time(UtilDate), "Z")
	default:
		return strings.TrimSuffix(g.time(UtilDate), "Z") + pick(g, "Z", "Z", "+02:00", "-05:30")
	}
}
