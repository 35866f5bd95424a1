package parquet

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// fail abandons the records that are being read, for blame to report.
func fail(format string, args ...any) { panic(&chunk.Fault{Err: fmt.Errorf(format, args...)}) }

// blame is deferred around all reading. It makes an error of any panic, and names the file in it.
func blame(err *error, part *folder.Part) {
	switch cause := recover().(type) {
	case nil:
	case *chunk.Fault:
		*err = cause.Err
	default:
		*err = footer.Corrupt("the reader stumbled over it (%v)", cause)
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %w", part.Path, *err)
	}
}
