package dom

import (
	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// The first screen is the page as site/firstscreen drew it at build time. Vugu takes its elements
// over by their places, so a box keeps its focus, its caret and its undo history.

// Draw needs no browser. It returns the elements that Run would first render over the first
// screen, and calls answer each time that they wait for the engine.
func Draw(root vugu.Builder, app *state.App, answer func() error) (*vugu.VGNode, error) {
	build, err := builderOf(root, app)
	for ; err == nil; err = answer() {
		if built := build(); app.Settled() {
			prepare(built, nil)
			return built.Out.Out[0], nil
		}
	}
	return nil, err
}

func showsFirstScreen() bool {
	return Document().Call("querySelector", "[data-early]:not([data-early=outline])").Truthy()
}

// adopt gives the first screen's elements to their vg-js-create, ahead of the first render. The
// engine is thus asked about what has been typed there.
func adopt(n *vugu.VGNode) {
	for _, attr := range n.Attr {
		if attr.Key != "id" || n.JSCreateHandler == nil {
			continue
		}
		if element := Document().Call("getElementById", attr.Val); element.Truthy() {
			n.JSCreateHandler.JSValueHandle(element)
		}
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		adopt(child)
	}
}
