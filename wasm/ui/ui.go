// Package ui is the page.
package ui

import (
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/lessons"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/shell"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

//go:generate ../../build.sh generate

// Run draws the page, and returns only if that fails.
func Run(sources intake.SourceRules, tables intake.TableRules, jobs intake.JobRules) error {
	intake.Sources, intake.Tables, intake.Jobs = sources, tables, jobs
	host := new(dom.Host)
	app := state.New(host)
	host.App = app
	route.StartPage(app, route.Options{Examples: examples.Experiments(), Asides: map[string]route.Opener{lessons.Aside: lessons.Open}})
	start := func() {
		route.Listen()
		app.StartEngine()
	}
	return dom.Run("#app", new(shell.Page), app, start)
}
