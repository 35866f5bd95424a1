package runlog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

// line is a line of a log, out of its wrappings.
type line struct {
	// origin is what a collector put before it to name its source, such as a pod.
	origin string
	second second
	// message has whatever a plain layout puts before Spark's words. Only JSON gives the logger apart.
	message, logger string
}

var colour = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

// tidy takes out what a terminal or a web page adds: colours, and spaces that do not break.
func tidy(text []byte) []byte {
	if bytes.IndexByte(text, '\x1b') >= 0 {
		text = colour.ReplaceAll(text, nil)
	}
	if bytes.Contains(text, []byte("\u00a0")) {
		text = bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" "))
	}
	return text
}

// parseLine takes a tidy line.
func parseLine(raw []byte) (l line) {
	text := string(raw)
	// A collector may wrap a line of JSON in JSON of its own.
	for range 3 {
		if l.origin == "" {
			l.origin, text = cutOrigin(text)
		}
		s := parseStructured(text)
		if s == nil || s.message() == "" {
			break
		}
		text, l.logger, l.origin = string(tidy([]byte(s.message()))), cmp.Or(s.Logger, s.LoggerName, l.logger), cmp.Or(l.origin, s.Kubernetes.Pod)
		l.second = cmp.Or(secondIn(s.time()), l.second)
	}
	l.message, l.second = strings.TrimRight(text, " \r\n"), cmp.Or(l.second, secondIn(text))
	return l
}

// isFrom reports whether one of these classes logged the line, of which before is the start.
func (l line) isFrom(before string, loggers ...string) bool {
	names := strings.FieldsFunc(cmp.Or(l.logger, before), func(r rune) bool { return r < 'A' || r > 'z' || r > 'Z' && r < 'a' })
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(loggers, name) })
}

// structured is a line of JSON: Spark 4's, or that of log4j, Logstash, Docker or Fluent Bit.
// Spark's context holds the same rounded sizes as the message, under misleading keys.
type structured struct {
	Msg        string `json:"msg"`
	Message    string `json:"message"`
	Log        string `json:"log"`
	Logger     string `json:"logger"`
	LoggerName string `json:"loggerName"`
	TS         string `json:"ts"`
	Time       string `json:"time"`
	Timestamp  string `json:"@timestamp"`
	Kubernetes struct {
		Pod string `json:"pod_name"`
	} `json:"kubernetes"`
}

func (s *structured) message() string { return cmp.Or(s.Msg, s.Message, s.Log) }

func (s *structured) time() string { return cmp.Or(s.TS, s.Time, s.Timestamp) }

func parseStructured(text string) *structured {
	start := strings.Index(text, `{"`)
	if start < 0 || !strings.HasSuffix(strings.TrimRight(text, " \r\n"), "}") {
		return nil
	}
	// A key of another type, such as a time in milliseconds, leaves the others filled in.
	s := new(structured)
	_ = json.Unmarshal([]byte(text[start:]), s)
	return s
}

// secondIn finds the first time such as 25/01/31 10:00:00 or 2025-01-31T10:00:00 near the start of text.
func secondIn(text string) second {
	const shape, farthest = "00/00/00 00:00:00", 200
	for i := 0; i+len(shape) <= min(len(text), farthest); i++ {
		t := text[i : i+len(shape)]
		if t[11] != ':' || t[14] != ':' || t[2] != t[5] || t[2] != '/' && t[2] != '-' || t[8] != ' ' && t[8] != 'T' {
			continue
		}
		var n [6]int
		valid := true
		for j := range n {
			tens, ones := t[3*j]-'0', t[3*j+1]-'0'
			n[j], valid = int(tens)*10+int(ones), valid && tens <= 9 && ones <= 9
		}
		if valid && n[1] <= 12 && n[2] <= 31 {
			return second(time.Date(2000+n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], 0, time.UTC).Unix())
		}
	}
	return 0
}
