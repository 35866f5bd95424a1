package state

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

var (
	first  = protocol.Query[int, string]{Name: "first", Scope: protocol.StartThenAll}
	slow   = protocol.Query[int, string]{Name: "slow", Later: true}
	forJob = protocol.Query[int, string]{Name: "for-job", UsesScale: true}
	apart  = protocol.Query[int, string]{Name: "apart", Scope: protocol.Nothing}
	whole  = protocol.Query[int, string]{Name: "whole", Scope: protocol.All}
)

// rig plays the browser and the engine, and a page that asks some queries.
type rig struct {
	*App
	t       *testing.T
	queries []protocol.Query[int, string]
	args    int
	answers map[string]Answer[string]

	starts int
	// fetched ends the download of the reader, if there is one.
	fetched func(error)
	sent    []Message
	seen    int
	timers  map[time.Duration]func()
}

type rigHost struct{ *rig }

func (h rigHost) StartEngine()                 { h.starts++ }
func (h rigHost) Send(m Message)               { h.sent = append(h.sent, m) }
func (h rigHost) FetchReader(done func(error)) { h.fetched = done }
func (h rigHost) After(delay time.Duration, f func()) func() {
	h.timers[delay] = f
	return func() { delete(h.timers, delay) }
}

func newRig(t *testing.T, records string, queries ...protocol.Query[int, string]) *rig {
	r := &rig{t: t, queries: queries, answers: map[string]Answer[string]{}, timers: map[time.Duration]func(){}}
	r.App = New(rigHost{r})
	r.Open(Work{Experiment: experiment.Experiment{Records: records}})
	r.StartEngine()
	r.EngineReady()
	return r
}

func (r *rig) render() {
	r.Frame(func() {
		for _, query := range r.queries {
			r.answers[query.Name] = Ask(r.App, query, r.args)
		}
	})
}

// expect renders, and checks that the engine has since been sent just this query.
func (r *rig) expect(query string) Message {
	r.t.Helper()
	r.render()
	fresh := r.sent[r.seen:]
	if len(fresh) != 1 || fresh[0].Query != query {
		r.t.Fatalf("sent %.200v, want only %q", fresh, query)
	}
	r.seen++
	return fresh[0]
}

func (r *rig) expectNothing() {
	r.t.Helper()
	r.render()
	if fresh := r.sent[r.seen:]; len(fresh) > 0 {
		r.t.Fatalf("sent %q, want nothing", fresh[0].Query)
	}
}

func (r *rig) answer(m Message, value string) bool {
	result, _ := json.Marshal(value)
	return r.EngineReplied(protocol.Reply{ID: m.ID, Result: result}, nil)
}

func (r *rig) refuse(m Message) {
	r.EngineReplied(protocol.Reply{ID: m.ID, Problem: &experiment.Problem{Message: "wrong"}}, nil)
}

func (r *rig) fire(delay time.Duration) {
	r.t.Helper()
	f := r.timers[delay]
	if f == nil {
		r.t.Fatalf("no timer of %v is set", delay)
	}
	delete(r.timers, delay)
	f()
}

func (r *rig) typeRecords(text string) { r.Type(func(e *experiment.Experiment) { e.Records = text }) }

func TestNewerEditWinsWithoutRestart(t *testing.T) {
	r := newRig(t, "1", first)
	old := r.expect("first")
	r.typeRecords("12")
	if len(r.sent) != 2 {
		t.Fatal("a keystroke waited for a render")
	}
	newer := r.expect("first")
	if r.answer(old, "old") || !r.answer(newer, "new") {
		t.Error("only the newer reply is news")
	}
	r.expectNothing()
	if got := r.answers["first"]; got.Get() != "new" || !got.Current() || newer.Text != "12" || newer.Source == old.Source {
		t.Errorf("answer %+v to %+v", got, newer)
	}
	if r.starts != 1 || r.timers[cancelPatience] != nil {
		t.Errorf("%d starts; the watch is still on: %v", r.starts, r.timers[cancelPatience] != nil)
	}
}

func TestDeafEngineIsReplaced(t *testing.T) {
	r := newRig(t, "1", first)
	r.expect("first")
	r.typeRecords("12")
	r.expect("first")
	r.fire(cancelPatience)
	r.expectNothing()
	r.EngineReady()
	if again := r.expect("first"); again.Text != "12" || r.starts != 2 || r.Notice != "" {
		t.Errorf("asked of %q after %d starts, with the notice %q", again.Text, r.starts, r.Notice)
	}
}

func TestErrorsAndSlowQueriesWaitForAPause(t *testing.T) {
	r := newRig(t, "1", slow, first)
	r.answer(r.expect("first"), "good")
	r.answer(r.expect("slow"), "timed")
	r.typeRecords("1,")
	r.refuse(r.expect("first"))
	r.expectNothing()
	if got := r.answers["first"]; got.Problem != nil || !got.Pending {
		t.Errorf("while typing: %+v", got.Status)
	}
	r.fire(typingPause)
	r.expect("slow")
	if got := r.answers["first"]; got.Problem == nil || got.Pending || got.Get() != "good" {
		t.Errorf("after the pause: %q, %+v", got.Get(), got.Status)
	}
}

func TestOnlyWhatAnEditAffectsIsAskedAgain(t *testing.T) {
	r := newRig(t, "1", first, forJob, apart)
	for _, query := range r.queries {
		r.answer(r.expect(query.Name), "")
	}
	r.Change(func(e *experiment.Experiment) { e.View.Tab, e.Title = "apply", "Mine" })
	r.expectNothing()
	r.Change(func(e *experiment.Experiment) { e.Cache.Heap = "4g" })
	r.answer(r.expect("for-job"), "")
	r.Change(func(e *experiment.Experiment) { e.Register = []string{} })
	m := r.expect("first")
	if m.Experiment.Register == nil || m.Experiment.Cache.Heap != "" || m.Source != r.sent[0].Source {
		t.Errorf("sent %+v", m)
	}
	r.answer(m, "")
	r.answer(r.expect("for-job"), "")
	r.expectNothing()
}

func TestQueryThatLeftTheScreenIsCancelled(t *testing.T) {
	r := newRig(t, "1", slow)
	r.expect("slow")
	r.queries = nil
	r.expect("")
	r.expectNothing()
}

func TestDraggedSliderSeesAnswersOnTheWay(t *testing.T) {
	r := newRig(t, "1", first)
	m := r.expect("first")
	r.args = 5
	r.expectNothing()
	r.answer(m, "for 0")
	if next, got := r.expect("first"), r.answers["first"]; string(next.Args) != "5" || got.Get() != "for 0" || !got.Pending {
		t.Errorf("asked %s while showing %q, %+v", next.Args, got.Get(), got.Status)
	}
}

func TestLargeInputIsAnsweredFromItsStartFirst(t *testing.T) {
	r := newRig(t, strings.Repeat("1\n", StartBytes), first)
	start := r.expect("first")
	r.answer(start, "start")
	all := r.expect("first")
	r.EngineReplied(protocol.Reply{ID: all.ID, Progress: &experiment.Progress{Done: 3, Total: 9}}, nil)
	if counting, progress := r.Counting(); start.Limit == 0 || all.Limit != 0 || !counting || progress.Done != 3 {
		t.Errorf("limits %d and %d; counting %v at %v", start.Limit, all.Limit, counting, progress)
	}

	r.SetCounting(false)
	r.expect("")
	r.queries = append(r.queries, whole)
	stopped := r.expect("whole")
	r.answer(stopped, "start")
	r.expectNothing()
	if stopped.Limit == 0 || !r.answers["first"].Partial || !r.answers["whole"].Partial {
		t.Errorf("while stopped: limit %d, answers %+v", stopped.Limit, r.answers)
	}

	r.SetCounting(true)
	r.answer(r.expect("first"), "all")
	r.answer(r.expect("whole"), "all")
	r.expectNothing()
	if counting, _ := r.Counting(); counting || r.answers["first"].Partial || r.answers["whole"].Get() != "all" {
		t.Errorf("at the end: counting %v, answers %+v", counting, r.answers)
	}
}

func TestEngineThatDiesTwiceOnARequestIsNotGivenItAgain(t *testing.T) {
	r := newRig(t, "1", first)
	for range 2 {
		r.expect("first")
		r.EngineDied("out of memory")
		r.EngineReady()
	}
	r.expectNothing()
	if r.starts != 3 || r.answers["first"].Problem == nil || !strings.Contains(r.Notice, "out of memory") {
		t.Errorf("%d starts, %+v, notice %q", r.starts, r.answers["first"].Status, r.Notice)
	}
}

func TestTimingsWaitForExactSizesThatAreSecondsAway(t *testing.T) {
	timed := protocol.Query[int, string]{Name: "timed", Scope: protocol.StartThenAll, Later: true, Timed: true}
	for size, want := range map[int64]string{50 << 20: "first of some, first of all, timed of all", 5 << 30: "first of some, timed of some, first of all"} {
		r := newRig(t, "", first, timed)
		r.Open(Work{File: &File{Size: size}})
		var asked []string
		for step := range strings.SplitSeq(want, ", ") {
			request := r.expect(strings.Fields(step)[0])
			asked = append(asked, request.Query+map[bool]string{true: " of all", false: " of some"}[request.Limit == 0])
			r.answer(request, "")
		}
		if got := strings.Join(asked, ", "); got != want {
			t.Errorf("%d bytes: %s, want %s", size, got, want)
		}
	}
}

func TestEngineThatCannotStartIsNotRestarted(t *testing.T) {
	r := newRig(t, "1", first)
	r.StartEngine()
	r.EngineDied("HTTP 404")
	r.expectNothing()
	if r.starts != 2 || r.Failure() != "HTTP 404" {
		t.Errorf("%d starts, failure %q", r.starts, r.Failure())
	}
}

func TestDoAsksOnceEachTime(t *testing.T) {
	r := newRig(t, "1")
	var got []string
	for _, value := range []string{"a", "b"} {
		Do(r.App, whole, 0, nil, func(answer Answer[string], _ any) { got = append(got, answer.Get()) })
		r.answer(r.expect("whole"), value)
	}
	r.typeRecords("2")
	r.expectNothing()
	if strings.Join(got, "") != "ab" {
		t.Errorf("got %q", got)
	}
}

func TestObserversKeepTheirSnapshots(t *testing.T) {
	r := newRig(t, "1")
	r.Open(Lend(experiment.Experiment{Register: []string{"A"}, Conf: map[string]string{"k": "1"}}))
	var edit Edit
	r.Observe(func(e Edit) { edit = e })
	r.Change(func(e *experiment.Experiment) { e.Register[0], e.Conf["k"] = "B", "2" })
	if edit.Cause != Changed || edit.Before.Experiment.Register[0] != "A" || edit.Before.Experiment.Conf["k"] != "1" {
		t.Errorf("the edit was %+v", edit)
	}
}

func TestAPasteIsToldFromAnEdit(t *testing.T) {
	const class = "case class User(id: Long, name: String)"
	for typing, want := range map[Typing]bool{
		{Text: "case class User(id: Int, name: String)", Inserted: true}: false,
		{Text: "package shop\n" + class, Inserted: true}:                 false,
		{Text: "case class User()"}:                                      false,
		{Text: "case class Order(sku: Int, price: Long)"}:                true,
		{Text: "c"}:                 false,
		{Text: "c", Inserted: true}: true,
		{Text: "\n"}:                true,
	} {
		if got := typing.replaces(class); got != want {
			t.Errorf("%+v: got %v", typing, got)
		}
	}
}

func TestARefusedFieldMakesItsAnswersStale(t *testing.T) {
	r := newRig(t, "1", first, forJob)
	r.answer(r.expect("first"), "sizes")
	r.answer(r.expect("for-job"), "fits")
	r.Enter(Rows, "many", func(*experiment.Experiment) error { return experiment.CountProblem("rows", "many", 9) })
	r.Change(func(e *experiment.Experiment) { e.Cache.Heap = "2g" })
	r.answer(r.expect("for-job"), "fits in 2g")
	if r.render(); !r.answers["first"].Current() || r.answers["for-job"].Problem == nil || r.Work().Refused[Rows].Text != "many" {
		t.Errorf("got %+v", r.answers)
	}
	r.Enter(Rows, "", func(*experiment.Experiment) error { return nil })
	if r.render(); !r.answers["for-job"].Current() {
		t.Errorf("once it is put right: %+v", r.answers["for-job"])
	}
}

func TestAStaleResultShowsNothingOfOtherInputs(t *testing.T) {
	r := newRig(t, "1", slow)
	measure := func(records string) Message {
		r.typeRecords(records)
		r.Frame(func() { r.Measured() })
		r.seen = len(r.sent)
		return r.sent[r.seen-1]
	}
	good := protocol.Reply{ID: measure("1").ID, Result: []byte("{}")}
	r.EngineReplied(good, nil)
	r.fire(typingPause)
	r.answer(r.expect("slow"), "of 1")
	good.ID = measure("12").ID
	r.EngineReplied(good, nil)
	if r.render(); r.answers["slow"].Get() != "of 1" {
		t.Error("an answer is not kept while it is renewed")
	}
	r.refuse(measure("12,"))
	r.fire(typingPause)
	r.Measured()
	if r.render(); r.answers["slow"].Value != nil {
		t.Errorf("beside the sizes of 12 stands %q", r.answers["slow"].Get())
	}
}
