// Package site holds the built playground and serves it over HTTP.
package site

import (
	"embed"
	"errors"
	"io/fs"
)

//go:embed all:built
var built embed.FS

// ErrNoPage reports a binary that was compiled before the page was built, as by go install.
var ErrNoPage = errors.New("this binary was built without the page; run ./build.sh install in a clone, which builds the page and embeds it")

// Embedded returns the files of the playground, each compressed twice, under its name with .gz and .br added.
func Embedded() (fs.FS, error) {
	if _, err := fs.Stat(built, "built/index.html.gz"); err != nil {
		return nil, ErrNoPage
	}
	return fs.Sub(built, "built")
}
