package shuffle

import (
	"fmt"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Chart draws what each reducer reads, against the median.
type Chart struct {
	state.Wired
	answer *protocol.Shuffled
	// at is the bar that is explained, and largest the one with the largest reducer.
	at, largest int
}

// show points at the largest reducer of each new answer.
func (c *Chart) show(answer *protocol.Shuffled) {
	if answer == c.answer || answer == nil {
		return
	}
	c.answer = answer
	for i, bar := range answer.Bars {
		if bar.First <= answer.Own.Largest {
			c.at, c.largest = i, i
		}
	}
}

func (c *Chart) height(bytes int64) string {
	if bytes == 0 {
		return "--height:0px"
	}
	return "--height:max(2px," + present.Percent(float64(bytes)/float64(c.answer.Bars[c.largest].Bytes)) + ")"
}

func (c *Chart) class(bar int) string {
	return present.Class(present.Class("", "hot", bar == c.largest && c.answer.Own.Skewed), "at", bar == c.at)
}

func (c *Chart) amount(bytes int64) string { return c.answer.Own.Basis.Mark(report.Amount(bytes)) }

func (c *Chart) axis() string {
	text := "Shuffle Read"
	if bars := len(c.answer.Bars); bars < c.answer.Inputs.Reducers {
		text = "The largest read of each " + words.Number((c.answer.Inputs.Reducers+bars-1)/bars)
	}
	return text + ", and the median: " + c.amount(c.answer.Own.Median.Bytes)
}

// heading says what the reducer of the chosen bar reads.
func (c *Chart) heading() string {
	bar := c.answer.Bars[c.at]
	text := fmt.Sprint("Reducer ", bar.Largest)
	if c.at == c.largest {
		text += ", the largest,"
	} else if bar.Count > 1 {
		text += fmt.Sprintf(", the largest of %d to %d,", bar.First, bar.First+bar.Count-1)
	}
	if bar.Records == 0 {
		return text + " reads nothing."
	}
	records := words.Count(bar.Records, "record")
	if c.answer.Own.Projection != nil {
		records = report.Projected.Mark(records)
	}
	text += " reads " + c.amount(bar.Bytes) + " in " + records
	if median := c.answer.Own.Median.Bytes; median > 0 && bar.Bytes != median {
		text += ", " + words.Tenths(float64(bar.Bytes)/float64(median)) + " times the median"
	}
	return text + "."
}

// keys names the frequent ones that go to it.
func (c *Chart) keys() string {
	var keys []string
	for _, key := range c.answer.Own.Keys {
		if key.Reducer == c.answer.Bars[c.at].Largest {
			keys = append(keys, key.Text)
		}
	}
	if keys == nil {
		return ""
	}
	return "Its frequent keys: " + strings.Join(keys, ", ") + "."
}

func (c *Chart) choose(bar int) { c.at = max(0, min(bar, len(c.answer.Bars)-1)) }

func (c *Chart) point(event vugu.DOMEvent) {
	if bar := dom.IndexAt(event); bar >= 0 {
		c.choose(bar)
	}
}

func (c *Chart) key(event vugu.DOMEvent) {
	if to, ok := dom.Slid(event, c.at, len(c.answer.Bars)); ok {
		c.choose(to)
	} else if event.PropString("key") == "Enter" {
		c.open()
	}
}

// open shows one of the chosen reducer's blocks in the Bytes view.
func (c *Chart) open() {
	bar := c.answer.Bars[c.at]
	if bar.Records == 0 {
		return
	}
	c.App.Attach(state.Bytes, nil, state.Chosen)
	c.App.Change(func(e *experiment.Experiment) {
		e.View = experiment.View{Tab: string(experiment.InBytes), Codecs: []string{c.answer.Own.ID}, Reducer: &bar.Largest}
	})
	dom.Focus("tab-bytes")
}
