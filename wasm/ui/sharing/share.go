package sharing

import (
	"cmp"
	"errors"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/site/share/api"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

type answer = state.Answer[protocol.MadeLink]

// Share is the Share button and its dialog.
type Share struct {
	state.Wired
	modal
	host          api.Host
	whole, sample answer
	outcome       string

	// unmasked is set where the user has asked for the values that the types leave out.
	unmasked bool
	// sampling is set once the user has asked for a link to fewer records.
	sampling  bool
	firstText string

	// shortened is the fragment that was last uploaded, and shortID the host's name for it.
	shortened, shortID string
	shortFailure       string
}

// wanted also returns the given bytes, if they are on show: a link holds nothing that it does not show.
func wanted(app *state.App, unmasked bool) (w protocol.LinkWanted, given *state.File) {
	w = protocol.LinkWanted{Settings: app.Experiment(), Address: route.Home(), Unmasked: unmasked}
	w.Settings.Records = ""
	if bytes := app.Work().Bytes; bytes != nil && w.Settings.View.Tab == string(state.Bytes) {
		given, w.Settings.View.Pasted = bytes, bytes.Pasted
	} else if bytes != nil {
		w.Settings.View.Span = experiment.Span{}
	}
	return w, given
}

// Compute is called before each render.
func (s *Share) Compute() {
	s.whole, s.sample = answer{}, answer{}
	if !s.isOpen() {
		return
	}
	w, given := wanted(s.App, s.unmasked)
	s.whole = state.AskFile(s.App, protocol.Link, w, given)
	if !s.sampling {
		return
	}
	var err error
	if s.firstText != "" { // With none, the engine chooses.
		w.First, err = experiment.ParseCount("records", s.firstText, experiment.MaxRows)
	}
	if !errors.As(err, &s.sample.Problem) {
		s.sample = state.AskFile(s.App, protocol.SampleLink, w, given)
	}
}

// sampled reports whether every link holds only a sample. That of a folder is known beforehand.
func (s *Share) sampled() bool { return s.App.Work().InParts() || s.whole.Get().Sampled }

// wording is what the dialog calls a link, and one to fewer records.
type wording struct{ rest, about, offer, label, some string }

func (s *Share) wording() wording {
	if s.sampled() {
		return wording{"the schema, the row count and your settings", "A link with fewer rows is shorter, and one with more is closer to the whole.",
			"Choose the sample’s size", "Link to that sample", "A sample of "}
	}
	return wording{"types and settings", "A link to the first records alone, as a sample of the rest. Yours stay as they are.",
		"Link the first records", "Link to the first records", "The first "}
}

func (s *Share) holds() string {
	switch n := s.whole.Get().Records; {
	case !s.sampled():
		return "The link contains your records,"
	case n == 0:
		return "The link contains a sample of the rows of the chosen columns,"
	default:
		return "The link contains a sample of " + words.Count(n, "row") + " of the chosen columns,"
	}
}

// remarks says what else of the page the link holds, and what it does not.
func (s *Share) remarks() (remarks []string) {
	work := s.App.Work()
	if _, given := wanted(s.App, s.unmasked); given != nil {
		remarks = append(remarks, "It also contains "+given.Name+", as the Bytes view shows.")
	} else if work.Bytes != nil {
		remarks = append(remarks, "It leaves out "+work.Bytes.Name+": to include those, share from the Bytes view.")
	}
	if work.Log != nil || work.Run != nil {
		remarks = append(remarks, "It leaves out the log.")
	}
	if refused := s.App.Refusal(true); refused != nil {
		remarks = append(remarks, "It has the last good value of a field that is refused: "+refused.Message+".")
	}
	return remarks
}

// masking says what becomes of the values that the types leave out, or is "" if there are none.
func (s *Share) masking() string {
	switch made := s.whole.Get(); {
	case s.unmasked:
		return "The link has all of the records, with any values that the types leave out."
	case made.Withheld != "":
		return words.Capital(made.Withheld) + "."
	case made.Masked || s.sample.Get().Masked:
		return "The values that the types leave out are masked with filler of their length. No figure changes."
	default:
		return ""
	}
}

func (s *Share) open() {
	s.unmasked, s.sampling, s.firstText, s.outcome, s.shortFailure = false, false, "", "", ""
	s.show()
	go func() {
		host, _ := route.AskHost() // A host that cannot be reached offers nothing.
		dom.Update(func() { s.host = host })
	}()
}

func (s *Share) setTitle(event vugu.DOMEvent) {
	s.App.Change(func(e *experiment.Experiment) { e.Title = dom.Value(event) })
}

// fragment is empty until it is that of the experiment as it now is.
func (s *Share) fragment() string {
	if !s.whole.Current() {
		return ""
	}
	return s.whole.Get().Fragment
}

func (*Share) link(a answer) string {
	if !a.Current() || a.Get().Fragment == "" || a.Value.Length > experiment.MaxBrowserLink {
		return ""
	}
	return route.Home() + "#" + a.Value.Fragment
}

func (*Share) hint(a answer) string {
	switch {
	case a.Pending || a.Value == nil && a.Problem == nil:
		return "Making the link…"
	case a.Problem != nil:
		return words.Capital(a.Problem.Message) + "."
	case a.Value.Withheld != "":
		return "There is no link until that is settled."
	default:
		return words.Count(a.Value.Length, "character") + "."
	}
}

// tooLong goes by the last answer, so that the dialog holds still while the title is typed.
func (s *Share) tooLong() string {
	switch length := s.whole.Get().Length; {
	case s.whole.Problem != nil || length <= experiment.MaxChatLink:
		return ""
	case length > experiment.MaxBrowserLink:
		return "That is too long for a browser to open. Share it in one of these ways."
	default:
		return "Chat and mail may cut a link of over " + words.Count(experiment.MaxChatLink, "character") + ". There are other ways to share it."
	}
}

func (s *Share) offersSample() bool {
	large := s.App.Large() || s.sampled() || s.tooLong() != ""
	return s.isOpen() && large && s.App.Measured().Problem == nil && s.App.Measured().Get().Summary.Records > 1
}

func (s *Share) startSampling() {
	s.sampling = true
	dom.Focus("share-first")
}

func (s *Share) sampleHint() string {
	switch {
	case !s.sampling:
		return ""
	case s.sample.Current() && s.sample.Value != nil:
		return s.wording().some + words.Count(s.sample.Value.Records, "record") + ", in " + s.hint(s.sample)
	default:
		return s.hint(s.sample)
	}
}

func (s *Share) offersShort() bool {
	length := len(s.whole.Get().Fragment)
	return s.whole.Problem == nil && length > 0 && length <= s.host.MaxShortLinkBytes
}

func (s *Share) shorten() {
	fragment := s.fragment()
	if fragment == "" {
		return
	}
	s.shortened, s.shortID, s.shortFailure = fragment, "", ""
	go func() {
		id, err := route.Shorten(fragment)
		dom.Update(func() {
			switch {
			case s.shortened != fragment:
			case err != nil:
				s.shortened, s.shortFailure = "", words.Capital(err.Error())+"."
			default:
				s.shortID = id
				dom.Focus("short-link")
			}
		})
	}()
}

func (s *Share) shortLink() string {
	if s.shortID == "" || s.shortened != s.fragment() {
		return ""
	}
	return route.Home() + "#" + experiment.ShortFragment(s.shortID)
}

func (s *Share) shortHint() string {
	if s.shortened != "" && s.shortID == "" {
		return "Uploading…"
	}
	return s.shortFailure
}

func (s *Share) save() {
	name := fileName(s.App.Experiment().Title)
	s.outcome = "Writing the file…"
	w, given := wanted(s.App, s.unmasked)
	state.Do(s.App, protocol.SaveLink, w, given, func(a state.Answer[protocol.None], content any) {
		if a.Problem != nil {
			s.outcome = words.Capital(a.Problem.Message) + "."
			return
		}
		dom.Save(name, "application/octet-stream", content)
		s.outcome = "Saved as " + name + "."
	})
}

func (s *Share) copyFrame() {
	dom.Copy(frameHTML(cmp.Or(s.shortLink(), s.link(s.whole)), s.App.Experiment().Title), func(copied bool) {
		if s.outcome = "Copied the HTML."; !copied {
			s.outcome = "The browser would not copy it. Put the link in an iframe yourself, with ?embed before its #."
		}
	})
}
