package route

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// player does what users do, in any order. All that it types has a word of its own.
type player struct {
	*tab
	t      *testing.T
	random *rand.Rand
	words  []string
	done   []string
	// These count the answers that checkDerived compared.
	madeUp, gathered int
}

func (p *player) word() string {
	p.words = append(p.words, fmt.Sprintf("w%dx", len(p.words)))
	return p.words[len(p.words)-1]
}

func (p *player) newRecords() string {
	layouts := []string{"id,name\n%d,%s\n", "%d\t%s\t男\t\\N\n", "{\"id\":%d,\"note\":%q}\n", "%d;%s;2,5\n"}
	// Each is unlike the last at both ends, as another data set would be.
	return strings.Repeat("\n", len(p.words)%2) + fmt.Sprintf(layouts[p.random.IntN(len(layouts))], p.random.Int64N(1e9), p.word()+strings.Repeat(p.word(), 8))
}

var actions = map[string]func(p *player){
	"example": func(p *player) { p.app.OpenExample(examples.All[p.random.IntN(3)].Experiment(), nil) },
	"paste": func(p *player) {
		p.paste(p.newRecords())
		if w := p.app.Work(); slices.Contains(slices.Collect(maps.Values(w.Origins)), state.Lent) || w.Experiment.Title != "" {
			p.t.Fatalf("after %q, new records have %v", p.done, w.Origins)
		}
	},
	"edit": func(p *player) {
		p.app.TypeRecords(state.Typing{Text: p.records() + "9," + p.word() + "\n", Inserted: true})
	},
	"class": func(p *player) {
		p.app.TypeTypes(p.app.Experiment().Types, state.Typing{Text: "case class " + strings.Repeat(p.word(), 9) + "(id: Long)" + strings.Repeat(" ", len(p.words)%2), Inserted: true})
	},
	"project": func(p *player) {
		if p.app.OpenProject(shop); p.app.Work().Origins[state.Records] == state.Lent {
			p.t.Fatalf("after %q, a project has an example's records", p.done)
		}
	},
	"its records": func(p *player) { p.app.OpenRecords([]string{orders, refunds}[p.random.IntN(2)], nil) },
	"root": func(p *player) {
		if roots := p.app.Roots(); len(roots) > 0 && p.random.IntN(4) > 0 {
			p.app.TypeRoot(roots[p.random.IntN(len(roots))])
		} else {
			p.app.TypeRoot("")
		}
	},
	"comment": func(p *player) {
		if types := p.app.Experiment().Types; types != "" {
			p.app.TypeTypes(types, state.Typing{Text: types + "\n// " + p.word(), Inserted: true})
		}
	},
	"leave out": func(p *player) {
		if problem := p.measured.Problem; problem != nil && problem.Omissible() != nil {
			p.app.LeaveOut(true, problem.Omissible()...)
		} else {
			p.app.LeaveOut(false, p.app.Experiment().LeftOut...)
		}
	},
	"make up": func(p *player) {
		if p.app.OpenRecords("", nil); !p.app.Declares() {
			p.app.OpenProject(shop)
		}
		p.app.MakeUp()
	},
	"registrator": func(p *player) {
		p.app.TypeRegistrator(state.Typing{Text: `kryo.register(Class.forName("a.` + strings.Repeat(p.word(), 20) + `"))`, Inserted: true})
	},
	"infer": func(p *player) { p.app.OpenTypes("") },
	"clear": func(p *player) { p.app.OpenRecords("", nil) },
	"separator": func(p *player) {
		p.app.Change(func(e *experiment.Experiment) { e.Reading.Separator = []string{",", ";", ""}[p.random.IntN(3)] })
	},
	"rows": func(p *player) {
		text := []string{"5k", "many", "2e4"}[p.random.IntN(3)]
		p.app.Enter(state.Rows, text, func(e *experiment.Experiment) error {
			n, err := experiment.ParseCount("rows", text, experiment.MaxRows)
			if err == nil {
				e.Cache.Rows = n
			}
			return err
		})
	},
	"answer": func(p *player) {
		for _, q := range p.app.Questions() {
			p.app.Answer(q, p.random.IntN(2) == 0)
		}
	},
	"bytes": func(p *player) {
		p.app.Attach(state.Bytes, state.NewText("", strings.Repeat(p.word(), 3), false), state.Chosen)
	},
	"log": func(p *player) {
		p.app.Attach(state.Log, state.NewText("", strings.Repeat(p.word(), 3), false), state.Chosen)
	},
	"settings": func(p *player) {
		p.app.TypeSettings(state.Typing{Text: fmt.Sprintf("spark-submit --executor-memory %dg --conf spark.db.password=secret", 1+p.random.IntN(9)), Inserted: true})
	},
	"take": func(p *player) {
		if p.app.Work().Log != nil {
			p.app.TakeRun(stageLead, stageJob, nil)
		}
	},
	"untake": func(p *player) {
		if t := cmp.Or(p.app.Work().Logged, p.app.Work().Settings); t != nil {
			p.app.Untake(t)
		}
	},
	"tab": func(p *player) {
		p.app.Change(func(e *experiment.Experiment) { e.View.Tab = []string{"sizes", "cache"}[p.random.IntN(2)] })
	},
	"lesson": func(p *player) { p.follow("lesson=one") },
	"do it for me": func(p *player) {
		if name, _ := p.Aside(); name != "" {
			p.app.Borrow(lesson, []state.Input{state.Records})
		}
	},
	"leave": func(p *player) { p.follow("") },
	"link": func(p *player) {
		fragment, _ := experiment.Experiment{Records: "1,sent\n", Cache: experiment.CacheInputs{Heap: "2g"}}.Link()
		p.follow(fragment)
	},
	"own link": func(p *player) {
		if w := p.app.Work(); !w.Outdated {
			fragment, _ := w.Experiment.Link()
			p.follow(fragment)
		}
	},
	"undo": func(p *player) {
		if p.CanUndo() {
			p.Undo()
		}
	},
	"back": func(p *player) { p.Back() },
	"saved": func(p *player) {
		if all := p.Drafts(); len(all) > 0 {
			p.OpenDraft(all[p.random.IntN(len(all))].ID)
		}
	},
	"reload": func(p *player) {
		before := p.app.Work()
		if p.reload(); textOf(p.app.Work()) != textOf(before) || len(p.app.Work().Refused) != len(before.Refused) {
			p.t.Fatalf("after %q, a reload turns %.300s into %.300s", p.done, textOf(before), textOf(p.app.Work()))
		}
	},
	"new tab": func(p *player) { p.tab = newTab(p.store, "") },
}

// checkCurrent holds what is shown as current against a new engine's run of the visible inputs.
func (p *player) checkCurrent() {
	e := p.app.Experiment()
	fresh := func(query string, args any, e experiment.Experiment) []byte {
		m := state.Message{Request: protocol.Request{Query: query, Args: []byte(marshal(args)), Experiment: e}, Text: e.Records}
		return ask(service.New(func() {}, nil), m).Result
	}
	if p.cache.Current() && (p.app.Refusal(true) != nil || !bytes.Equal(p.cache.Get(), fresh(protocol.Cache.Name, protocol.CacheArgs{Inputs: e.Cache}, e))) {
		p.t.Fatalf("after %q, the cache is not that of %.300v", p.done, e)
	}
	e.Cache = experiment.CacheInputs{Level: e.Cache.Level}
	if p.measured.Current() && marshal(p.measured.Value) != string(fresh(protocol.Measure.Name, protocol.None{}, e)) {
		p.t.Fatalf("after %q, the sizes are not those of %.300v", p.done, e)
	}
}

// checkDerived holds the inputs that follow from others against what the core makes of those.
func (p *player) checkDerived() {
	w := p.app.Work()
	e := w.Experiment
	if !p.measured.Current() {
		return
	}
	if made, _ := lab.MakeUp(e, 0); e.MadeUp && made.Records != e.Records || e.MadeUp != p.app.Caveats().MadeUp {
		p.t.Fatalf("after %q, these pass for made up from their types: %.300v", p.done, e)
	} else if e.MadeUp {
		p.madeUp++
	}
	if w.Project != nil {
		if g, _ := lab.Gather(shopFiles, e, lab.Options{}); g.Types != e.Types {
			p.t.Fatalf("after %q, %s has the types %q", p.done, e.Root, e.Types)
		}
		p.gathered++
	}
}

func (p *player) checkSaved() {
	saved := p.saved()
	all := strings.Join(saved, "\n")
	if strings.Contains(all, "secret") {
		p.t.Fatalf("after %q, the saved work has a password, or a source that no root reaches", p.done)
	}
	for _, word := range p.words {
		if !strings.Contains(all, word) {
			p.t.Fatalf("after %q, %s is not among the saved work", p.done, word)
		}
	}
	if slices.Sort(saved); len(slices.Compact(slices.Clone(saved))) != len(saved) {
		p.t.Fatalf("after %q, the saved work has a copy", p.done)
	}
}

func TestAnySequenceShowsTheTruthAndLosesNothing(t *testing.T) {
	names, current, madeUp, gathered := slices.Sorted(maps.Keys(actions)), 0, 0, 0
	for seed := range uint64(40) {
		p := &player{tab: newTab(newShelf(), ""), t: t, random: rand.New(rand.NewPCG(seed, 12))}
		for range 30 {
			name := names[p.random.IntN(len(names))]
			if seed%2 == 1 && p.random.IntN(3) == 0 { // Half of the visits are mostly about a project.
				name = []string{"project", "root", "its records", "make up", "leave out"}[p.random.IntN(5)]
			}
			p.done = append(p.done, name)
			actions[name](p)
			// The next action may come before the engine has answered.
			[]func(){p.run, p.reply, p.stopTyping, p.settle}[p.random.IntN(4)]()
			p.checkCurrent()
			p.checkDerived()
			p.checkSaved()
			if p.measured.Current() {
				current++
			}
		}
		madeUp, gathered = madeUp+p.madeUp, gathered+p.gathered
	}
	if current < 200 || madeUp < 10 || gathered < 10 {
		t.Errorf("only %d answers were current, and so compared: %d made up, and %d gathered", current, madeUp, gathered)
	}
}
