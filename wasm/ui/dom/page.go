// Package dom is the page's way to the browser: the render loop, events, the worker and files.
package dom

import (
	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// There is one page, and so one lock over all its state.
var (
	lock        vugu.EventEnv
	afterRender []func()
)

// Run draws root in place of the element that selector finds, and again after every event. It
// calls start first, under the page's lock. A first screen stays until the app has as much to show.
func Run(selector string, root vugu.Builder, app *state.App, start func()) error {
	renderer, err := domrender.New(selector)
	if err != nil {
		return err
	}
	lock = renderer.EventEnv()
	build, err := builderOf(root, app)
	if err != nil {
		return err
	}
	Quietly(start)

	var drawn *drawing
	for more := true; more; more = renderer.EventWait() {
		var built *vugu.BuildResults
		var early bool
		Quietly(func() { built, early = build(), drawn == nil && showsFirstScreen() && !app.Settled() })
		if next := prepare(built, drawn); early {
			adopt(built.Out.Out[0])
		} else if drawn, err = next, renderer.Render(built); err != nil {
			return err
		}
		due := afterRender
		afterRender = nil
		for _, f := range due {
			f()
		}
	}
	return nil
}

// builderOf returns a function that builds one frame.
func builderOf(root vugu.Builder, app *state.App) (func() *vugu.BuildResults, error) {
	builder, err := vugu.NewBuildEnv(lock)
	if err != nil {
		return nil, err
	}
	builder.SetWireFunc(func(component vugu.Builder) {
		if wired, ok := component.(interface{ Wire(*state.App) }); ok {
			wired.Wire(app)
		}
	})
	builder.WireComponent(root)
	return func() (built *vugu.BuildResults) {
		app.Frame(func() { built = builder.RunBuild(root) })
		return built
	}, nil
}

// Update runs f under the page's lock, and then renders. Vugu's own handlers hold the lock already.
func Update(f func()) {
	lock.Lock()
	defer lock.UnlockRender()
	f()
}

// UpdateIf is Update for an f that tells whether to render.
func UpdateIf(f func() (render bool)) {
	lock.Lock()
	if f() {
		lock.UnlockRender()
	} else {
		lock.UnlockOnly()
	}
}

// Quietly is Update without the render.
func Quietly(f func()) {
	lock.Lock()
	defer lock.UnlockOnly()
	f()
}

// AfterRender runs f once the next render is done, without the lock. That is the place for a call
// that fires events at once, such as focus or click.
func AfterRender(f func()) { afterRender = append(afterRender, f) }

// Document returns the browser's document.
func Document() js.Value { return js.Global().Get("document") }

// Focus moves the keyboard's focus to an element, after the next render.
func Focus(id string) {
	AfterRender(func() {
		if element := Document().Call("getElementById", id); element.Truthy() {
			element.Call("focus")
		}
	})
}

// Reveal scrolls no further than it takes to show an element, after the next render.
func Reveal(selector string, focus bool) {
	AfterRender(func() {
		if element := Document().Call("querySelector", selector); element.Truthy() {
			element.Call("scrollIntoView", map[string]any{"block": "nearest"})
			if focus {
				element.Call("focus")
			}
		}
	})
}

// Listen calls f, without the lock, for each such event. Unlike Vugu's handlers it neither renders
// nor copies the target's text.
func Listen(target js.Value, name string, f func(event js.Value)) {
	target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args[0])
		return nil
	}))
}

// Value returns the value of the control that an event happened to.
func Value(event vugu.DOMEvent) string { return event.PropString("target", "value") }

// Checked returns the state of the checkbox that an event happened to.
func Checked(event vugu.DOMEvent) bool { return event.PropBool("target", "checked") }

// glue returns the functions of site/static/boot.js.
func glue() js.Value { return js.Global().Get("kryoscope") }
