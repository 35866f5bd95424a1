package service

import (
	"encoding/json"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func TestAShufflesAnswerDoesNotGrowWithItsReducers(t *testing.T) {
	call := &Call{service: New(func() {}, nil)}
	call.service.running, call.Reply = call, func(protocol.Reply) {}
	call.Experiment = experiment.Experiment{Records: userinfo.Rows(500), Types: userinfo.Types, Reading: experiment.Reading{NullMarker: true}}
	got, err := predictShuffle(t.Context(), call, protocol.CacheArgs{Shuffle: experiment.ShuffleInputs{Key: []string{"name"}, Reducers: 100_000}})
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(got)
	if len(text) > 20_000 || len(got.Bars) != protocol.MostBars || got.Bars[0].Records != got.Own.NullKeys {
		t.Errorf("%d bytes, with %d bars, of which the first is %+v, for %d nulls", len(text), len(got.Bars), got.Bars[0], got.Own.NullKeys)
	}
}
