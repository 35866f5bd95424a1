package lab

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

func TestShuffleAdviceOnUserInfo(t *testing.T) {
	e := userInfos(20_000)
	e.Shuffle = experiment.ShuffleInputs{Key: []string{"name"}, Reducers: 20}
	advice, err := mustOpen(t, e).AdviseShuffle(t.Context())
	if err != nil || len(advice.Changes) == 0 {
		t.Fatal(advice, err)
	}
	for _, c := range advice.Changes {
		t.Log(c.Title, c.Percent, c.Then(), c.Also)
	}
}
