// Package compiler turns the Markdown of the lessons into a course. It runs each step's
// experiments to fill in the figures, and fails on a claim that they do not bear out.
package compiler

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/site/course"
)

var fileName = regexp.MustCompile(`^(\d+)-([a-z0-9-]+)\.md$`)

// Compile makes a course of the files NUMBER-NAME.md in a folder, in the order of their numbers.
func Compile(ctx context.Context, folder fs.FS) (*course.Course, error) {
	files, err := fs.Glob(folder, "*.md")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if !fileName.MatchString(file) {
			return nil, fmt.Errorf("%s: name a lesson like 11-my-lesson.md", file)
		}
	}
	number := func(file string) int {
		n, _ := strconv.Atoi(fileName.FindStringSubmatch(file)[1])
		return n
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(number(a), number(b)) })

	c := compiler{ctx, folder, &course.Course{Records: map[string]string{}}}
	for _, file := range files {
		if err := c.addLesson(file); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return c.course, nil
}

type compiler struct {
	ctx    context.Context
	folder fs.FS
	course *course.Course
}

func (c *compiler) addLesson(file string) error {
	source, err := fs.ReadFile(c.folder, file)
	if err != nil {
		return err
	}
	doc, err := outline(source)
	if err != nil {
		return err
	}
	lesson := course.Lesson{Name: fileName.FindStringSubmatch(file)[2], Title: doc.title, Summary: doc.summary}
	if _, err := c.course.Find(lesson.Name); err == nil {
		return fmt.Errorf("another lesson is named %s", lesson.Name)
	}
	previous := experiment.Experiment{}
	for _, s := range doc.steps {
		step, err := c.step(s, &previous, doc.title)
		if err != nil {
			return fmt.Errorf("step %q: %w", s.title, err)
		}
		lesson.Steps = append(lesson.Steps, step)
	}
	c.course.Lessons = append(c.course.Lessons, lesson)
	return nil
}

// setup is a step's block of JSON.
type setup struct {
	// Open names the experiment to start from. Without it, the step goes on from the one before.
	Open string `json:"open"`
	// Set and Change each hold some fields of an experiment. Change is the reader's to make.
	Set    json.RawMessage `json:"set"`
	Change json.RawMessage `json:"change"`
}

// step compiles one step. It takes, and leaves in e, an experiment that names its files.
func (c *compiler) step(s stepSource, e *experiment.Experiment, title string) (step course.Step, err error) {
	var plan setup
	if err := decode([]byte(s.setup), &plan); err != nil {
		return step, fmt.Errorf("its json block: %w", err)
	}
	if plan.Open != "" {
		text, err := fs.ReadFile(c.folder, plan.Open)
		*e = experiment.Experiment{}
		if err = errors.Join(err, decode(text, e)); err != nil {
			return step, fmt.Errorf("%s: %w", plan.Open, err)
		}
	}
	e.Title, step.Title = title, s.title
	before, err := c.stage(e, plan.Set, &step.Before)
	if err != nil {
		return step, fmt.Errorf("before the change: %w", err)
	}
	after, err := c.stage(e, plan.Change, &step.After)
	if err != nil {
		return step, fmt.Errorf("after the change: %w", err)
	}
	step.Outcome = course.OutcomeOf(after.sizes)
	if step.Made(step.Before, before.sizes) {
		return step, errors.New("its change alters no size, view or job, so the page could not tell when it is made")
	}
	return step, s.render(&step, figures{"before": before, "after": after})
}

// stage edits e, stores it as the page will get it, and runs it.
func (c *compiler) stage(e *experiment.Experiment, edit json.RawMessage, stored *experiment.Experiment) (*run, error) {
	// Decoding writes into a slice or map that is there, which an earlier stage still holds.
	e.Conf, e.View.Codecs, e.Shuffle.Key = maps.Clone(e.Conf), slices.Clone(e.View.Codecs), slices.Clone(e.Shuffle.Key)
	e.Shared, e.Codecs, e.Register = slices.Clone(e.Shared), slices.Clone(e.Codecs), slices.Clone(e.Register)
	if edit != nil {
		if err := decode(edit, e); err != nil {
			return nil, err
		}
	}
	records, err := fs.ReadFile(c.folder, e.Records)
	if err != nil {
		return nil, fmt.Errorf("records: %w", err)
	}
	*stored, c.course.Records[e.Records] = *e, string(records)
	if e.Types != "" {
		types, err := fs.ReadFile(c.folder, e.Types)
		if err != nil {
			return nil, fmt.Errorf("types: %w", err)
		}
		stored.Types = string(types)
	}
	whole := *stored
	whole.Records = string(records)
	return newRun(c.ctx, whole)
}

func decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(plain.TrimMark(text)))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
