package text

import "testing"

func TestKeyOfUndoesFieldName(t *testing.T) {
	for _, key := range []string{"id", "id_", "wait", "a`b\\", "\ttab", "x_u0041", "x_u12", "_user", "_u"} {
		if got := KeyOf(fieldName(key)); got != key {
			t.Errorf("%q came back as %q", key, got)
		}
	}
}
