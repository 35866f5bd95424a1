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

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")
	// prefix is the source's name as kubectl, Docker Compose, grep or stern put it.
	prefix = regexp.MustCompile(`^(?:\[(pod/[^\] ]+)\] |([\w.-]+) +\| |([\w./-]*(?:\.log|\.txt|\.json|stderr|stdout)[\w.-]*):|([a-z0-9.-]+-(?:driver|exec-\d+)) [a-z][\w-]* )`)
)

func parseLine(raw []byte) (l line) {
	text := string(raw)
	// A collector may wrap a line of JSON in JSON of its own.
	for range 3 {
		if strings.IndexByte(text, '\x1b') >= 0 {
			text = colour.ReplaceAllString(text, "")
		}
		if l.origin == "" && text != "" && (text[0] < '0' || text[0] > '9') && text[0] != '{' {
			if names := prefix.FindStringSubmatch(text); names != nil && !slices.Contains(logLevels, names[2]) {
				l.origin, text = cmp.Or(names[1:]...), text[len(names[0]):]
			}
		}
		s, ok := parseStructured(text)
		if !ok {
			break
		}
		text, l.logger, l.origin = s.message(), cmp.Or(s.Logger, s.LoggerName, l.logger), cmp.Or(l.origin, s.Kubernetes.Pod)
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

func parseStructured(text string) (s structured, ok bool) {
	start := strings.Index(text, `{"`)
	if start < 0 || !strings.HasSuffix(strings.TrimRight(text, " \r\n"), "}") {
		return s, false
	}
	// A key of another type, such as a time in milliseconds, leaves the others filled in.
	_ = json.Unmarshal([]byte(text[start:]), &s)
	return s, s.message() != ""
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

// containerIn reads the heading that "yarn logs" or "tail" puts above the lines of one source.
func containerIn(text []byte) (name string, ok bool) {
	if rest, ok := bytes.CutPrefix(text, []byte("Container: container_")); ok {
		return "container_" + wordOf(string(rest)), true
	}
	if rest, ok := bytes.CutPrefix(text, []byte("==> ")); ok {
		return strings.CutSuffix(string(rest), " <==")
	}
	return "", false
}
