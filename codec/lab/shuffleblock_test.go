package lab_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func shuffledUsers(t *testing.T, in experiment.ShuffleInputs) *lab.Lab {
	t.Helper()
	l, err := lab.Open(t.Context(), experiment.Experiment{
		Records: userinfo.Rows(900), Types: userinfo.Types, Shuffle: in, Cache: experiment.CacheInputs{Partitions: 3},
		Codecs: []string{"java", "kryo", "kryo-registered", "unsaferow"},
		// An odd count resets Java's stream between a key and its value.
		Conf: map[string]string{conf.ShuffleCompress: "false", conf.ObjectStreamReset: "7"},
	}, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestBlocksAddUpToWhatAReducerReads(t *testing.T) {
	for _, in := range []experiment.ShuffleInputs{{}, {Key: []string{"name"}}, {Key: []string{"id", "gender"}}, {Key: []string{"name"}, Combine: true}} {
		in.Reducers = 2
		l := shuffledUsers(t, in)
		answer, err := l.Shuffle(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range answer.Codecs {
			if in.Combine && row.ID == "unsaferow" {
				continue
			}
			var read report.Load
			for task := range answer.Tasks {
				block, err := l.ExplainShuffle(t.Context(), row.ID, task, 1)
				if err != nil || block.Report.Fault != nil || block.Report.Kinds.Total() != block.Report.Bytes {
					t.Fatalf("%+v %s: %v, %+v", in, row.ID, err, block)
				}
				read.Records, read.Bytes = read.Records+block.Report.Records, read.Bytes+block.Report.Bytes
			}
			if read != row.Reducers[1] {
				t.Errorf("%+v %s: the blocks hold %v, and the reducer reads %v", in, row.ID, read, row.Reducers[1])
			}
		}
	}
}

func TestABlockHasKeysAndValues(t *testing.T) {
	l := shuffledUsers(t, experiment.ShuffleInputs{Key: []string{"id"}, Reducers: 1000})
	for _, id := range []string{"java", "kryo"} {
		// A small Long is its own hash code, so only the last task has this one.
		block, err := l.ExplainShuffle(t.Context(), id, explain.AnyTask, 850)
		if err != nil {
			t.Fatal(err)
		}
		pair, values, spans := block.Record(0, 0), map[string]string{}, map[string]bool{}
		for _, v := range pair.Values {
			values[v.Path] = v.Text
		}
		for _, s := range pair.Spans {
			spans[s.Path] = true
		}
		if values["key"] != "850" || values["value.id"] != "850" || !spans["key"] || !spans["value.name"] || !strings.Contains(block.Report.Notes[0], "map task 2 to reducer 850") {
			t.Errorf("%s: %v, spans at %v, %v", id, values, spans, block.Report.Notes)
		}
	}
	for _, c := range []struct {
		task, reducer int
		want          string
	}{{0, 850, "map task 0 writes no block"}, {explain.AnyTask, 950, "no map task reaches"}, {3, 0, "from 0 to 2"}, {0, 1000, "from 0 to 999"}} {
		_, err := l.ExplainShuffle(t.Context(), "", c.task, c.reducer)
		if p, ok := errors.AsType[*experiment.Problem](err); !ok || p.In != experiment.InShuffle || !strings.Contains(p.Message, c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
