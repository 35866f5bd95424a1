package eventlog

import (
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// settings is an application's, or those of the session that submitted a stage.
type settings struct {
	// list has only what conf.Kept leaves, since the rest may be secrets.
	list []conf.Setting
	// These are only for reading the log. execution is the ID of the stage's query, if it has one.
	application string
	execution   int64
	ofQuery     bool
}

func (s *scanner) settings() (all settings) {
	const longestKey = 200
	s.object(func(key []byte) {
		name, value := string(key), s.text()
		switch name {
		case "spark.sql.execution.id":
			all.execution, _ = strconv.ParseInt(value, 10, 64)
			all.ofQuery = true
		case "spark.app.id":
			all.application = value
		}
		if strings.HasPrefix(name, "spark.") && len(name) <= longestKey {
			all.list = appendUpTo(all.list, s.keep(conf.Setting{Key: name, Value: value}))
		}
	})
	return all
}

// keep remembers its answers, since every stage repeats its session's settings.
func (s *scanner) keep(setting conf.Setting) conf.Setting {
	const most, longest = 4096, 4096
	kept, known := s.kept[setting]
	if known {
		return kept
	}
	if kept = conf.Kept(setting.Key, setting.Value); strings.Contains(kept.Value, "(redacted)") {
		kept.Value = ""
	}
	kept.Value = strings.Clone(kept.Value) // so that no part holds on to the rest
	if s.kept == nil || len(s.kept) >= most {
		s.kept = map[conf.Setting]conf.Setting{}
	}
	if len(setting.Value) <= longest {
		s.kept[setting] = kept
	}
	return kept
}

func byKey(a, b conf.Setting) int { return strings.Compare(a.Key, b.Key) }
