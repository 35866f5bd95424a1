package steps

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/realjob"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// firstKeys is how many of conf.Keys, the serializers' and the choice of compression, are always shown.
const firstKeys = 6

// Settings has a control for each of Spark's settings that is modelled.
type Settings struct {
	state.Wired
	own  realjob.Settings
	open bool
	// usual has the defaults of the job's API.
	usual map[string]string
}

// Setting is the control of one key.
type Setting struct {
	Key      conf.Key
	Settings *Settings
}

func isSwitch(key conf.Key) bool { return key.Default == "true" || key.Default == "false" }

func (s *Settings) value(key conf.Key) string {
	return strings.TrimSpace(cmp.Or(s.App.Experiment().Conf[key.Name], s.usual[key.Name]))
}

// Compute is called before each render.
func (s *Settings) Compute() { s.usual = s.App.API().Conf(s.App.Experiment().Spark, nil) }

func (s *Settings) isChanged(key conf.Key) bool { return !s.is(key, s.usual[key.Name]) }

func (s *Settings) is(key conf.Key, value string) bool { return strings.EqualFold(s.value(key), value) }

// setting returns the change that sets a key. A blank value is the default.
func setting(name, value string) func(*experiment.Experiment) {
	return func(e *experiment.Experiment) {
		if e.Conf[name] = value; strings.TrimSpace(value) == "" {
			delete(e.Conf, name)
		}
	}
}

func (s *Settings) tick(key conf.Key, event vugu.DOMEvent) {
	s.App.Change(setting(key.Name, strconv.FormatBool(dom.Checked(event))))
}

// unknown lists the keys, such as from a link, that are not modelled and so have no control.
func (s *Settings) unknown() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.App.Experiment().Conf)), func(name string) bool {
		_, found := conf.Find(name)
		return found
	})
}

func (s *Settings) countChanged(keys []conf.Key) (count int) {
	for _, key := range keys {
		if s.isChanged(key) {
			count++
		}
	}
	return count
}

func (s *Settings) hint() string {
	if changed := s.countChanged(conf.Keys[firstKeys:]); changed > 0 {
		return words.Number(changed) + " changed"
	}
	return "compression, memory, columns"
}

func (s *Settings) reset() {
	s.App.Change(func(e *experiment.Experiment) { e.Conf = nil })
	dom.Focus("settings")
}

// compression returns the short name of the chosen codec, which Spark also takes as a class name.
func (s *Settings) compression() string {
	name := cmp.Or(s.App.Experiment().Conf[conf.CompressionCodec], conf.CompressionCodecs[0])
	parsed, _ := conf.Parse("", map[string]string{conf.CompressionCodec: name}) // The engine reports a bad one.
	return parsed.CompressionCodec
}
