package explain

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// MaxText is the longest text that is read as bytes. Hex takes two characters a byte.
const MaxText = 2 * MaxBytes

// ErrTooLarge refuses bytes past MaxBytes, and text past MaxText.
var ErrTooLarge = fmt.Errorf("the limit for bytes to explain is %s; give the start of the block, which is explained as far as it goes", conf.FormatSize(MaxBytes))

// FromFile returns the bytes that a file stands for: itself, unless it is text that spells bytes.
func FromFile(content []byte) ([]byte, error) {
	text := plain.TrimMark(content)
	isText := len(text) <= MaxText && utf8.Valid(text) && !bytes.ContainsFunc(text, func(r rune) bool { return r < '\t' })
	if isText {
		if data, err := FromText(string(text)); err == nil {
			return data, nil
		}
	}
	return content, checkSize(content)
}

// FromText reads bytes as people paste them: hex, with or without spaces, 0x or \x; the dump of
// xxd or hexdump -C; a list of decimal bytes, as Arrays.toString prints; Python's bytes; or
// Base64. Text that is cut short gives the bytes that are whole.
func FromText(text string) ([]byte, error) {
	if len(text) > MaxText {
		return nil, ErrTooLarge
	}
	text = strings.TrimSpace(text)
	for _, read := range []func(string) ([]byte, error){fromDump, fromPython, fromDecimals, fromDigits} {
		if data, err := read(text); !errors.Is(err, errOtherNotation) {
			if err != nil {
				return nil, err
			}
			return data, checkSize(data)
		}
	}
	return nil, errors.New("this is neither hex nor Base64; paste bytes such as ac ed 00 05 or rO0ABQ==, or drop the file itself")
}

var errOtherNotation = errors.New("the text is in another notation")

func checkSize(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("there are no bytes to explain")
	case len(data) > MaxBytes:
		return ErrTooLarge
	default:
		return nil
	}
}

func isPunctuation(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,:[]{}()"'`, r) }

// beforeEllipsis drops the dots with which a log or a shell cuts bytes short, and all after them.
func beforeEllipsis(text string) string {
	text, _, _ = strings.Cut(text, "...")
	text, _, _ = strings.Cut(text, "…")
	return text
}

// fromHex leaves out half a byte at the end.
func fromHex(text string) ([]byte, error) {
	text = strings.TrimSuffix(strings.ReplaceAll(beforeEllipsis(text), `\x`, " "), `\`)
	words := func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, isPunctuation) {
			if word = strings.TrimPrefix(strings.TrimPrefix(word, "0x"), "0X"); word != "" && !yield(word) {
				return
			}
		}
	}
	if data, ok := fromUnpadded(words); ok {
		return data, nil
	}
	var digits []byte
	var odd, last string
	for last = range words {
		if digits = append(digits, last...); len(last)%2 == 1 && odd == "" {
			odd = last
		}
	}
	data, err := hex.AppendDecode(nil, digits)
	switch {
	case err != nil && !errors.Is(err, hex.ErrLength):
		return nil, errOtherNotation
	case err != nil && len(last)%2 == 0:
		return nil, fmt.Errorf("%.40q has an odd number of hex digits, and each byte takes two; add or remove one", odd)
	default:
		return data, nil
	}
}

// fromUnpadded reads a byte a word, as Integer.toHexString prints them: 5 for 05, and ffffffac for
// a negative byte. Some word before the last must show that, since the last may be cut.
func fromUnpadded(words iter.Seq[string]) (data []byte, ok bool) {
	unusual, before := false, false
	for word := range words {
		before = unusual
		if unusual = unusual || len(word) != 2; len(word) == 8 && strings.EqualFold(word[:6], "ffffff") {
			word = word[6:]
		}
		n, err := strconv.ParseUint(word, 16, 8)
		if err != nil || len(word) > 2 || len(word) == 2 && word[0] == '0' {
			return nil, false
		}
		data = append(data, byte(n))
	}
	return data, before
}

// fromDecimals needs the brackets of Java's or Scala's printing: without them, 10, 11 is hex.
func fromDecimals(text string) (data []byte, err error) {
	_, list, found := strings.Cut(text, "Array(")
	if !found {
		if list, found = strings.CutPrefix(text, "["); !found {
			return nil, errOtherNotation
		}
	}
	whole := beforeEllipsis(list)
	if whole != list || strings.HasSuffix(whole, "-") {
		whole = strings.TrimRight(whole, "-0123456789") // The last number may lack digits.
	}
	for word := range strings.FieldsFuncSeq(whole, isPunctuation) {
		n, err := strconv.Atoi(word)
		if err != nil || n < -128 || n > 255 || word != strconv.Itoa(n) {
			return nil, errOtherNotation
		}
		data = append(data, byte(n))
	}
	return data, nil
}

// fromPython reads a literal such as b'\xac\xed\x00\x05sr', as far as it goes.
func fromPython(text string) (data []byte, err error) {
	text = strings.TrimPrefix(text, "bytearray(")
	if !strings.HasPrefix(text, "b'") && !strings.HasPrefix(text, `b"`) {
		return nil, errOtherNotation
	}
	quote, text := text[1], text[2:]
	if !strings.Contains(text, `\`) { // Python prints hex and Base64 so, too.
		return fromDigits(text)
	}
	text = strings.TrimSuffix(strings.TrimSuffix(text, "..."), "…")
	for c, _, rest, end := strconv.UnquoteChar(text, quote); end == nil; c, _, rest, end = strconv.UnquoteChar(rest, quote) {
		data = append(data, byte(c))
	}
	return data, nil
}

func fromDigits(text string) ([]byte, error) {
	if data, err := fromHex(text); !errors.Is(err, errOtherNotation) {
		return data, err
	}
	return fromBase64(text)
}

// fromDump reads lines of an offset, hex and text.
func fromDump(text string) (data []byte, err error) {
	const offsetDigits = 8
	if !strings.HasPrefix(text, "00000000: ") && !strings.HasPrefix(text, "00000000  ") {
		return nil, errOtherNotation
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		last := !strings.HasSuffix(line, "\n")
		if whole := strings.TrimSpace(beforeEllipsis(line)); last && whole != "*" && len(whole) <= offsetDigits+1 {
			break
		}
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if line == "*" {
			return nil, fmt.Errorf("line %d: the dump leaves out repeated lines; make it with hexdump -Cv or xxd", number)
		}
		columns := line[min(offsetDigits, len(line)):]
		if rest, xxd := strings.CutPrefix(columns, ": "); xxd {
			columns, _, _ = strings.Cut(rest, "  ")
		} else {
			columns, _, _ = strings.Cut(columns, "|")
		}
		row, err := hex.DecodeString(strings.Join(strings.Fields(beforeEllipsis(columns)), ""))
		if err != nil && (!last || !errors.Is(err, hex.ErrLength)) || !strings.EqualFold(line[:min(offsetDigits, len(line))], fmt.Sprintf("%08x", len(data))) {
			return nil, fmt.Errorf("line %d: this does not go on from offset %08x as a line of the dump should", number, len(data))
		}
		data = append(data, row...)
	}
	return data, nil
}

func fromBase64(text string) ([]byte, error) {
	plain := strings.NewReplacer("-", "+", "_", "/", "\n", "", "\r", "").Replace(strings.Trim(beforeEllipsis(text), "\"'= \r\n"))
	if len(plain)%4 == 1 { // Six bits are no byte.
		plain = plain[:len(plain)-1]
	}
	data, err := base64.RawStdEncoding.DecodeString(plain)
	if err != nil || len(data) == 0 {
		return nil, errOtherNotation
	}
	return data, nil
}
