package report

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/words"
)

// Registrator is what was read of a job's own registrations.
type Registrator struct {
	// Register is the new value of Experiment.Register.
	Register []string `json:"register"`
	// Lacks names the classes that the job can meet, and that Register leaves out.
	Lacks []string `json:"lacks,omitempty"`
	// OnlyTraces says that classes were only added to the list that there was.
	OnlyTraces bool `json:"only_traces,omitempty"`
	// Assumed lists the classes that neither an import nor the types place in a package.
	Assumed []string `json:"assumed,omitempty"`
	// Unread has the lines of the calls whose class only running them would tell.
	Unread     []int        `json:"unread,omitempty"`
	Unmodelled []Unmodelled `json:"unmodelled,omitempty"`
}

// Unmodelled is a registration with an ID or a serializer of its own.
type Unmodelled struct {
	// Class is empty where the call does not name one class.
	Class string `json:"class"`
	Line  int    `json:"line"`
	// Matters says that the job can meet the class, so that Kryo's figures would not be the job's.
	Matters bool `json:"matters"`
}

func (u Unmodelled) String() string {
	if u.Class == "" {
		return fmt.Sprintf("line %d: a serializer or an ID of your own is not modelled", u.Line)
	}
	return fmt.Sprintf("line %d: %s has a serializer or an ID of its own, which is not modelled", u.Line, u.Class)
}

// Obstacle returns why Kryo's figures under Register would not be the job's, or nil.
func (r Registrator) Obstacle() error {
	var causes []error
	for _, u := range r.Unmodelled {
		if u.Matters {
			causes = append(causes, errors.New(u.String()))
		}
	}
	return errors.Join(causes...)
}

// IsWhole reports whether Register could take the place of the text that it was read from.
func (r Registrator) IsWhole() bool { return len(r.Assumed)+len(r.Unread)+len(r.Unmodelled) == 0 }

// Notes words all that was not plain, but for Lacks.
func (r Registrator) Notes() (notes []string) {
	const mostNamed = 5
	for _, u := range r.Unmodelled[:min(len(r.Unmodelled), mostNamed)] {
		notes = append(notes, words.Capital(u.String())+".")
	}
	if more := len(r.Unmodelled) - mostNamed; more > 0 {
		notes = append(notes, "The same goes for "+words.Count(more, "further registration")+".")
	}
	var lines []string
	for _, line := range r.Unread {
		lines = append(lines, strconv.Itoa(line))
	}
	if lines != nil {
		notes = append(notes, "The list lacks what is registered at line "+words.List(lines)+", since only running that would tell the class.")
	}
	if len(r.Assumed) > 0 {
		notes = append(notes, "The package is a guess in "+words.List(r.Assumed)+", which these types do not use.")
	}
	return notes
}
