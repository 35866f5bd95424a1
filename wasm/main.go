//go:build js && wasm

// Command wasm is the page, and in a Web Worker the engine. The two instances share nothing but
// messages. They come from one file because each file would carry a megabyte of Go's runtime.
package main

import (
	"syscall/js"

	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/wasm/engine"
	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/ui"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
)

func main() {
	if inWorker := js.Global().Get("document").IsUndefined(); inWorker {
		engine.Run(nil)
		return
	}
	err := ui.Run(
		intake.SourceRules{Takes: schema.IsSource, MaxFiles: schema.MaxFiles, MaxBytes: schema.MaxFilesSize},
		intake.TableRules{Matters: folder.Matters, IsTable: service.IsTable, MaxFiles: folder.MaxFiles},
		intake.JobRules{Unpack: service.Unpack, IsSettings: launch.Looks},
	)
	if err != nil {
		panic(err)
	}
}
