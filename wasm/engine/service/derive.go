package service

import (
	"context"
	"io"
	"strings"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// openProject is the last project that the page sent.
type openProject struct {
	id int
	lab.Project
}

func (c *Call) project(id int) (*lab.Project, error) {
	if c.service.project == nil || c.service.project.id != id {
		var packed strings.Builder
		packed.Grow(int(c.File.Size()))
		if _, err := io.Copy(&packed, c.File); err != nil {
			return nil, err
		}
		c.service.project = &openProject{id, lab.Project{Files: unpack(packed.String())}}
	}
	return &c.service.project.Project, nil
}

// unpack sorts the files, since a browser lists them in any order.
func unpack(packed string) (files []schema.File) {
	for packed != "" {
		path, size, rest := cutEntry(packed)
		files, packed = append(files, schema.File{Path: path, Text: rest[:size]}), rest[size:]
	}
	order.Sort(files, func(a, b schema.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func derive(_ context.Context, call *Call, args protocol.DeriveArgs) (d protocol.Derived, err error) {
	e := call.Experiment
	o, err := call.options()
	if err != nil {
		return d, err
	}
	if e.MadeUp {
		e.Records = "" // Their keys would vote for the last root.
	}
	open := e
	if args.Guessed {
		open.Root = ""
	}
	if call.File == nil {
		d.Rivals = lab.UnclearRoot(open, o)
	} else {
		project, err := call.project(args.Project)
		if err != nil {
			return d, err
		}
		g, err := project.Gather(open, o)
		if err != nil {
			return d, err
		}
		d.Files, d.Roots, d.Rivals = len(project.Files), append([]string{g.Root}, g.Roots...), lab.Rivals(g)
		e.Types, e.Root = g.Types, g.Root
	}
	if e.MadeUp { // Measure reports a fault in the types.
		made, err := lab.MakeUp(e, 0)
		if err != nil && call.File == nil && args.Guessed { // An edit may have renamed the root.
			made, _ = lab.MakeUp(open, 0)
		}
		e = made
		d.Records = e.Records
	}
	d.Types, d.Root = e.Types, e.Root
	return d, nil
}

func rivals(_ context.Context, call *Call, _ protocol.None) ([]string, error) {
	o, err := call.options()
	if err != nil {
		return nil, err
	}
	return lab.UnclearRoot(call.Experiment, o), nil
}

func readRegistrator(_ context.Context, l *lab.Lab, text string) (report.Registrator, error) {
	return l.ReadRegistrator(text)
}
