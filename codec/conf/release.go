package conf

import (
	"cmp"
	"fmt"
	"strings"
)

// Version is a Spark release line. Those that are modelled sort as their text does.
type Version string

// The modelled release lines. Spark 4 runs on Scala 2.13, and Spark 3 on Scala 2.12.
const (
	Spark41 Version = "4.1"
	Spark40 Version = "4.0"
	Spark35 Version = "3.5"
	Spark34 Version = "3.4"
	Spark33 Version = "3.3"
	Spark32 Version = "3.2"
)

// Lines lists them all, the default first. Versions has the last of each major version, which every
// test holds to Spark; the others are modelled as differences from those.
var (
	Lines    = []Version{Spark41, Spark40, Spark35, Spark34, Spark33, Spark32}
	Versions = []Version{Spark41, Spark35}
)

// ParseVersion finds the line of a release such as 3.4, 3.4.1 or 3.5.0-amzn-1. No name is the default.
func ParseVersion(name string) (Version, error) {
	bare := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "spark"), " -v")
	for _, line := range Lines {
		if rest, found := strings.CutPrefix(bare, string(line)); name == "" || found && (rest == "" || rest[0] == '.' || rest[0] == '-') {
			return line, nil
		}
	}
	return "", fmt.Errorf("%q is not a modelled Spark version; choose one from %s to %s", name, Lines[len(Lines)-1], Lines[0])
}

// IsSpark3 reports whether its major version is that.
func (v Version) IsSpark3() bool { return strings.HasPrefix(string(v), "3.") }

// Last returns the one of Versions that has the same major version.
func (v Version) Last() Version {
	if v.IsSpark3() {
		return Spark35
	}
	return Spark41
}

// defaultOf returns a key's default, where this line has another than the last.
func (v Version) defaultOf(key Key) string {
	if key.Name == KryoUnsafe && v.IsSpark3() && v < Spark34 {
		return "false"
	}
	return key.Default
}

// since has the line that brought each key that not all of them have.
var since = map[string]Version{OverheadFactor: Spark33, LeastOverhead: Spark40}

// Has reports whether a line knows one of Keys.
func (v Version) Has(key string) bool { return cmp.Or(v, Lines[0]) >= since[key] }
