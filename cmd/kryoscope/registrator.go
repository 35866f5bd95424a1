package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/lab/registrator"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// readRegistrators reads the files of --registrator. The classes of --register go before theirs,
// as those of spark.kryo.classesToRegister do.
func (r *request) readRegistrators(c *console, paths []string, afterList bool) error {
	if afterList && len(paths) > 0 && len(r.experiment.Register) > 0 {
		r.registrators = []string{strings.Join(r.experiment.Register, ",")}
	}
	if r.jobRegisters {
		r.registrators = append(r.registrators, launch.Plain(r.jobText))
	}
	for _, path := range paths {
		text, err := readText(c, path, registrator.MaxText)
		if err != nil {
			return fmt.Errorf("--registrator: %s%w", inFile(path), err)
		}
		r.registrators = append(r.registrators, text)
	}
	return nil
}

// register returns the lab with the registrations of --registrator, which take its types to resolve.
func (r *request) register(ctx context.Context, c *console, l *lab.Lab) (_ *lab.Lab, err error) {
	flag := "--registrator"
	if r.jobRegisters {
		flag = "registerKryoClasses"
	}
	if r.read, err = l.ReadRegistrator(r.registrators...); err != nil {
		return nil, fmt.Errorf("%s: %w; or list the classes with --register", flag, err)
	}
	if err := r.read.Obstacle(); err != nil && !r.takesOwnSerializers {
		return nil, fmt.Errorf("%s: %w; for Kryo's own serializers and IDs, list the classes with --register", flag, err)
	}
	for _, note := range r.read.Notes() {
		c.warn(flag + ": " + note)
	}
	if len(r.read.Lacks) > 0 {
		c.warn("the registrations lack " + words.List(r.read.Lacks) + ", which the job can meet")
	}
	r.experiment.Register = r.read.Register
	return l.Reopen(ctx, r.experiment, r.options)
}

// warnOfMisspelling speaks where the list has a class that no record needs, and lacks one that they
// do. Either alone is an ordinary experiment, and a job may well register classes for other data.
func warnOfMisspelling(c *console, classes []report.Class) {
	var unused, missing []string
	for _, class := range classes {
		switch {
		case class.BySpark:
		case class.Unused:
			unused = append(unused, class.Name)
		case !class.Registered:
			missing = append(missing, class.Name)
		}
	}
	if unused != nil && missing != nil {
		c.warn(fmt.Sprintf("--register has %s, which these records do not use, and lacks %s, which they do. Spell each class in full, as Class.getName does.",
			words.List(unused), words.List(missing)))
	}
}
