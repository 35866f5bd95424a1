// Package service answers the page's requests from codec/lab. It knows nothing of JavaScript.
package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// Progress is reported soon and then seldom, since the page renders each reply on a core that is needed.
const firstProgress, progressPeriod = 200 * time.Millisecond, 500 * time.Millisecond

// Call is a request with all that travels beside it.
type Call struct {
	protocol.Request
	// Records is the file of records, or nil if they are in the experiment.
	Records *Blob
	// File is a file that the query takes as an argument, or nil.
	File *io.SectionReader
	// Download takes bytes that the page is to get as a file, beside the result.
	Download io.Writer
	// Reply sends a reply to the page.
	Reply func(protocol.Reply)
	// Hire starts an engine that lasts as long as a context. It needs at least two Cores.
	Cores int
	Hire  func(context.Context) Helper

	service    *Service
	crew       *crew
	nextReport time.Time
}

// Service runs one call at a time.
type Service struct {
	pause   *pauser
	reader  Reader
	records *records
	log     openLog
	project *openProject
	shelf   shelf
	// running is the call to which an open lab reports its progress, and whose crew it uses.
	running *Call

	cancelLast context.CancelFunc
	lastDone   chan struct{}
}

// New returns a service that calls yield often while it works. A worker has one thread, and hears
// of a newer request only while yield waits for the event loop. The reader may be nil.
func New(yield func(), reader Reader) *Service {
	idle := make(chan struct{})
	close(idle)
	return &Service{pause: &pauser{yield: yield}, reader: reader, cancelLast: func() {}, lastDone: idle}
}

// Submit cancels the last call, and runs this one once that has ended. It returns at once.
func (s *Service) Submit(call *Call) {
	s.cancelLast()
	ctx, cancel := context.WithCancel(context.Background())
	previous, done := s.lastDone, make(chan struct{})
	s.cancelLast, s.lastDone = cancel, done
	go func() {
		defer close(done)
		defer cancel()
		<-previous
		s.running, call.service, call.crew, call.nextReport = call, s, newCrew(ctx, call), time.Now().Add(firstProgress)
		call.Reply(s.answer(pausingContext{ctx, s.pause}, call))
	}()
}

func (s *Service) answer(ctx context.Context, call *Call) protocol.Reply {
	reply := protocol.Reply{ID: call.ID}
	if call.Query == "" || ctx.Err() != nil {
		return reply
	}
	result, err := s.run(ctx, call)
	switch {
	case err == nil:
		reply.Result = result
	case errors.Is(err, errNeedsReader):
		reply.NeedsReader = true
	case errors.Is(err, context.Canceled), errors.As(err, &reply.Problem):
	default:
		reply.Problem = &experiment.Problem{Message: err.Error()}
	}
	return reply
}

func (s *Service) run(ctx context.Context, call *Call) (result json.RawMessage, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			s.records = nil // One of its labs may be half changed.
			err = fmt.Errorf("a fault in Kryoscope stopped the %s query: %v", call.Query, fault)
		}
	}()
	for _, h := range handlers {
		if h.name == call.Query {
			answer, err := h.run(ctx, call)
			if err != nil {
				return nil, err
			}
			return json.Marshal(answer)
		}
	}
	return nil, fmt.Errorf("the engine has no query named %q", call.Query)
}

// Progress tells the page how far the call has come.
func (c *Call) Progress(progress experiment.Progress) {
	c.service.pause.ifDue()
	if now := time.Now(); !now.Before(c.nextReport) {
		c.nextReport = now.Add(progressPeriod)
		c.Reply(protocol.Reply{ID: c.ID, Progress: &progress})
	}
}
