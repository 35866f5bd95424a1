package compiler

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"

	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/site/course"
)

// document is a lesson's Markdown, cut at its headings.
type document struct {
	title, summary string
	steps          []stepSource
}

type stepSource struct {
	title, setup, intro string
	// parts holds the text under the headings Predict, Change and Why.
	parts map[string]string
}

var (
	setupBlock = regexp.MustCompile("(?s)```json\n(.*?)\n```\n")
	answerLine = regexp.MustCompile(`(?m)^- \[([ xX])\] (.*(?:\n  .*)*)\n?`)
	figure     = regexp.MustCompile(`(?s)\{\{(.*?)\}\}`)
)

// sections cuts text at the headings that start with mark.
func sections(text, mark string) (lead string, parts [][2]string) {
	pieces := strings.Split("\n"+text, "\n"+mark+" ")
	for _, piece := range pieces[1:] {
		heading, body, _ := strings.Cut(piece, "\n")
		parts = append(parts, [2]string{strings.TrimSpace(heading), body + "\n"})
	}
	return pieces[0] + "\n", parts
}

func outline(source []byte) (doc document, err error) {
	text := strings.ReplaceAll(string(plain.TrimMark(source)), "\r\n", "\n")
	head, steps := sections(text, "##")
	_, titles := sections(head, "#")
	if len(titles) != 1 || len(steps) == 0 {
		return doc, errors.New("a lesson has one # title and a sentence, and then a ## heading for each step")
	}
	doc.title, doc.summary = titles[0][0], strings.Join(strings.Fields(titles[0][1]), " ")
	for _, s := range steps {
		intro, parts := sections(s[1], "###")
		block := setupBlock.FindStringSubmatch(intro)
		step := stepSource{title: s[0], parts: map[string]string{}}
		for _, part := range parts {
			step.parts[part[0]] = part[1]
		}
		if block == nil || len(parts) != 3 || step.parts["Predict"] == "" || step.parts["Change"] == "" || step.parts["Why"] == "" {
			return doc, fmt.Errorf("step %q: a step has a json block, and the ### headings Predict, Change and Why", step.title)
		}
		step.setup, step.intro = block[1], strings.Replace(intro, block[0], "", 1)
		doc.steps = append(doc.steps, step)
	}
	return doc, nil
}

// render fills in a step's text.
func (s stepSource) render(step *course.Step, f figures) error {
	var faults []error
	html := func(markdown string) course.HTML {
		filled := figure.ReplaceAllStringFunc(markdown, func(braces string) string {
			text, err := f.fill(strings.Trim(braces, "{}"))
			if err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", braces, err))
			}
			return text
		})
		var out strings.Builder
		faults = append(faults, goldmark.Convert([]byte(filled), &out))
		return course.HTML(asciiOnly(strings.TrimSpace(out.String())))
	}
	right := 0
	for _, line := range answerLine.FindAllStringSubmatch(s.parts["Predict"], -1) {
		answer := course.Answer{Right: line[1] != " "}
		answer.Text = course.HTML(strings.TrimSuffix(strings.TrimPrefix(string(html(line[2])), "<p>"), "</p>"))
		if answer.Right && hasClaim(line[2]) {
			right++
		} else if answer.Right {
			faults = append(faults, errors.New("the right answer needs a claim, such as {{Smaller | after.java.bytes < before.java.bytes}}"))
		}
		step.Answers = append(step.Answers, answer)
	}
	if right != 1 || len(step.Answers) < 2 {
		faults = append(faults, errors.New("under Predict, list the answers as - [ ], and the one that is right as - [x]"))
	}
	step.Intro, step.Question = html(s.intro), html(answerLine.ReplaceAllString(s.parts["Predict"], ""))
	step.Change, step.Why = html(s.parts["Change"]), html(s.parts["Why"])
	return errors.Join(faults...)
}

func hasClaim(markdown string) bool {
	return strings.Contains(strings.Join(figure.FindAllString(markdown, -1), ""), claimMark)
}

// asciiOnly spells other characters by number, since Vugu may cut one in two in long markup.
func asciiOnly(html string) string {
	var out strings.Builder
	for _, r := range html {
		if r > unicode.MaxASCII {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
