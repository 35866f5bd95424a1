package e2e

import (
	"io"
	"net/http"
	"testing"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

// Every other test relies on this.
func TestAClickLandsThoughAWorkersAnswersMoveItsTarget(t *testing.T) {
	const restless = `<!doctype html><link rel="icon" href="data:,"><button onclick="clicks++">Count</button><script>
		var clicks = 0, answers = 0;
		new Worker(URL.createObjectURL(new Blob(["setInterval(() => postMessage(0), 1)"]))).onmessage = () =>
			document.body.style.paddingTop = ++answers % 16 * 40 + "px";
	</script>`
	p := browsertest.NewProfile(t)
	p.Go(browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, restless) })))
	const clicks = 10
	for range clicks {
		p.Run("answers = 0")
		p.Wait("answers > 0")
		p.Click("button")
	}
	if got := browsertest.Eval[int](p, "clicks"); got != clicks {
		t.Errorf("%d of %d clicks landed", got, clicks)
	}
}
