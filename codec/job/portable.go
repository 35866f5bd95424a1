package job

import (
	"github.com/kryoscope/kryoscope/codec/format/json"
	"github.com/kryoscope/kryoscope/codec/measure"
)

// Portable returns the form in which records are text that reads as the same records again.
func (w Work) Portable() measure.Form {
	form := measure.Form{Spec: w.Spec()}
	form.Spec.Whole = true
	codec, err := json.Format.Compile(form.Spec)
	if form.Err = err; err == nil {
		form.NewEncoder = codec.NewEncoder
	}
	return form
}
