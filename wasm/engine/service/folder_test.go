package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// measureFolder takes paths and contents by turns.
func measureFolder(files ...string) <-chan protocol.Reply {
	var list, contents string
	for i := 0; i < len(files); i += 2 {
		list, contents = list+fmt.Sprintf("%s\x00%d\x00", files[i], len(files[i+1])), contents+files[i+1]
	}
	call := newCall("measure", "{}", "")
	call.Records, call.Folder = slicesOf(list+contents, new(meter)), &protocol.Folder{Name: "users", ListBytes: int64(len(list))}
	return submit(New(func() {}, nil), call)
}

func TestOnlyParquetNeedsTheReader(t *testing.T) {
	text := result[protocol.Measured](t, measureFolder("_SUCCESS", "", "part-00000", userinfo.Rows(3), "part-00001", userinfo.Rows(4)))
	if text.Summary.Records != 7 {
		t.Errorf("two parts have %d records", text.Summary.Records)
	}
	const parquet = "PAR1\x15\x00"
	if reply := <-measureFolder("000000_0", parquet); !reply.NeedsReader || reply.Problem != nil {
		t.Errorf("Parquet gave %+v", reply)
	}
	reply := <-measureFolder("_delta_log/0.json", "{}", "part-0.parquet", parquet)
	if reply.NeedsReader || reply.Problem == nil || !strings.Contains(reply.Problem.Message, "users is a Delta table") {
		t.Errorf("Delta gave %+v", reply)
	}
}

func TestAFooterComesWithItsLength(t *testing.T) {
	var m meter
	file := slicesOf(strings.Repeat("-", 3<<20)+"footer12345678", &m).Open()
	footer := make([]byte, 6)
	_, _ = file.ReadAt(make([]byte, 8), file.Size()-8) // The next read meets any error too.
	if _, err := file.ReadAt(footer, file.Size()-14); err != nil || string(footer) != "footer" || m.reads.Load() != 1 {
		t.Errorf("%q in %d reads: %v", footer, m.reads.Load(), err)
	}
}
