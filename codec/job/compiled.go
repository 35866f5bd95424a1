package job

import (
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// compiler keeps the codecs of one data set, since most queries ask for the same ones several times.
type compiler struct {
	mu   sync.Mutex
	done map[compileKey]compiled
}

type compileKey struct {
	format, register string
	schema           *schema.Schema
	settings         conf.Settings
	dataFrame        bool
}

type compiled struct {
	codec wire.Codec
	err   error
}

func (c *compiler) compile(f wire.Format, spec wire.Spec) (wire.Codec, error) {
	const mostKept = 16
	key := compileKey{f.ID, strings.Join(spec.Register, " "), spec.Schema, spec.Conf, spec.DataFrame}
	c.mu.Lock()
	defer c.mu.Unlock()
	found, known := c.done[key]
	if !known {
		if c.done == nil || len(c.done) == mostKept {
			c.done = map[compileKey]compiled{}
		}
		found.codec, found.err = f.Compile(spec)
		c.done[key] = found
	}
	return found.codec, found.err
}
