package dom

import (
	"errors"
	"strconv"
	"strings"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// A request may take so many milliseconds, and one more for so many bytes that it sends.
const fetchPatience, slowestUpload = 20_000, 50

// Wait blocks until a promise settles. Call it from a goroutine of your own, without the lock.
func Wait(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer settle.Release()
	js.Global().Get("Promise").Call("allSettled", js.Global().Get("Array").Call("of", promise)).Call("then", settle)
	outcome := <-settled
	if outcome.Get("status").String() == "rejected" {
		return js.Undefined(), errors.New(js.Global().Call("String", outcome.Get("reason")).String())
	}
	return outcome.Get("value"), nil
}

// Asset returns the address of a file of this release, which lies beside its stylesheet.
func Asset(name string) string {
	stylesheet := Document().Call("querySelector", "link[rel=stylesheet]").Get("href")
	return js.Global().Get("URL").New(name, stylesheet).Get("href").String()
}

// FetchFile blocks, as Wait does, for a file of this release, which is then kept for use offline.
func FetchFile(name string) (*state.File, error) {
	file, err := Wait(glue().Call("fetchFile", name))
	if err != nil {
		return nil, err
	}
	return named(file), nil
}

// Fetch blocks, as Wait does, for the text at a path beside the page. It posts body, unless that
// is "". Its error is fit to show.
func Fetch(path, body string) (string, error) {
	options := map[string]any{}
	if body != "" {
		options = map[string]any{"method": "POST", "body": body}
	}
	init := js.Global().Call("Object", options)
	// Vugu's Set panics on a value that is itself a js.Value.
	js.Global().Get("Reflect").Call("set", init, "signal", js.Global().Get("AbortSignal").Call("timeout", fetchPatience+len(body)/slowestUpload))
	response, err := Wait(js.Global().Call("fetch", path, init))
	var text js.Value
	if err == nil {
		text, err = Wait(response.Call("text"))
	}
	switch {
	case err != nil && strings.HasPrefix(err.Error(), "TimeoutError"):
		return "", errors.New("the host did not answer in time; try again")
	case err != nil:
		return "", errors.New("the host could not be reached; check the connection and try again")
	case response.Get("ok").Bool():
		return text.String(), nil
	case strings.HasPrefix(response.Get("headers").Call("get", "Content-Type").String(), "text/plain"):
		return "", errors.New(firstPiece(text.String()))
	default:
		return "", errors.New("the host answered with status " + strconv.Itoa(response.Get("status").Int()))
	}
}
