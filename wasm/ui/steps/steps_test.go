package steps

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/widget"
)

func TestClassListFollowsTheUserBeforeTheEngineDoes(t *testing.T) {
	classes := []report.Class{
		{Name: "Order", Registered: true}, {Name: "Gone", Registered: true, Unused: true}, {Name: "Item", Registered: true},
		{Name: "None$", BySpark: true}, {Name: "Address"},
	}
	for _, c := range []struct{ register, want []string }{
		{nil, []string{"+Order", "+Gone", "+Item", "Address"}},
		{[]string{}, []string{"Address", "Item", "Order"}},
		{[]string{"Address", "Order", "Order"}, []string{"+Address", "+Order", "Item"}},
	} {
		list := newClassList(classes, c.register)
		var got []string
		for _, class := range list.own {
			got = append(got, map[bool]string{true: "+"}[class.Registered]+class.Name)
		}
		if !slices.Equal(got, c.want) || len(list.bySpark) != 1 {
			t.Errorf("registering %q: got %q and %v, want %q", c.register, got, list.bySpark, c.want)
		}
	}
}

func TestUntickingTheLastIsNotTheDefault(t *testing.T) {
	if got := toggled([]string{"java"}, "java", false); got == nil || len(got) > 0 {
		t.Errorf("got %#v", got)
	}
}

func TestChoiceShowsWhatWasDetectedOrTyped(t *testing.T) {
	separator := choices[1]
	if got := separator.offered(experiment.Reading{}, experiment.Reading{Separator: "\t"})[0]; got != (option{"", "Detected: tab"}) {
		t.Errorf("detected: %v", got)
	}
	typed := experiment.Reading{Separator: "~"}
	if got := separator.offered(typed, typed); got[0].text != "Detect" || got[len(got)-1] != (option{"~", `"~"`}) {
		t.Errorf("typed: %v", got)
	}
}

func TestEverySettingIsInTheGlossary(t *testing.T) {
	for _, key := range conf.Keys {
		if widget.Glossary[key.Name] == "" {
			t.Errorf("%s has no meaning", key.Name)
		}
	}
}
