package shell

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/wasm/ui/apply"
	"github.com/kryoscope/kryoscope/wasm/ui/cache"
	"github.com/kryoscope/kryoscope/wasm/ui/inspect"
	"github.com/kryoscope/kryoscope/wasm/ui/logs"
	"github.com/kryoscope/kryoscope/wasm/ui/shuffle"
	"github.com/kryoscope/kryoscope/wasm/ui/sizes"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// view is one tab.
type view struct {
	// id is its name in Experiment.View.Tab.
	id, title string
	component vugu.Builder
	// standsAlone is set if it has something to show without records.
	standsAlone bool
}

// views lists the tabs in order. Each component lasts as long as the page, and keeps its state.
var views = []view{
	{id: "sizes", title: "Sizes", component: new(sizes.View)},
	{id: "bytes", title: "Bytes", component: new(inspect.View), standsAlone: true},
	{id: "cache", title: "Cache", component: new(cache.View)},
	{id: "shuffle", title: "Shuffle", component: new(shuffle.View)},
	{id: "apply", title: "Apply", component: new(apply.View)},
	{id: "log", title: "Log", component: new(logs.View), standsAlone: true},
}

// answering is a view that has an answer of its own for the headline. The others show that of Sizes.
type answering interface {
	// Headline has no lead until there is an answer.
	Headline(*state.App) state.Headline
}

func openView(app *state.App) int {
	return max(0, slices.IndexFunc(views, func(v view) bool { return v.id == app.Experiment().View.Tab }))
}
