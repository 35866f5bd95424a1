package experiment

import (
	"maps"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// WithOldRoot returns an experiment that was stored before the records and the API had a say in
// the root, with the root that it had.
func (e Experiment) WithOldRoot() Experiment {
	e.RootByTypes = strings.TrimSpace(e.Types) != "" && strings.TrimSpace(e.Root) == ""
	return e
}

// Respelled returns an experiment that was stored before there was a choice of API, in the
// spellings that Spark takes. That release also took 64kib, and a unit on any number of bytes.
func (e Experiment) Respelled() Experiment {
	if _, err := conf.ParseSize(e.Cache.Heap, 1); err != nil {
		if bytes, err := conf.ParseAnySize(e.Cache.Heap); err == nil {
			e.Cache.Heap = conf.SizeText(bytes)
		}
	}
	e.Conf = maps.Clone(e.Conf)
	for _, key := range conf.Keys {
		takes := func(value string) bool { return key.Set(new(conf.Settings), value) == nil }
		value, given := e.Conf[key.Name]
		if !given || takes(value) {
			continue
		}
		respelled := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(value), "org.apache.spark.io."), "CompressionCodec")
		if bytes, err := conf.ParseAnySize(value); err == nil {
			respelled = strconv.FormatInt(bytes, 10)
		}
		if takes(respelled) {
			e.Conf[key.Name] = respelled
		}
	}
	return e
}
