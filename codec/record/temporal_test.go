package record_test

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
)

// Each want is what Java 17 prints for the text, or "" where it throws.
func TestTemporalText(t *testing.T) {
	for class, cases := range map[string][][2]string{
		"LocalTime": {{"10:15:00", "10:15"}, {"00:00:00.5", "00:00:00.500"}, {"10:15:00.000100", "10:15:00.000100"}, {"10:15:30.", "10:15:30"},
			{"24:00", ""}, {"1:15", ""}, {"10:60", ""}, {"10:15:30.1234567891", ""}, {"", ""}},
		"OffsetTime": {{"10:15:30.1-02:30:15", "10:15:30.100-02:30:15"}, {"10:15+00:00", "10:15Z"}, {"10:15+18:01", ""}, {"10:15", ""}},
		"OffsetDateTime": {{"1969-12-31T23:59:00Z", "1969-12-31T23:59Z"}, {"+12345-01-01t00:00z", "+12345-01-01T00:00Z"}, {"2024-02-29T00:00+02", "2024-02-29T00:00+02:00"},
			{"-0001-01-01T00:00:00.001-18:00", "-0001-01-01T00:00:00.001-18:00"}, {"2023-02-29T00:00Z", ""}, {"+1000000000-01-01T00:00Z", ""}},
		"ZonedDateTime": {{"2024-02-29T10:15:00+01:00[Europe/Paris]", "2024-02-29T10:15+01:00[Europe/Paris]"}, {"2024-01-01T00:00+02:00[UTC]", "2023-12-31T22:00Z[UTC]"},
			{"2024-01-01T00:00+02:00[+01:00]", "2023-12-31T23:00+01:00"}, {"2024-01-01T00:00[Europe/Paris]", ""}, {"2024-01-01T00:00Z[UTC", ""}, {"2024-01-01T00:00Z[]", ""}},
		"Duration": {{"P2DT3H4M5.678S", "PT51H4M5.678S"}, {"-PT-6H+3M", "PT5H57M"}, {"PT-60.5S", "PT-1M-0.5S"}, {"pt1,5s", "PT1.5S"}, {"P0D", "PT0S"}, {"-PT0.000000001S", "PT-0.000000001S"},
			{"PT-9223372036854775808S", "PT-2562047788015215H-30M-8S"}, {"PT9223372036854775808S", ""}, {"P106751991167301D", ""}, {"P1DT", ""}, {"P", ""}, {"PT1M1H", ""}},
		"Period":     {{"P1Y2M3W4D", "P1Y2M25D"}, {"-P1Y-2M", "P-1Y2M"}, {"P0Y", "P0D"}, {"P2147483648D", ""}, {"P", ""}, {"PT1H", ""}},
		"Year":       {{"-0001", "-1"}, {"+12345", "12345"}, {"1000000000", ""}},
		"YearMonth":  {{"0099-01", "0099-01"}, {"+12345-06", "12345-06"}, {"2024-13", ""}, {"24-01", ""}},
		"MonthDay":   {{"--02-29", "--02-29"}, {"--04-31", ""}, {"02-28", ""}},
		"ZoneOffset": {{"+1", "+01:00"}, {"-013015", "-01:30:15"}, {"-00:00", "Z"}, {"01:00", ""}, {"UTC", ""}},
		"ZoneId":     {{"+0130", "+01:30"}, {"UT-0130", "UT-01:30"}, {"UTC+00:00", "UTC"}, {"Etc/GMT+2", "Etc/GMT+2"}, {"New York", ""}, {"A", ""}},
	} {
		runtime := "java.time." + class
		if _, ok := record.ParseTemporal(runtime, []byte(record.TemporalExample(runtime))); !ok {
			t.Errorf("%s refuses its own example", class)
		}
		for _, c := range cases {
			got := ""
			if parts, ok := record.ParseTemporal(runtime, []byte(c[0])); ok {
				got = string(record.AppendTemporal(nil, runtime, parts))
			}
			if got != c[1] {
				t.Errorf("%s %q: got %q, want %q", class, c[0], got, c[1])
			}
		}
	}
}

func TestTemporalParts(t *testing.T) {
	for _, c := range []struct {
		class, text string
		numbers     [3]int64
		region      string
	}{
		{"ZonedDateTime", "1970-01-02T00:00:01.5+01:00[Europe/Paris]", [3]int64{86401, 5e8, 3600}, "Europe/Paris"},
		{"Duration", "PT-0.25S", [3]int64{-1, 75e7}, ""},
		{"ZoneId", "GMT+2", [3]int64{}, "GMT+02:00"},
		{"ZoneId", "+2", [3]int64{2: 7200}, ""},
		{"MonthDay", "--12-31", [3]int64{0, 12, 31}, ""},
	} {
		if got, ok := record.ParseTemporal("java.time."+c.class, []byte(c.text)); !ok || got.Numbers != c.numbers || string(got.Region) != c.region {
			t.Errorf("%s: got %v %s", c.text, got.Numbers, got.Region)
		}
	}
}
