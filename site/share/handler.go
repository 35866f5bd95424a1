// Package share gives links short IDs. One handler serves them natively and as a Cloudflare Worker.
package share

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/netip"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/share/api"
)

// The failures of a Store that a client is told about.
var (
	ErrNotFound = errors.New("this host has no such short link; one that was made in the last minute may not have arrived here yet")
	ErrFull     = errors.New("this host has no room for more short links; use the full link or a file")
)

// Store keeps links for good.
type Store interface {
	// Get returns the link that was put under id, or ErrNotFound.
	Get(id string) (string, error)
	// Put returns nil only once the link is durable. The same id always comes with the same link.
	Put(id, link string) error
}

// Limiter says how often a client may store a link.
type Limiter interface {
	// Allow counts one attempt by client, and reports whether it may go ahead.
	Allow(client string) (bool, error)
}

func isID(text string) bool {
	return len(text) == experiment.ShortIDDigits && strings.Trim(text, "0123456789abcdef") == ""
}

type handler struct {
	store   Store
	limiter Limiter
}

// NewHandler answers the requests of package api, and passes all others to rest.
func NewHandler(store Store, limiter Limiter, rest http.Handler) http.Handler {
	h := handler{store, limiter}
	mux := http.NewServeMux()
	mux.Handle("/", rest)
	mux.HandleFunc("GET /"+api.HostFile, describe)
	mux.HandleFunc("GET /"+api.Links+"/{id}", h.get)
	// No other site may fill the store through its visitors' browsers.
	mux.Handle("POST /"+api.Links, http.NewCrossOriginProtection().Handler(http.HandlerFunc(h.post)))
	return mux
}

func describe(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, "application/json", api.Host{MaxShortLinkBytes: api.MaxLinkBytes}.JSON())
}

func (h handler) get(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	if !isID(id) {
		refuse(w, http.StatusNotFound, ErrNotFound)
		return
	}
	link, err := h.store.Get(id)
	switch {
	case errors.Is(err, ErrNotFound):
		refuse(w, http.StatusNotFound, ErrNotFound)
	case err != nil:
		fail(w, err)
	case api.ID(link) != id:
		fail(w, fmt.Errorf("the link %s is damaged in the store", id))
	default:
		reply(w, http.StatusOK, plainText, link)
	}
}

func (h handler) post(w http.ResponseWriter, r *http.Request) {
	if allowed, err := h.limiter.Allow(client(r.RemoteAddr)); err != nil {
		fail(w, err)
		return
	} else if !allowed {
		w.Header().Set("Retry-After", "60")
		refuse(w, http.StatusTooManyRequests, errors.New("too many short links were made from your address; try again in a minute"))
		return
	}
	link, status, err := readLink(r.Body)
	if err != nil {
		refuse(w, status, err)
		return
	}
	id := api.ID(link)
	switch err := h.store.Put(id, link); {
	case errors.Is(err, ErrFull):
		refuse(w, http.StatusInsufficientStorage, ErrFull)
	case err != nil:
		fail(w, err)
	default:
		reply(w, http.StatusCreated, plainText, id)
	}
}

func readLink(body io.Reader) (link string, status int, err error) {
	data, err := io.ReadAll(io.LimitReader(body, api.MaxLinkBytes+1))
	if err != nil {
		return "", http.StatusBadRequest, errors.New("the link did not arrive whole; try again")
	}
	if len(data) > api.MaxLinkBytes {
		return "", http.StatusRequestEntityTooLarge, fmt.Errorf("a short link holds up to %d MiB, compressed; save a file", api.MaxLinkBytes>>20)
	}
	link = string(data)
	return link, http.StatusBadRequest, experiment.CheckLink(link)
}

// client names who is counted: an IPv4 address, or the /64 that one IPv6 subscriber holds.
// Cloudflare gives the address without a port.
func client(remote string) string {
	address, err := netip.ParseAddr(remote)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(remote)
		address = withPort.Addr()
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

const plainText = "text/plain; charset=utf-8"

func reply(w http.ResponseWriter, status int, contentType, body string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store") // Links hold records: no cache should keep a copy.
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // A client that has gone needs no answer.
}

func refuse(w http.ResponseWriter, status int, why error) { reply(w, status, plainText, why.Error()) }

// fail keeps the cause, which can name the host's paths, for the log.
func fail(w http.ResponseWriter, cause error) {
	log.Print("short links: ", cause)
	refuse(w, http.StatusServiceUnavailable, errors.New("this host's store of short links failed; try again, or use the full link or a file"))
}
