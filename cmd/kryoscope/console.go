package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// console is a command's three streams. Results go to out, which keeps its first write error
// until it is flushed; progress and errors go to err.
type console struct {
	in  io.Reader
	out *bufio.Writer
	err io.Writer

	bar struct {
		sync.Mutex
		next  time.Time
		drawn bool
	}
}

// printable keeps users' text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (c *console) printf(format string, args ...any) {
	c.clearProgress()
	fmt.Fprint(c.out, printable(fmt.Sprintf(format, args...)))
}

func (c *console) println(text string) { c.printf("%s\n", text) }

func (c *console) warn(text string) {
	c.clearProgress()
	fmt.Fprintln(c.err, "kryoscope:", printable(text))
}

func (c *console) printJSON(v any) error {
	c.clearProgress()
	encoder := json.NewEncoder(c.out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

func (c *console) printNotes(notes []string) {
	if len(notes) > 0 {
		c.println("")
	}
	for _, note := range notes {
		c.println("- " + note)
	}
}

// progress draws a bar on a terminal, for work that outlasts a blink.
func (c *console) progress(p experiment.Progress) {
	const delay, period, width = 300 * time.Millisecond, 100 * time.Millisecond, 30
	c.bar.Lock()
	defer c.bar.Unlock()
	now := time.Now()
	if c.bar.next.IsZero() {
		c.bar.next = now.Add(delay)
	}
	if now.Before(c.bar.next) || p.Total <= 0 {
		return
	}
	c.bar.next = now.Add(period)
	if file, ok := c.err.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return
	}
	done := min(float64(p.Done)/float64(p.Total), 1)
	fmt.Fprintf(c.err, "\r%s [%-*s] %3.0f%%\x1b[K", p.Step, width, strings.Repeat("#", int(done*width)), 100*done)
	c.bar.drawn = true
}

func (c *console) clearProgress() {
	c.bar.Lock()
	defer c.bar.Unlock()
	if c.bar.drawn {
		fmt.Fprint(c.err, "\r\x1b[K")
		c.bar.drawn = false
	}
}
