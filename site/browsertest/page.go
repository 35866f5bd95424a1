package browsertest

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Patience is how long any one step may take. It is long because test machines are often busy.
const Patience = 90 * time.Second

// Page is one tab of Chromium. Its methods end the test when they fail.
type Page struct {
	Tab
	ctx context.Context

	mu       sync.Mutex
	origins  []string
	faults   []string
	expected []string
}

// Open serves the site and opens it in a fresh profile, with suffix (such as "?embed") added to
// its address.
func Open(t testing.TB, suffix string) *Page {
	t.Helper()
	address := Serve(t, Handler(t)) + suffix
	p := NewProfile(t)
	p.Go(address)
	return p
}

// NewProfile opens a blank tab that shares no storage or cache with any other.
func NewProfile(t testing.TB) *Page {
	t.Helper()
	return newPage(must(t, chromium), t, chromedp.WithNewBrowserContext())
}

// NewTab opens another blank tab in the profile of p.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	return newPage(p.ctx, p.t)
}

func newPage(parent context.Context, t testing.TB, options ...chromedp.ContextOption) *Page {
	t.Helper()
	// In a window of its own a tab is never in the background, where it would not be drawn.
	ctx, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithNewWindow(true))...)
	p := &Page{ctx: ctx}
	p.t, p.evaluate = t, p.evaluator()
	t.Cleanup(func() {
		p.reportFaults()
		closeTab()
	})
	p.check("open a tab", chromedp.Listen(ctx, p.watchRequest))
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.watchConsole(message)
		}
	}()
	p.Resize(1440)
	p.RunFirst("(" + holdsAnswers + ")()")
	return p
}

func (p *Page) watchRequest(event any) {
	sent, ok := event.(*network.EventRequestWillBeSent)
	if !ok || !strings.HasPrefix(sent.Request.URL, "http") {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.Contains(p.origins, origin(sent.Request.URL)) {
		p.faults = append(p.faults, "a request to another origin: "+sent.Request.URL)
	}
}

func (p *Page) watchConsole(m chromedp.ConsoleMessage) {
	// Go's runtime prints a panic through console.log.
	panicked := strings.HasPrefix(m.Text, "panic:") || strings.HasPrefix(m.Text, "fatal error:")
	p.mu.Lock()
	defer p.mu.Unlock()
	if panicked && len(p.expected) == 0 {
		p.crashed.Store(true)
	}
	if panicked || m.Type == chromedp.ConsoleError || m.IsException() {
		p.faults = append(p.faults, "console "+m.String()+" "+m.URL)
	} else if len(p.faults) > 0 {
		p.faults[len(p.faults)-1] += "\n" + m.Text // The lines of its stack.
	}
}

// AllowError lets the page log errors that contain text.
func (p *Page) AllowError(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = append(p.expected, text)
}

// AllowOrigin lets the page send requests to the origin of address.
func (p *Page) AllowOrigin(address string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.origins = append(p.origins, origin(address))
}

func (p *Page) reportFaults() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, fault := range p.faults {
		if !slices.ContainsFunc(p.expected, func(text string) bool { return strings.Contains(fault, text) }) {
			p.t.Error(fault)
		}
	}
}

func origin(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return u.Scheme + "://" + u.Host
}

// RunFirst has a script run in each document that the tab opens from now on, before its own.
func (p *Page) RunFirst(script string) {
	p.t.Helper()
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Context returns the tab's chromedp context, for what Page has no method.
func (p *Page) Context() context.Context { return p.ctx }

// Do runs chromedp actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	p.check("drive the browser", chromedp.Do(ctx, actions...))
}

func (p *Page) evaluator(options ...chromedp.EvaluateOption) func(script string) (string, error) {
	return func(script string) (string, error) {
		ctx, cancel := context.WithTimeout(p.ctx, Patience)
		defer cancel()
		return chromedp.Run(ctx, chromedp.Evaluate[string](script, append(options, chromedp.EvalAwaitPromise)...))
	}
}

// Frame returns the page's first iframe, which may be of another origin on the same host.
func (p *Page) Frame() *Tab {
	p.t.Helper()
	frames := Call(p, page.GetFrameTree, cdp.Empty{}).FrameTree.ChildFrames
	if len(frames) == 0 {
		p.t.Fatal("the page has no frame")
	}
	world := Call(p, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frames[0].Frame.ID})
	inFrame := func(params *runtime.EvaluateParams) { params.ContextID = world.ExecutionContextID }
	return &Tab{t: p.t, evaluate: p.evaluator(inFrame)}
}
