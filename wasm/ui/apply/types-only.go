package apply

import "github.com/kryoscope/kryoscope/wasm/ui/state"

// TypesOnly stands in for the views that measure, while there are types and no records.
type TypesOnly struct {
	state.Wired
	exports Exports
}
