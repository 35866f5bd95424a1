package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func repeatNumbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// What a run allocates in all bounds both its memory and its work, whatever the machine's speed.
func TestInputPastALimitIsRefusedCheaply(t *testing.T) {
	const mostAllocated = 600 << 20
	for _, tc := range []struct {
		name, types, records, want string
		args                       []string
	}{
		{name: "line length", records: "1\t" + strings.Repeat("x", 40<<20), want: "limit of 32 MiB"},
		{name: "nesting of records", records: strings.Repeat(`{"a":`, 200_000), want: "limit of 1000 levels"},
		{name: "cells", records: strings.Repeat("1,", 3_000_000) + "1\n", want: "limit of 1048576"},
		{name: "inferred fields", records: "{" + repeatNumbered(`"k%d":%d,"s%[1]d":"",`, 15_000) + `"z":0}`, want: "limit of 20000"},
		{name: "exponent", types: "case class R(a: BigDecimal)", records: "1e999999999", want: "limit of 10000"},
		{name: "size of types", types: strings.Repeat("// a comment\n", 1<<20), records: "1", want: "longer than 4 MiB"},
		{name: "nesting of types", types: "case class R(a: " + strings.Repeat("List[", 50_000), records: "1", want: "more than 100 deep"},
		{name: "classes", types: repeatNumbered("case class C%d(a: C%d)\n", 50_000), records: "1", want: "more than 10000"},
		{
			name: "aliases that double", records: "1", want: "once aliases are expanded",
			types: "object O { type T0 = Int\n" + repeatNumbered("type T%[2]d = (T%[1]d, T%[1]d)\n", 60) + "case class R(a: T60) }",
		},
		{name: "partitions", records: "1", want: "200,000", args: []string{"cache", "--partitions", "999999999", "--level", "MEMORY_ONLY", "--heap", "1g", "-"}},
		{name: "a length in a stream", records: "aced0005 7c 7fffffffffffffff 41", want: "cannot be right", args: []string{"explain", "--bytes", "-"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if tc.args == nil {
				types := filepath.Join(t.TempDir(), "types")
				if err := os.WriteFile(types, []byte(tc.types), 0o600); err != nil {
					t.Fatal(err)
				}
				tc.args = []string{"compare", "--no-timing", "--types", types, "-"}
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			r := kryoscope(t, tc.records, tc.args...)
			runtime.ReadMemStats(&after)
			if r.status != exitBadInput || !strings.Contains(r.stderr, tc.want) {
				t.Errorf("exit status %d: %.300s", r.status, r.stderr)
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > mostAllocated {
				t.Errorf("the refusal allocated %d MiB", allocated>>20)
			}
		})
	}
}
