package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func onUsers(t *testing.T, command string, args ...string) result {
	t.Helper()
	return kryoscope(t, userinfo.Rows(3000), append([]string{command, "-", "--types", vector("userinfo/types.scala")}, args...)...)
}

func TestShuffleAsksBroadcastInstead(t *testing.T) {
	wantText(t, onUsers(t, "shuffle", "--conf", "spark.driver.maxResultSize=1k").ok(t), "Broadcast instead? This is too large", "On each executor's heap")
	var answer struct {
		Codecs    []struct{ ID string }
		Broadcast report.Broadcast
	}
	err := json.Unmarshal([]byte(onUsers(t, "shuffle", "--json", "--api", "dataset", "--key", "id").ok(t)), &answer)
	// A page of 1 MiB, and an address for each of the IDs.
	if b := answer.Broadcast; err != nil || len(answer.Codecs) != 1 || !b.Fits || b.Sizes[1].ID != report.DataSize || b.Sizes[1].Bytes != 1<<20+3000*8 {
		t.Errorf("%v, %+v", err, answer)
	}
}

func TestCacheTakesAKey(t *testing.T) {
	wantText(t, onUsers(t, "cache", "--key", "name", "--reducers", "8").ok(t), "after partitionBy on name", "3,000 rows in 8 partitions", "uneven: partition 2")
	wantText(t, onUsers(t, "cache", "--key", "gender", "--combine", "--reducers", "1").ok(t), "after reduceByKey on gender", "3 rows in 1 partition", "(estimate)")
	wantText(t, onUsers(t, "cache", "--key", "age").stderr, `no field "age"`)
}

func TestSaltingHelpsACacheAfterTheShuffle(t *testing.T) {
	out := onUsers(t, "advise", "--key", "name", "--reducers", "8", "--after-shuffle", "--rows", "3e7", "--executors", "8").ok(t)
	_, salting, _ := strings.Cut(out, "Salt the key")
	salting, _, _ = strings.Cut(salting, "\n\n")
	wantText(t, salting, "Also:  The cache", "All fit")
}

func TestExplainOpensAShuffleBlock(t *testing.T) {
	out := onUsers(t, "explain", "--key", "id", "--reducers", "3000", "--reducer", "2999").ok(t)
	wantText(t, out, "1 record", "from map task 1 to reducer 2999", "field: key", "field: value", "UserInfo.name")
	wantText(t, onUsers(t, "explain", "--codec", "unsaferow", "--reducer", "0", "--task", "0", "--record", "0").ok(t), "row size")
	if got := onUsers(t, "explain", "--codec", "java", "--key", "id"); got.status != exitBadUsage {
		t.Errorf("a key without a reducer: %+v", got)
	}
}
