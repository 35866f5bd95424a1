package text

import (
	"slices"
	"strconv"
	"strings"
)

// KeyOf returns the key or column that inference gave a field of this name. It undoes fieldName.
func KeyOf(field string) string {
	const escape, digits = "_u", 4
	if key, renamed := strings.CutSuffix(field, "_"); renamed && slices.Contains(inheritedMembers, key) {
		return key
	}
	parts := strings.Split(field, escape)
	for i, part := range parts[1:] {
		n, err := strconv.ParseUint(part[:min(digits, len(part))], 16, 16)
		if parts[i+1] = escape + part; err == nil && len(part) >= digits && fieldName(string(rune(n))) == escape+part[:digits] {
			parts[i+1] = string(rune(n)) + part[digits:]
		}
	}
	return strings.Join(parts, "")
}
