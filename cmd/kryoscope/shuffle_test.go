package main

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func TestShuffleGivesEachReducersRead(t *testing.T) {
	out := kryoscope(t, userinfo.Rows(30_000), "shuffle", "-", "--types", vector("userinfo/types.scala"), "--json", "--codec", "unsaferow,java",
		"--key", "name", "--partitions", "3", "--reducers", "8", "--conf", "spark.shuffle.compress=false").ok(t)
	type load struct{ Records, Bytes int64 }
	var answer struct {
		Codecs []struct {
			ID string
			load
			Reducers []load
		}
	}
	if err := json.Unmarshal([]byte(out), &answer); err != nil || len(answer.Codecs) != 2 {
		t.Fatal(err, out)
	}
	rows, java := answer.Codecs[0], answer.Codecs[1]
	if rows.ID != "unsaferow" || rows.load != (load{30_000, 2_111_000}) || rows.Reducers[6] != (load{20_786, 1_422_648}) || java.Reducers[2] != (load{20_683, 789_720}) {
		t.Errorf("these are not Spark's: %+v", answer)
	}
}

func TestShuffleNamesTheHotKey(t *testing.T) {
	out := kryoscope(t, userinfo.Rows(3000), "shuffle", "-", "--types", vector("userinfo/types.scala"), "--key", "name", "--reducers", "8").ok(t)
	wantText(t, out, `reducer 2 gets too much`, `for the key "\N"`, "3,000 rows from 2 map tasks to 8 reducers", "kryo-registered", "█", "BypassMergeSortShuffleWriter")
}

func TestShuffleRefusals(t *testing.T) {
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"--codec", "avro"}, exitBadUsage, "cannot shuffle with avro"},
		{[]string{"--reducers", "0"}, exitBadInput, "from 1 to 200,000"},
		{[]string{"--key", "_3"}, exitBadInput, "choose from _1 and _2"},
		{[]string{"--key", "_2"}, exitBadInput, "cannot partition array keys"},
	} {
		got := kryoscope(t, "[1, [2]]\n", append([]string{"shuffle", "-", "--root", "(Int, Array[Int])"}, c.args...)...)
		if wantText(t, got.stderr, c.want); got.status != c.status {
			t.Errorf("%v: exit status %d, want %d", c.args, got.status, c.status)
		}
	}
}

func TestShuffleReadsAParquetFolder(t *testing.T) {
	out := kryoscope(t, "", "shuffle", filepath.Join("..", "..", "testdata", "tables", "users"), "--key", "name", "--reducers", "8", "--cores", "2").ok(t)
	wantText(t, out, "under UnsafeRow with lz4", "30,000 rows from 2 map tasks", "6, with 20,786 records")
}

func TestAdviseCoversAShuffleOnlyWhereOneIsGiven(t *testing.T) {
	args := []string{"advise", "-", "--types", vector("userinfo/types.scala")}
	rows, shuffled := userinfo.Rows(3000), slices.Concat(args, []string{"--key", "name", "--reducers", "8"})
	wantText(t, kryoscope(t, rows, shuffled...).ok(t), `1. Salt the key "\N"`, "of the largest reducer", "pairs.reduceByKey(merge, 8)", "Also:  The cache", "Also:  The shuffle")
	var plain, both map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal([]byte(kryoscope(t, rows, append(args, "--json")...).ok(t)), &plain),
		json.Unmarshal([]byte(kryoscope(t, rows, append(shuffled, "--json")...).ok(t)), &both)); err != nil {
		t.Fatal(err)
	}
	if plain["shuffle"] != nil || len(both) != len(plain)+1 || string(both["bytes"]) != string(plain["bytes"]) {
		t.Errorf("got %s\nand %s", plain, both)
	}
	wantText(t, string(both["shuffle"]), `"judged_by": "largest_reducer"`)
}
