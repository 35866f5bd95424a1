package service

import (
	"encoding/json"
	"testing"

	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func TestAHandleOutlivesItsEngine(t *testing.T) {
	records := userinfo.Rows(50)
	opened := result[protocol.OpenedBlock](t, submit(New(func() {}, nil), newCall("open-block", `{"codec":"kryo"}`, records)))
	look, err := json.Marshal(protocol.Look{Handle: opened.Handle, Record: 41, Length: 8, Relative: true})
	if err != nil {
		t.Fatal(err)
	}
	sight := result[protocol.Sight](t, submit(New(func() {}, nil), newCall("look-at-block", string(look), records)))
	if id := sight.Record.Values[1].Text; id != "42" || sight.Window.Start != sight.Record.Start || len(sight.Window.Data) != 8 {
		t.Errorf("the record with the ID %s, and the window %+v", id, sight.Window)
	}
}
