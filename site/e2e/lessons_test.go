package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/course"
	"github.com/kryoscope/kryoscope/site/course/compiler"
)

func predict(p *browsertest.Page, answer int) {
	p.Click(fmt.Sprintf("#lesson label:nth-of-type(%d) input", answer+1))
}

// doAsAsked makes a step's change with the control that it names.
func doAsAsked(p *browsertest.Page, step *course.Step) {
	before, after := step.Before, step.After
	for box, texts := range map[string][2]string{recordsBox: {before.Records, after.Records}, typesBox: {before.Types, after.Types}} {
		if texts[0] != texts[1] {
			p.Fill(box, texts[1])
		}
	}
	for key, value := range after.Conf {
		switch control := `[name="` + key + `"]`; {
		case before.Conf[key] == value:
		case value == "true" || value == "false":
			p.Click(control)
		default:
			p.Set(control, value)
		}
	}
	for _, id := range after.Codecs {
		if before.Codecs != nil && !slices.Contains(before.Codecs, id) || before.Codecs == nil && !slices.Contains(api.RDD.Codecs, id) {
			p.Click("#codec-" + id)
		}
	}
	for _, field := range after.Shared[len(before.Shared):] {
		p.Run(`document.querySelector("#shared input") || document.querySelector("#shared .fold").click()`)
		p.Click(`#shared input[value="` + field + `"]`)
	}
	if n := len(after.Register); n > len(before.Register) {
		p.Click(`[data-class="` + after.Register[n-1] + `"] input`)
	} else if !slices.Equal(after.Register, before.Register) {
		p.Click(`[data-class="` + after.Register[0] + `"] .up`)
	}
	for i, field := range after.Shuffle.Key {
		if !slices.Contains(before.Shuffle.Key, field) {
			p.Set(fmt.Sprint("#key-", i), field)
		}
	}
	if after.Shuffle.Combine != before.Shuffle.Combine {
		p.Click("#combine")
	}
	if after.Shuffle.Reducers != before.Shuffle.Reducers {
		p.Fill("#cache-reducers", fmt.Sprint(after.Shuffle.Reducers))
	}
	if after.View.Record != before.View.Record {
		p.Set("#bytes-record", fmt.Sprint(after.View.Record))
	}
}

// invitations is what the reader is asked to try after a step.
var invitations = map[string]func(*browsertest.Page){
	"byte-stream/1": func(p *browsertest.Page) {
		p.Set("#bytes-record", "1")
		p.WaitText("#bytes-first-tree", "TC_REFERENCE")
		p.Run(`[...document.querySelectorAll("#bytes-first-tree .label")].find(e => e.textContent == "TC_REFERENCE").click()`)
		p.Wait(`document.querySelector("#bytes-detail")`)
	},
	"varints/1": func(p *browsertest.Page) {
		p.Click("#bytes-first-hex .digits .values")
		p.WaitText("#bytes-detail", "Zigzag")
		p.Set("#bytes-record", "1")
	},
	"registration/3": func(p *browsertest.Page) {
		p.ClickText("Keep this block")
		p.WaitText(".inspector .alerts", "Showing the bytes that")
		p.Click(`[data-class="com.shop.model.Address"] .down`)
		p.Wait(`document.querySelector("#bytes-fault")`)
	},
	"compression/3": func(p *browsertest.Page) { p.Click("#tab-bytes") },
	"combine/3": func(p *browsertest.Page) {
		p.Click("#reducers .at")
		p.WaitText("#bytes-first-tree", "STREAM_MAGIC")
	},
	"cache/2": func(p *browsertest.Page) { p.Click("#prediction [role=slider]") },
}

func TestAReaderTakesEveryLessonInARow(t *testing.T) {
	lessons, err := compiler.Compile(t.Context(), os.DirFS("../lessons"))
	if err != nil {
		t.Fatal(err)
	}
	const own = "1,my own\n2,records\n"
	p := openFirstExample(t)
	p.Fill(recordsBox, own)
	p.ClickText("Lessons")
	p.WaitText("#lessons", lessons.Lessons[9].Title)
	p.Screenshots("lessons-menu", 1440, 380)
	p.Click("#lessons a")
	invited := 0
	for at, more := (course.Place{}), true; more; at, more = lessons.Next(at) {
		step := lessons.Step(at)
		p.WaitText("#lesson-title", step.Title)
		p.Wait(`location.hash == ` + browsertest.Quote("#lesson="+lessons.Address(at)))
		waitAnswered(p)
		p.Wait(`!document.querySelector("#app .problem, .inspector .caveat, #lesson-unmet p")`)
		predict(p, slices.IndexFunc(step.Answers, func(a course.Answer) bool { return a.Right }))
		doAsAsked(p, step)
		// This appears only once the page's own engine has measured what the lesson was built with.
		p.WaitText("#lesson-why", "AS YOU PREDICTED")
		waitInSight(p, "#lesson-why")
		if at.Step == 1 {
			p.Screenshots("lesson-"+lessons.Lessons[at.Lesson].Name, 1440, 380)
		}
		if try := invitations[lessons.Address(at)]; try != nil {
			waitAnswered(p)
			try(p)
			invited++
		}
		waitAnswered(p)
		p.Click("#lesson-next")
	}
	p.WaitText(recordsBox, own)
	p.Click("#saved")
	p.WaitText("#drafts", "my own")
	if saved := browsertest.Eval[int](p, `document.querySelectorAll("#drafts li").length`); saved != 1 || invited != len(invitations) {
		t.Errorf("%d experiments are saved, after %d invitations", saved, invited)
	}
}

func TestDoItForMeKeepsTheReadersRecordsAndShowsTheAnswerOnAPhone(t *testing.T) {
	p := browsertest.Open(t, "#lesson=compression/1")
	p.Resize(380)
	predict(p, 0)
	p.Fill(recordsBox, priced)
	p.WaitText("#lesson-unmet", "this step is about the Spark settings")
	p.Screenshots("lesson-unmet", 1440, 380)
	p.Click("#lesson-change")
	p.WaitText("#lesson-unmet", "the lesson's own inputs")
	wantText(t, p, recordsBox, priced)

	p.Resize(380)
	p.Click(`#lesson nav a:nth-child(3)`)
	p.WaitText("#lesson-title", "Columns")
	predict(p, 0)
	p.Click("#codec-columnar")
	waitInSight(p, "#lesson-why")
}

func TestAnEmbeddedLessonShowsItsControlAndLeavesTheHistoryAlone(t *testing.T) {
	p := browsertest.Open(t, "?embed#lesson=compression/1")
	p.Sizes()
	steps := browsertest.Eval[int](p, "history.length")
	predict(p, 0)
	p.ClickText("Show me where")
	waitInSight(p, `[name="spark.rdd.compress"]`)
	p.Screenshots("lesson-embedded", 700)
	p.Press(" ")
	p.Click("#lesson-next")
	p.WaitText("#lesson-title", "A stronger compressor")
	if now := browsertest.Eval[int](p, "history.length"); now != steps {
		t.Errorf("the history has %d steps, and had %d", now, steps)
	}
}

func TestTheReaderMakesTheChangeAndBackReturns(t *testing.T) {
	p := browsertest.Open(t, "#lesson=unregistered-kryo/3")
	p.WaitText("#lesson-title", "The package costs memory")
	predict(p, 0)
	p.Screenshots("lesson-predicted", 1440, 380)
	if why := p.Text("#lesson-why"); why != "" {
		t.Errorf("the answer shows before the change: %s", why)
	}
	p.Fill("#types", strings.Replace(p.Text("#types"), "package com.ctao.test.kryo", "// no package", 1))
	p.WaitText("#lesson-why", "NOT AS YOU PREDICTED")
	p.CheckAccessibility()

	p.Click("#lesson-next")
	p.WaitText("#lesson-title", "Agree on a number")
	p.WaitText("#types", "package com.ctao.test.kryo")
	p.Back()
	p.WaitText("#types", "// no package")
	p.Reload()
	p.WaitText("#lesson-title", "The package costs memory")
	p.WaitText("#types", "// no package")
}
