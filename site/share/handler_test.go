package share

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/share/api"
)

type memoryStore struct {
	links map[string]string
	fault error
}

func (s *memoryStore) Get(id string) (string, error) {
	if link, ok := s.links[id]; ok {
		return link, s.fault
	}
	return "", ErrNotFound
}

func (s *memoryStore) Put(id, link string) error {
	if s.fault == nil {
		s.links[id] = link
	}
	return s.fault
}

type host struct {
	*testing.T
	memoryStore
	handler http.Handler
	link    string
}

func newHost(t *testing.T) *host {
	link, err := experiment.Experiment{Records: "1\t<script>"}.Link()
	if err != nil {
		t.Fatal(err)
	}
	h := &host{T: t, memoryStore: memoryStore{links: map[string]string{}}, link: link}
	h.handler = NewHandler(&h.memoryStore, new(MemoryLimiter), http.NotFoundHandler())
	return h
}

func (h *host) want(r *http.Request, status int, part string) string {
	h.Helper()
	w := httptest.NewRecorder()
	h.handler.ServeHTTP(w, r)
	if w.Code != status || !strings.Contains(w.Body.String(), part) {
		h.Errorf("%s %s: got %d %q, want %d %q", r.Method, r.URL, w.Code, w.Body, status, part)
	}
	return w.Body.String()
}

func get(path string) *http.Request { return httptest.NewRequest(http.MethodGet, path, nil) }

func post(body string) *http.Request {
	return httptest.NewRequest(http.MethodPost, "/links", strings.NewReader(body))
}

func TestALinkComesBackUnderItsHash(t *testing.T) {
	if got := api.ID("abc"); got != "ba7816bf8f01cfea414140de5dae2223" {
		t.Errorf("the ID %s is not the start of the SHA-256", got)
	}
	h := newHost(t)
	h.want(get("/host.json"), http.StatusOK, `"max_short_link_bytes":2097152`)
	id := h.want(post(h.link), http.StatusCreated, api.ID(h.link))
	h.want(post(h.link), http.StatusCreated, id)
	h.want(get("/links/"+id), http.StatusOK, h.link)
	for _, path := range []string{"/links", "/links/", "/links/" + id[:31], "/links/" + api.ID("other"), "/links/..%2F" + id[3:]} {
		h.want(get(path), http.StatusNotFound, "")
	}
	h.links[id] = h.link[1:]
	h.want(get("/links/"+id), http.StatusServiceUnavailable, "failed")
}

func TestOnlyLinksAreStored(t *testing.T) {
	h := newHost(t)
	h.want(post("any text"), http.StatusBadRequest, "not a Kryoscope link")
	h.want(post(h.link[:40]), http.StatusBadRequest, "cut")
	h.want(post(h.link+"and a payload"), http.StatusBadRequest, "altered")
	h.want(post("v2"+h.link[2:]), http.StatusBadRequest, "newer")
	h.want(post(strings.Repeat("v", api.MaxLinkBytes+1)), http.StatusRequestEntityTooLarge, "2 MiB")
	foreign := post(h.link)
	foreign.Header.Set("Sec-Fetch-Site", "cross-site")
	h.want(foreign, http.StatusForbidden, "")
	if len(h.links) > 0 {
		t.Errorf("stored %v", h.links)
	}
}

func TestAFailedWriteIsNotAcknowledged(t *testing.T) {
	h := newHost(t)
	h.fault = fmt.Errorf("%w: /secret/path", ErrFull)
	full := h.want(post(h.link), http.StatusInsufficientStorage, "no room")
	h.fault = errors.New("/secret/path")
	if told := full + h.want(post(h.link), http.StatusServiceUnavailable, "failed"); strings.Contains(told, "secret") {
		t.Errorf("the client was told %q", told)
	}
}

func TestEachClientIsLimitedForAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t)
		from := func(address string) *http.Request {
			r := post(h.link)
			r.RemoteAddr = address
			return r
		}
		for i := range LinksPerMinute {
			h.want(from(fmt.Sprintf("[2001:db8::%x]:%d", i, 1000+i)), http.StatusCreated, "")
		}
		h.want(from("2001:db8::ffff"), http.StatusTooManyRequests, "in a minute")
		h.want(from("[2001:db8:1::1]:1"), http.StatusCreated, "")
		h.want(get("/links/"+api.ID(h.link)), http.StatusOK, h.link)
		time.Sleep(time.Minute)
		h.want(from("2001:db8::ffff"), http.StatusCreated, "")
	})
}
