package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func table(path string) string { return filepath.Join("..", "..", "testdata", "tables", path) }

func TestEveryCommandTakesATable(t *testing.T) {
	for command, want := range map[string]string{
		"cache --cores 2":                 "6,000 rows in 2 partitions",
		"cache --drop items,tags":         "The costliest column is total",
		"compare --no-timing":             "Parquet",
		"advise":                          "items",
		"check":                           "6,000 records",
		"encode --codec json":             `"country":"BR"`,
		"explain --codec kryo --record 1": "total",
		"export --as program":             "KryoscopeTokens",
	} {
		wantText(t, kryoscope(t, "", append(strings.Fields(command), table("orders"))...).ok(t), want)
	}
}

func TestALinkToATableSaysThatItHoldsASample(t *testing.T) {
	made := kryoscope(t, "", "link", table("users"), "--first", "2000", "--drop", "name")
	wantText(t, made.stderr, "2,000 of the 30,000 rows")
	got := kryoscope(t, made.ok(t), "cache", "--link", "-").ok(t)
	if wantText(t, got, "30,000 rows in 1 partition", "a sample of the chosen columns"); strings.Contains(got, "name") {
		t.Errorf("the dropped column is in:\n%s", got)
	}
}

func TestFaultsInATableAreNamed(t *testing.T) {
	parts, _ := filepath.Glob(table("users/part-00000*"))
	whole, err := os.ReadFile(parts[0])
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for path, content := range map[string][]byte{"cut.parquet": whole[:len(whole)/2], "delta/part-0.parquet": whole, "delta/_delta_log/0.json": []byte("{}")} {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{filepath.Join(dir, "cut.parquet")}, exitBadInput, "cut.parquet"},
		{[]string{filepath.Join(dir, "delta")}, exitBadInput, `format("delta")`},
		{[]string{table("users"), "--drop", "nmae"}, exitBadUsage, "no such column"},
		{[]string{table("users"), "--flatten", "name"}, exitBadUsage, "only a struct"},
		{[]string{table("users"), "--drop", "name", "--api", "rdd"}, exitBadUsage, "this job is none"},
	} {
		if r := kryoscope(t, "", append([]string{"cache"}, c.args...)...); r.status != c.status || !strings.Contains(r.stderr, c.want) {
			t.Errorf("%q: got %+v, want status %d and %q", c.args, r, c.status, c.want)
		}
	}
	wantText(t, kryoscope(t, string(whole), "cache", "-").ok(t), "9,963 rows")
}
