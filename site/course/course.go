// Package course is the lessons as the page gets them: HTML, with the experiments of each step.
// Package compiler makes it from site/lessons when the site is built.
package course

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// File is the course's name among the site's assets.
const File = "lessons.json"

// Course is all the lessons.
type Course struct {
	Lessons []Lesson `json:"lessons"`
	// Records holds each file of records once. The steps' experiments name them by their keys.
	Records map[string]string `json:"records"`
}

// Lesson is one Markdown file.
type Lesson struct {
	// Name is the file's, without its number and extension.
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Steps   []Step `json:"steps"`
}

// HTML is markup that the compiler made.
type HTML string

// Step asks for a prediction, has the reader change one thing, and then says why.
type Step struct {
	Title    string   `json:"title"`
	Intro    HTML     `json:"intro"`
	Question HTML     `json:"question"`
	Answers  []Answer `json:"answers"`
	Change   HTML     `json:"change"`
	Why      HTML     `json:"why"`

	Before experiment.Experiment `json:"before"`
	After  experiment.Experiment `json:"after"`
	// Outcome is what After measures.
	Outcome Outcome `json:"outcome"`
}

// Answer is one prediction to choose.
type Answer struct {
	Text  HTML `json:"text"`
	Right bool `json:"right"`
}

// Outcome sums up an experiment's sizes.
type Outcome string

// OutcomeOf is the same for two experiments just when each codec and the objects take as much.
func OutcomeOf(sizes report.Sizes) Outcome {
	parts := []string{strconv.FormatInt(sizes.ObjectBytes, 10)}
	for _, row := range sizes.Codecs {
		parts = append(parts, fmt.Sprint(row.ID, "=", row.Bytes))
	}
	slices.Sort(parts)
	return Outcome(strings.Join(parts, " "))
}

// Made reports whether e, with these sizes, has the step's change. What was typed is judged by its
// sizes, so that the reader's own spacing and spelling will do.
func (s *Step) Made(e experiment.Experiment, sizes report.Sizes) bool {
	b, a := s.Before, s.After
	made := func(before, after, now any) bool {
		return fmt.Sprint(before) == fmt.Sprint(after) || fmt.Sprint(now) == fmt.Sprint(after)
	}
	return OutcomeOf(sizes) == s.Outcome &&
		(b.Types == a.Types || e.Types != b.Types) &&
		(b.Records == a.Records || e.Records != b.Records) &&
		(a.Register == nil || made(b.Register, a.Register, e.Register)) &&
		made(b.Cache.Heap, a.Cache.Heap, e.Cache.Heap) && made(b.Cache.Level, a.Cache.Level, e.Cache.Level) &&
		made(b.Cache.Rows, a.Cache.Rows, e.Cache.Rows) && made(b.Cache.Partitions, a.Cache.Partitions, e.Cache.Partitions) &&
		made(b.Shuffle, a.Shuffle, e.Shuffle) &&
		made(b.View.Tab, a.View.Tab, e.View.Tab) && made(b.View.Codecs, a.View.Codecs, e.View.Codecs) &&
		made(b.View.Record, a.View.Record, e.View.Record) && made(b.View.Path, a.View.Path, e.View.Path)
}

// Place is a step of a lesson, both counted from 0.
type Place struct{ Lesson, Step int }

// Address returns the name of a place, such as varints/2.
func (c *Course) Address(at Place) string {
	return c.Lessons[at.Lesson].Name + "/" + strconv.Itoa(at.Step+1)
}

// Find is the inverse of Address. A lesson's name alone is its first step.
func (c *Course) Find(address string) (Place, error) {
	name, number, numbered := strings.Cut(address, "/")
	at := Place{Lesson: slices.IndexFunc(c.Lessons, func(l Lesson) bool { return l.Name == name })}
	if at.Lesson < 0 {
		return at, fmt.Errorf("there is no lesson %.40q; choose one from the Lessons menu", name)
	}
	if numbered {
		n, err := strconv.Atoi(number)
		if steps := len(c.Lessons[at.Lesson].Steps); err != nil || n < 1 || n > steps {
			return at, fmt.Errorf("the lesson %q has the steps 1 to %d", name, steps)
		}
		at.Step = n - 1
	}
	return at, nil
}

// Step returns the step at a place, with the text of its records.
func (c *Course) Step(at Place) *Step {
	step := c.Lessons[at.Lesson].Steps[at.Step]
	step.Before.Records, step.After.Records = c.Records[step.Before.Records], c.Records[step.After.Records]
	return &step
}

// Next returns the place after this one, unless it is the last of the course.
func (c *Course) Next(at Place) (Place, bool) {
	if at.Step+1 < len(c.Lessons[at.Lesson].Steps) {
		return Place{at.Lesson, at.Step + 1}, true
	}
	return Place{Lesson: at.Lesson + 1}, at.Lesson+1 < len(c.Lessons)
}
