package lab_test

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
)

func TestKeyFieldsGoInsideAClassThatHoldsItself(t *testing.T) {
	l, err := lab.Open(t.Context(), experiment.Experiment{
		Records: `{"id":1,"next":null}`, Types: "case class Node(id: Int, next: Node)", Shuffle: experiment.ShuffleInputs{Key: []string{"gone"}},
	}, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got, err := l.KeyFields()
	if want := []string{"id", "next", "next.id", "next.next", "next.next.id", "next.next.next"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
