// Package state holds the page's work, where each of its inputs came from, and the engine's answers
// about it. It has no DOM.
//
// A view calls Ask as it renders. The App keeps the answers that are on screen current: it sends
// the engine one request at a time, the most urgent first, and cancels what an edit has outdated.
// Nothing here is safe for concurrent use: callers hold the page's lock.
package state

import (
	"time"

	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// Host is what the App needs of the browser.
type Host interface {
	// StartEngine ends any engine and starts another, which reports to the App's Engine methods.
	StartEngine()
	// FetchReader downloads the Parquet reader, which later engines then have. It calls done, and renders.
	FetchReader(done func(error))
	Send(Message)
	// After calls f and then renders, unless stop is called first.
	After(delay time.Duration, f func()) (stop func())
}

// Message is a request with all that travels beside it.
type Message struct {
	protocol.Request
	// Text holds the records, unless they are the file Records.
	Text    string
	Records *File
	// File is the query's own.
	File *File
}

// App is the state of the page.
type App struct {
	// Notice is news for the user, shown until it is dismissed.
	Notice string

	host      Host
	work      Work
	observers []func(Edit)
	revisions revisions
	// replaced holds the work before each of the last replacements of a box's text.
	replaced []Work
	// named holds the declared classes from before an edit of the types, until that is measured.
	named  []string
	taking *taking

	jobs   []*job
	engine engine
	reader reader
	// stopTyping is nil unless the user is typing.
	stopTyping func()
	// stoppedAt is the revision of the records whose reading the user has stopped, or -1.
	stoppedAt int
}

// New returns an App that has no work, and has not started its engine.
func New(host Host) *App { return &App{host: host, stoppedAt: -1, reader: reader{neededAt: -1}} }

// Wired gives a component that embeds it the App.
type Wired struct{ App *App }

// Wire is called for each component as it is made.
func (w *Wired) Wire(app *App) { w.App = app }
