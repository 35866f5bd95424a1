package sample

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCasesCoverEveryExtraAndEveryName(t *testing.T) {
	var seen Extra
	names := map[string]bool{}
	for seed := range uint64(1000) {
		o := Options{With: AllExtras, Records: 2, MaxItems: 3}
		c := New(seed, o)
		if again := New(seed, o); c.Types != again.Types || c.Records != again.Records {
			t.Fatalf("seed %d gave two cases", seed)
		}
		for line := range strings.Lines(c.Records) {
			if !json.Valid([]byte(line)) {
				t.Fatalf("%v\nis not JSON: %s", c, line)
			}
		}
		seen |= c.Extras
		c.model.walk(c.model.root, func(t *typ) { names[t.name] = true })
	}
	if missing := AllExtras &^ seen; missing != 0 {
		t.Errorf("no case has the extras %b", missing)
	}
	wanted := mapped(temporalNames, func(name string) string { return "java.time." + name })
	for _, row := range collections {
		wanted = append(wanted, row.names...)
	}
	for _, name := range wanted {
		if !names[name] {
			t.Errorf("no case has a %s", name)
		}
	}
}

func TestAnExtraAppearsOnlyIfAskedFor(t *testing.T) {
	// These come about through others too: a module lies in a hierarchy, say.
	const implied = Hierarchies | Generics | Groups | BodyFields
	for _, x := range append(each(AllExtras&^implied), AllExtras) {
		for seed := range uint64(40) {
			if c := New(seed, Options{With: AllExtras &^ x, Records: 1, MaxItems: 2}); c.Extras.Any(x) {
				t.Fatalf("extra %b appears in %v", x, c)
			}
		}
	}
}

func TestShrinkLeavesOneSubclass(t *testing.T) {
	fails := func(c Case) bool { return strings.Contains(c.Records, "@type") }
	shrunk := 0
	for seed := range uint64(30) {
		c := New(seed, Options{With: Hierarchies, Without: CompositeKeys | Tuple | Recursion | Inheritance | PlainClasses, Records: 3, MaxItems: 3})
		if !fails(c) {
			continue
		}
		shrunk++
		if small := Shrink(c, fails); strings.Count(small.Records, "@type") != 1 || len(small.model.unusedVariants()) > 0 {
			t.Errorf("%v\nshrank to %v", c, small)
		}
	}
	if shrunk == 0 {
		t.Error("no case failed")
	}
}
