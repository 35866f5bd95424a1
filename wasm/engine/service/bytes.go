package service

import (
	"context"
	"errors"
	"io"
	"reflect"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// shelf keeps the block of each side of the Bytes view.
type shelf struct {
	blocks [2]shelved
	serial int
}

type shelved struct {
	key    blockKey
	serial int
	block  *explain.Block
}

// blockKey is all that a block's bytes and their meaning depend on.
type blockKey struct {
	name       protocol.BlockName
	source     int
	limit      int64
	experiment experiment.Experiment
}

func openBlock(ctx context.Context, call *Call, name protocol.BlockName) (protocol.OpenedBlock, error) {
	found, err := call.block(ctx, protocol.BlockHandle{BlockName: name, Limit: call.Limit})
	if err != nil {
		return protocol.OpenedBlock{}, err
	}
	return protocol.OpenedBlock{Handle: protocol.BlockHandle{BlockName: name, Serial: found.serial, Limit: call.Limit}, Stream: found.block.Report}, nil
}

func lookAtBlock(ctx context.Context, call *Call, look protocol.Look) (protocol.Sight, error) {
	found, err := call.block(ctx, look.Handle)
	if err != nil {
		return protocol.Sight{}, err
	}
	sight := protocol.Sight{Asked: look, Record: found.block.Record(look.Record, look.Around)}
	if look.Relative {
		look.Offset += sight.Record.Start
	}
	sight.Window = found.block.Window(look.Offset, look.Length)
	return sight, nil
}

func copyBlock(ctx context.Context, call *Call, handle protocol.BlockHandle) (protocol.None, error) {
	found, err := call.block(ctx, handle)
	if err == nil {
		_, err = call.Download.Write(found.block.Data())
	}
	return protocol.None{}, err
}

// block returns the block of a handle. One that is off the shelf, as after a restart of the
// engine, is made again from the call's experiment.
func (c *Call) block(ctx context.Context, handle protocol.BlockHandle) (shelved, error) {
	s := &c.service.shelf
	c.Limit = handle.Limit
	key := blockKey{handle.BlockName, c.Source, c.Limit, c.Experiment}
	kept := &s.blocks[handle.Side]
	if kept.block != nil && kept.key.name == key.name && (kept.serial == handle.Serial || reflect.DeepEqual(kept.key, key)) {
		return *kept, nil
	}
	block, err := c.explain(ctx, handle.BlockName)
	if err != nil {
		return shelved{}, err
	}
	// Counting on from the clock, a restarted engine never repeats a serial that the page still holds.
	s.serial = max(s.serial+1, int(time.Now().UnixMilli()))
	*kept = shelved{key, s.serial, block}
	return *kept, nil
}

func (c *Call) explain(ctx context.Context, name protocol.BlockName) (*explain.Block, error) {
	if name.Given == 0 {
		l, err := c.Lab(ctx)
		if err != nil {
			return nil, err
		}
		if name.Shuffled {
			return l.ExplainShuffle(ctx, name.Codec, explain.AnyTask, name.Reducer)
		}
		return l.Explain(ctx, name.Codec)
	}
	data, err := c.givenBytes(name.Pasted)
	if err != nil {
		return nil, &experiment.Problem{In: experiment.InBytes, Message: err.Error()}
	}
	if _, err := explain.FormatOf("", data); err == nil {
		return lab.ExplainBytes(ctx, c.Experiment, "", data)
	}
	if f, err := job.Format(name.Codec); err == nil && f.Untyped != nil {
		return nil, experiment.Problemf(experiment.InBytes, "these bytes do not start with % x, as %s does; choose the codec that wrote them", f.Magic, f.Title)
	}
	if l, err := c.Lab(ctx); err == nil {
		return l.ExplainBytes(ctx, name.Codec, data)
	}
	// The types alone will do, where there are no records or they have a fault.
	return lab.ExplainBytes(ctx, c.Experiment, name.Codec, data)
}

func (c *Call) givenBytes(pasted bool) ([]byte, error) {
	if c.File == nil {
		return nil, errors.New("there are no bytes to explain")
	}
	if c.File.Size() > explain.MaxText {
		return nil, explain.ErrTooLarge
	}
	content := make([]byte, c.File.Size())
	if _, err := io.ReadFull(c.File, content); err != nil {
		return nil, err
	}
	if pasted {
		return explain.FromText(string(content))
	}
	return explain.FromFile(content)
}
