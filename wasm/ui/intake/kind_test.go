package intake

import (
	"testing"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

func TestEachFileGoesWhereItBelongs(t *testing.T) {
	const line = "24/01/31 10:00:00 INFO MemoryStore: Block rdd_1_0 stored as bytes in memory\n"
	for _, c := range []struct {
		name, start string
		want        state.Input
	}{
		{"driver.txt", line + line, state.Log},
		{"stderr", "Picked up options\n\tat a\n\tat b\n" + line, state.Log},
		{"app.json.gz", `{"level":"INFO","msg":"Block rdd_1_0 stored","logger":"MemoryStore"}`, state.Log},
		{"events.csv", line, state.Records},
		{"access.log", "10.0.0.1 INFO GET /\n", "given"},
		{"shown.txt", line + "+--+\n|id|\n+--+\n", "given"},
		{"Order.SCALA", "", state.Types},
		{"Order.txt", "\ufeffpackage shop\n\n  case class Order(id: Int)", state.Types},
		{"schema", "root\r\n |-- id: long", state.Types},
		{"words", "root\nleaf\n", "given"},
		{"words", "package holiday\nimport duty\n", "given"},
		{"rdd_1_0", javaStream, state.Bytes},
		{"block.bin", "", state.Bytes},
	} {
		if got := kindOf(c.name, c.start, "given"); got != c.want {
			t.Errorf("%s, %q: got %s", c.name, c.start, got)
		}
	}
}
