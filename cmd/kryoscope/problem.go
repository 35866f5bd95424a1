package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
)

// locate puts the file's name before a problem that names a line of it.
func (r *request) locate(err error) error {
	var p *experiment.Problem
	switch {
	case !errors.As(err, &p):
		return err
	case p.Causes != nil:
		return r.refusal(p)
	case p.In == experiment.InRecords && p.Line > 0:
		return fmt.Errorf("%s%w", inFile(r.records), err)
	default:
		return err
	}
}

func inFile(path string) string {
	if path == "" || path == "-" {
		return ""
	}
	return path + ": "
}

// refusal tells every cause at once, and how to leave out the fields that are to blame.
func (r *request) refusal(p *experiment.Problem) error {
	var lines []string
	told := map[string]bool{}
	for _, cause := range p.Causes {
		path, line, text := "", cause.Line, cause.Message
		if line > 0 && r.origin != nil {
			path, line = r.origin(line)
		}
		if line > 0 {
			text = fmt.Sprintf("%sline %d: %s", inFile(path), line, text)
		}
		if !told[text] {
			told[text], lines = true, append(lines, text)
		}
	}
	message := strings.Join(lines, "\n  ")
	if len(lines) > 1 {
		message = "the types are refused for " + words.Count(len(lines), "reason") + ":\n  " + message
	}
	if fields := p.Omissible(); fields != nil {
		message += fmt.Sprintf("\nTo measure without %s, and get figures that say \"at least\", add --leave-out %s",
			words.Count(len(fields), "field"), shellWord(strings.Join(fields, ",")))
	}
	return errors.New(message)
}

func mayBeOfWrongRoot(err error) bool {
	var p *experiment.Problem
	return errors.As(err, &p) && (p.In == experiment.InRecords || p.Omissible() != nil)
}

func askForRoot(rivals []string) error {
	message := "it is unclear which class the records are; give one of these, or name another:"
	for _, root := range rivals {
		message += "\n  --root " + shellWord(root)
	}
	return usagef("%s", message)
}

// shellWord quotes what a shell would not take as it is.
func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789._,") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
