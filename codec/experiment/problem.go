package experiment

import "fmt"

// Input names one of the user's inputs.
type Input string

// The inputs that a Problem can lie in.
const (
	InRecords  Input = "records"
	InTypes    Input = "types"
	InSettings Input = "settings"
	InCache    Input = "cache"
	InLog      Input = "log"
	InBytes    Input = "bytes"
)

// Problem is a fault in the user's input. The page shows it beside that input.
type Problem struct {
	In Input `json:"in"`
	// Line counts from 1, and is 0 where no line is at fault.
	Line int `json:"line,omitempty"`
	// Message is complete: it names the line, the field and the remedy.
	Message string `json:"message"`
}

func (p *Problem) Error() string { return p.Message }

// Progress is how far a long query has come.
type Progress struct {
	Step  string `json:"step"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// Problemf makes a problem that names no line.
func Problemf(in Input, format string, args ...any) error {
	return &Problem{In: in, Message: fmt.Sprintf(format, args...)}
}
