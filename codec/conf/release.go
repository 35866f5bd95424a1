package conf

import (
	"fmt"
	"strings"
)

// Release is a release line that is taken by name.
type Release struct {
	Line Version
	// Model is the modelled line that stands for it.
	Model Version
	// Differs says how its figures differ from the model's, or is "".
	Differs string
}

// Releases lists them, the default first.
var Releases = []Release{
	{Line: Spark41, Model: Spark41},
	{Line: Spark35, Model: Spark35},
}

// ParseRelease finds the line of a name such as 3.4, 3.4.1 or 3.5.0-amzn-1. No name is the default.
func ParseRelease(name string) (Release, error) {
	bare := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "spark"), " -v")
	for _, r := range Releases {
		if rest, found := strings.CutPrefix(bare, string(r.Line)); name == "" || found && (rest == "" || rest[0] == '.' || rest[0] == '-') {
			return r, nil
		}
	}
	return Release{}, fmt.Errorf("%q is not a modelled Spark version; choose one from %s to %s", name, Releases[len(Releases)-1].Line, Releases[0].Line)
}
