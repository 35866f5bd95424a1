package plain

import "strings"

// Name returns what a file is called once it is unpacked, in lower case.
func Name(file string) string { return strings.TrimSuffix(strings.ToLower(file), ".gz") }
