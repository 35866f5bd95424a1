package state

import (
	"errors"
	"testing"

	"github.com/kryoscope/kryoscope/wasm/protocol"
)

var viewed = protocol.Query[int, string]{Name: "viewed", Scope: protocol.DrawnThenAll, Leads: true}

func (r *rig) openTable() {
	r.OpenRecords("", &File{Name: "orders", Size: 900, Parts: &Parts{ListBytes: 40, Table: true}})
}

func TestReaderIsFetchedOnDemandAndAgainAfterAFailure(t *testing.T) {
	r := newRig(t, "1", first)
	r.answer(r.expect("first"), "text")
	r.openTable()
	r.EngineReplied(protocol.Reply{ID: r.expect("first").ID, NeedsReader: true}, nil)
	r.expectNothing()
	r.fetched(errors.New("offline"))
	r.expectNothing()
	if waiting, failure := r.AwaitsReader(); !waiting || failure != "offline" || r.answers["first"].Value != nil {
		t.Fatalf("waiting %v, for %q, with the answer %q", waiting, failure, r.answers["first"].Get())
	}

	r.FetchReader()
	r.OpenRecords("2", nil)
	r.answer(r.expect("first"), "text again")
	r.openTable()
	r.EngineReplied(protocol.Reply{ID: r.expect("first").ID, NeedsReader: true}, nil)
	r.fetched(nil)
	r.EngineReady()
	if m := r.expect("first"); r.starts != 2 || m.Folder == nil || m.Folder.ListBytes != 40 {
		t.Errorf("after %d starts, asked of %+v", r.starts, m.Folder)
	}
}

func TestATableIsDrawnFromAndThenReadForTheOpenViewFirst(t *testing.T) {
	r := newRig(t, "1", first, viewed)
	r.openTable()
	for _, want := range []struct {
		query string
		drawn bool
	}{{"first", true}, {"viewed", true}, {"viewed", false}, {"first", false}} {
		m := r.expect(want.query)
		if r.answer(m, "done"); m.Limit > 0 != want.drawn {
			t.Errorf("%s has the limit %d", m.Query, m.Limit)
		}
	}
	r.expectNothing()
}
