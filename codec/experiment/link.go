package experiment

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// The lengths at which a link stops working.
const (
	// MaxChatLink is the longest address that chat and mail reliably carry.
	MaxChatLink = 2000
	// MaxBrowserLink is the longest address that both Chromium and Firefox open.
	MaxBrowserLink = 1_000_000
	// MaxLinkContent is the most bytes of records and types that a link unpacks to.
	MaxLinkContent = 64 << 20
	// maxLinkSettings is the most bytes that everything else unpacks to.
	maxLinkSettings = 1 << 20
)

// LinkFileSuffix ends the name of a saved experiment: a text file that holds its link.
const LinkFileSuffix = ".kryoscope"

// linkHeader is the first line of a link's content. The types, the records and any given bytes
// follow it as they are, since JSON cannot hold every byte.
type linkHeader struct {
	TypesBytes   int64        `json:"types_bytes"`
	RecordsBytes int64        `json:"records_bytes"`
	GivenBytes   int64        `json:"given_bytes,omitempty"`
	Settings     Experiment   `json:"settings"`
	Defaults     linkDefaults `json:"defaults"`
}

func (h linkHeader) contentBytes() int64 { return h.TypesBytes + h.RecordsBytes + h.GivenBytes }

func (h linkHeader) check() error {
	if h.TypesBytes < 0 || h.RecordsBytes < 0 || h.GivenBytes < 0 || h.Settings.Types != "" || h.Settings.Records != "" {
		return ErrLinkAltered
	}
	if max(h.TypesBytes, h.RecordsBytes, h.GivenBytes) > MaxLinkContent || h.contentBytes() > MaxLinkContent {
		return ErrLinkTooLarge
	}
	return h.Defaults.apply(h.Settings).refuseAbsurd()
}

// Link returns the fragment, without its #, that holds all of e. It makes no link that OpenLink
// would refuse.
func (e Experiment) Link() (string, error) {
	header := linkHeader{int64(len(e.Types)), int64(len(e.Records)), int64(len(e.View.Given)), e, currentDefaults()}
	header.Settings.Types, header.Settings.Records = "", ""
	if err := header.check(); err != nil {
		return "", err
	}
	line, err := json.Marshal(header)
	switch {
	case err != nil:
		return "", err
	case len(line) >= maxLinkSettings:
		return "", errSettingsTooLong
	case !header.Settings.isUTF8():
		return "", errors.New("a link cannot hold a title, name or setting that is not UTF-8 text")
	}
	return pack(header.contentBytes(), string(line), "\n", e.Types, e.Records, e.View.Given)
}

// LinkWith is Link for records that are in a file, unless that is nil. The link holds the file as
// it is, gzipped or in any encoding.
func (e Experiment) LinkWith(file *io.SectionReader) (string, error) {
	if file == nil {
		return e.Link()
	}
	if file.Size() > MaxLinkContent {
		return "", ErrLinkTooLarge
	}
	records := make([]byte, file.Size())
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, file.Size()), records); err != nil {
		return "", err
	}
	e.Records = string(records)
	return e.Link()
}

// isUTF8 reports whether JSON keeps e exactly: it writes this escape for invalid bytes alone.
func (e Experiment) isUTF8() bool {
	line, _ := json.Marshal(e)
	return !bytes.Contains(bytes.ReplaceAll(line, []byte(`\\`), nil), fmt.Appendf(nil, `\u%x`, utf8.RuneError))
}

// hastyAbove is the size of records that will end in a file anyway, so that time counts for more.
const hastyAbove = 8 << 20

func pack(size int64, content ...string) (string, error) {
	level := flate.DefaultCompression
	if size > hastyAbove {
		level = flate.BestSpeed
	}
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, level)
	if err != nil {
		return "", err
	}
	for _, part := range content {
		if _, err := io.WriteString(w, part); err != nil {
			return "", err
		}
	}
	err = w.Close()
	return frame(packed.Bytes()), err
}

// OpenLink returns the experiment in text: an address, its fragment or a saved file, as chat or
// mail delivered it. Its error is, or wraps, ErrNotLink or one of the ErrLink values.
func OpenLink(text string) (Experiment, error) {
	if len(text) > MaxLinkText {
		return Experiment{}, ErrLinkTooLarge
	}
	_, fragment, ok := findFragment(text, "v", isDigit)
	if !ok {
		return Experiment{}, ErrNotLink
	}
	packed, _, err := unframe(fragment)
	if err != nil {
		return Experiment{}, err
	}
	header, content, err := unpackHeader(packed)
	if err != nil {
		return Experiment{}, err
	}
	var texts strings.Builder
	want := header.contentBytes()
	if n, err := io.Copy(&texts, io.LimitReader(content, want+1)); err != nil || n != want {
		return Experiment{}, ErrLinkAltered
	}
	e := header.Defaults.apply(header.Settings)
	all, given := texts.String(), want-header.GivenBytes
	e.Types, e.Records, e.View.Given = all[:header.TypesBytes], all[header.TypesBytes:given], all[given:]
	if header.Defaults.Root == "" {
		e = e.WithOldRoot()
	}
	return e, nil
}

// CheckLink reports whether fragment is exactly what Link returns, as far as its version, checksum
// and settings tell. It does not unpack the records, so its cost is bounded by the fragment's size.
func CheckLink(fragment string) error {
	packed, framed, err := unframe(fragment)
	if err != nil {
		return err
	}
	if framed != len(fragment) {
		return ErrLinkAltered
	}
	_, _, err = unpackHeader(packed)
	return err
}

var errSettingsTooLong = fmt.Errorf("%w: over %d MiB of settings", ErrLinkAbsurd, maxLinkSettings>>20)

// unpackHeader returns the header, and a reader of what follows it.
func unpackHeader(packed []byte) (header linkHeader, rest io.Reader, err error) {
	limited := &io.LimitedReader{R: flate.NewReader(bytes.NewReader(packed)), N: maxLinkSettings}
	content := bufio.NewReader(limited)
	line, err := content.ReadBytes('\n')
	if err != nil && limited.N == 0 {
		return header, nil, errSettingsTooLong
	}
	if err != nil || json.Unmarshal(line, &header) != nil || header.Defaults.Spark == "" {
		return header, nil, ErrLinkAltered
	}
	// What is well formed, yet has a field that we do not know, must not open without that field.
	strict := json.NewDecoder(bytes.NewReader(line))
	strict.DisallowUnknownFields()
	if strict.Decode(new(linkHeader)) != nil {
		return header, nil, ErrLinkNewer
	}
	limited.N = MaxLinkContent + 1
	return header, content, header.check()
}
