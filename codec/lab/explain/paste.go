package explain

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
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
// xxd or hexdump -C; a list of decimal bytes, as Arrays.toString prints; or Base64.
func FromText(text string) ([]byte, error) {
	if len(text) > MaxText {
		return nil, ErrTooLarge
	}
	text = strings.TrimSpace(text)
	for _, read := range []func(string) ([]byte, error){fromDump, fromDecimals, fromHex, fromBase64} {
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

func fromHex(text string) ([]byte, error) {
	var digits strings.Builder
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\x`, " "), isPunctuation) {
		digits.WriteString(strings.TrimPrefix(strings.TrimPrefix(word, "0x"), "0X"))
	}
	data, err := hex.DecodeString(digits.String())
	switch {
	case errors.Is(err, hex.ErrLength):
		return nil, fmt.Errorf("there are %d hex digits, and each byte takes two; add or remove one", digits.Len())
	case err != nil:
		return nil, errOtherNotation
	default:
		return data, nil
	}
}

// fromDecimals needs the brackets of Java's or Scala's printing: without them, 10, 11 is hex.
func fromDecimals(text string) (data []byte, err error) {
	list, scala := strings.CutPrefix(text, "Array(")
	if !scala && !strings.HasPrefix(text, "[") {
		return nil, errOtherNotation
	}
	for word := range strings.FieldsFuncSeq(list, isPunctuation) {
		n, err := strconv.Atoi(word)
		if err != nil || n < -128 || n > 255 || word != strconv.Itoa(n) {
			return nil, errOtherNotation
		}
		data = append(data, byte(n))
	}
	return data, nil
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
		row, err := hex.DecodeString(strings.Join(strings.Fields(columns), ""))
		if err != nil || !strings.EqualFold(line[:min(offsetDigits, len(line))], fmt.Sprintf("%08x", len(data))) {
			return nil, fmt.Errorf("line %d: this does not go on from offset %08x as a line of the dump should", number, len(data))
		}
		data = append(data, row...)
	}
	return data, nil
}

func fromBase64(text string) ([]byte, error) {
	plain := strings.NewReplacer("-", "+", "_", "/", "\n", "", "\r", "").Replace(strings.Trim(text, `"'=`))
	data, err := base64.RawStdEncoding.DecodeString(plain)
	if err != nil {
		return nil, errOtherNotation
	}
	return data, nil
}
