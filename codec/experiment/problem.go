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
	InShuffle  Input = "shuffle"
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
	// Causes has each reason why the declarations are refused. Several fields may share one.
	Causes []Cause `json:"causes,omitempty"`
}

// Cause is one of the reasons why types are refused.
type Cause struct {
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Field is the ID to add to Experiment.LeftOut to be rid of it, or "".
	Field string `json:"field,omitempty"`
}

// Omissible lists the fields that are to blame, each once.
func (p *Problem) Omissible() (ids []string) {
	listed := map[string]bool{"": true}
	for _, c := range p.Causes {
		if !listed[c.Field] {
			listed[c.Field], ids = true, append(ids, c.Field)
		}
	}
	return ids
}

func (p *Problem) Error() string { return p.Message }

// Problemf makes a problem that names no line.
func Problemf(in Input, format string, args ...any) error {
	return &Problem{In: in, Message: fmt.Sprintf(format, args...)}
}
