package inspect

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/report"
)

// rowBytes is few enough for two codecs side by side, and for a phone.
const rowBytes = 8

// hexRow is one line of the hex pane.
type hexRow struct {
	offset int64
	runs   []hexRun
}

// hexRun is the part of one span that lies in a row.
type hexRun struct {
	// span indexes the window's spans, and is -1 for bytes past a fault.
	span       int
	length     int
	hex, chars string
}

// hexRows lays a window out in whole rows.
func hexRows(window *report.Excerpt) (rows []hexRow) {
	end := window.Start + int64(len(window.Data))
	chars, span := characters(window), 0
	for at := (window.Start + rowBytes - 1) / rowBytes * rowBytes; at < end; {
		if at%rowBytes == 0 {
			rows = append(rows, hexRow{offset: at})
		}
		for span < len(window.Spans) && window.Spans[span].End <= at {
			span++
		}
		run, until := hexRun{span: -1}, min(at-at%rowBytes+rowBytes, end)
		if span < len(window.Spans) {
			run.span, until = span, min(until, window.Spans[span].End)
		}
		from, to := at-window.Start, until-window.Start
		run.length, run.hex, run.chars = int(to-from), fmt.Sprintf("% x", window.Data[from:to]), strings.Join(chars[from:to], "")
		row := &rows[len(rows)-1]
		row.runs, at = append(row.runs, run), until
	}
	return rows
}

// characters returns what each byte shows as text. A character of several bytes stands at its
// first, and only where its span's value has it: elsewhere such bytes are chance.
func characters(window *report.Excerpt) []string {
	chars := make([]string, len(window.Data))
	for i, b := range window.Data {
		if chars[i] = "·"; b >= ' ' && b < unicode.MaxASCII {
			chars[i] = string(rune(b))
		}
	}
	for _, s := range window.Spans {
		first, data := int(max(s.Start-window.Start, 0)), window.Bytes(s)
		for i := 0; i < len(data); {
			r, size := utf8.DecodeRune(data[i:])
			if size > 1 && unicode.IsGraphic(r) && (strings.ContainsRune(s.Text, r) || strings.HasSuffix(s.Text, "…")) {
				clear(chars[first+i : first+i+size])
				chars[first+i] = string(r)
			}
			i += size
		}
	}
	return chars
}

// hexText spells the first of some bytes.
func hexText(data []byte, size int64, most int) string {
	text := fmt.Sprintf("% x", data[:min(len(data), most)])
	if size > int64(min(len(data), most)) {
		text += " …"
	}
	return text
}
