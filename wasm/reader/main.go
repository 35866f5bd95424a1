//go:build js && wasm

// Command reader is the engine alone, with the Parquet reader. The first load has no room for that,
// so the page fetches it only once Parquet records arrive.
package main

import (
	"github.com/kryoscope/kryoscope/codec/source/parquet"
	"github.com/kryoscope/kryoscope/wasm/engine"
)

func main() { engine.Run(parquet.Open) }
