package launch

import (
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
)

func FuzzParse(f *testing.F) {
	for _, paste := range pastes {
		f.Add(paste.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Redacted(text)
		job, err := Parse(text)
		if err != nil {
			return
		}
		for _, s := range job.Settings {
			if !isKey(s.Key) || s != conf.Kept(s.Key, s.Value) {
				t.Errorf("%q keeps %q", s.Key, s.Value)
			}
		}
		e, takeover, err := Take(experiment.Experiment{}, job)
		if err != nil {
			return
		}
		if listed := len(takeover.Taken) + len(takeover.NoEffect) + len(takeover.NotModelled); listed != len(job.Settings)+len(job.Unread) {
			t.Errorf("the lists have %d of %v", listed, job)
		}
		if same, err := Rewrite(text, e, nil); err != nil || same.Changed != nil {
			t.Errorf("its own job changes %v, %v", same.Changed, err)
		}
		if _, err := Rewrite(text, advised(e), nil); err != nil {
			t.Error(err)
		}
	})
}

// BenchmarkParse has texts at the limit, each made of what could cost more than its length.
func BenchmarkParse(b *testing.B) {
	for _, unit := range []string{"(", "${", "`", "'", "\\ ", "<", "\n", " ", "#\n", "--conf a ", "\nspark-submit a.jar", ".set(", "a.set(a,b)", `("spark.a",`, `"spark.a":`, "spark.a\\\n", "a."} {
		text := "spark-submit " + strings.Repeat(unit, (MaxText-20)/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Looks(text)
			}
		})
	}
}
