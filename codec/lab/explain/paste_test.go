package explain

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"
)

var (
	pasted    = []byte("\xac\xed\x00\x05t\x00\x0ca|b  c: 00 d")
	notations = map[string]string{
		"hex":             "aced000574000c617c622020633a2030302064",
		"spaced hex":      " AC ED 00 05 74 00 0C 61\r\n7C 62 20 20 63 3A 20 30 30 20 64\r\n",
		"literals":        "{0xac, 0xed, 0x00, 0x05, 0x74, 0x00, 0x0c, 0x61, 0x7c, 0x62, 0x20, 0x20, 0x63, 0x3a, 0x20, 0x30, 0x30, 0x20, 0x64}",
		"escapes":         `"\xac\xed\x00\x05\x74\x00\x0c\x61\x7c\x62\x20\x20\x63\x3a\x20\x30\x30\x20\x64"`,
		"decimals":        "[-84, -19, 0, 5, 116, 0, 12, 97, 124, 98, 32, 32, 99, 58, 32, 48, 48, 32, 100]",
		"unpadded":        "ac ed 0 5 74 0 c 61 7c 62 20 20 63 3a 20 30 30 20 64",
		"signed":          "ffffffac ffffffed 0 5 74 0 c 61 7c 62 20 20 63 3a 20 30 30 20 64",
		"shell":           "res0: Array[Byte] = Array(-84, -19, 0, 5, 116, 0, 12, 97, 124, 98, 32, 32, 99, 58, 32, 48, 48, 32, 100)",
		"python":          `b'\xac\xed\x00\x05t\x00\x0ca|b  c: 00 d'`,
		"python's base64": "b'rO0ABXQADGF8YiAgYzogMDAgZA=='",
		"base64":          "rO0ABXQADGF8YiAg\nYzogMDAgZA==",
		"xxd": "00000000: aced 0005 7400 0c61 7c62 2020 633a 2030  ....t..a|b  c: 0\n" +
			"00000010: 3020 64                                  0 d\n",
		"hexdump": "00000000  ac ed 00 05 74 00 0c 61  7c 62 20 20 63 3a 20 30  |....t..a|b  c: 0|\n" +
			"00000010  30 20 64                                          |0 d|\n00000013\n",
	}
)

func TestEveryNotationGivesTheSameBytes(t *testing.T) {
	for name, text := range notations {
		if got, err := FromFile([]byte("\ufeff" + text)); err != nil || !bytes.Equal(got, pasted) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if got, err := FromFile(pasted); err != nil || !bytes.Equal(got, pasted) {
		t.Errorf("the bytes themselves: got %q, %v", got, err)
	}
}

func TestTextThatIsCutShortGivesItsWholeBytes(t *testing.T) {
	for name, text := range notations {
		if name == "unpadded" || name == "signed" { // Half a byte looks whole there.
			continue
		}
		for n := len(text) / 2; n < len(text); n++ {
			for _, dots := range []string{"...", "…"} {
				if got, err := FromText(text[:n] + dots); err != nil || len(got) < 2 || !bytes.HasPrefix(pasted, got) {
					t.Errorf("%q: got %q, %v", text[:n]+dots, got, err)
				}
			}
		}
	}
	for _, text := range []string{"aced00057", "ac ed 00 05 7", "ac ed 0 5 ...", "ac ed 0 5", "aced0005... (812 more bytes)", "rO0ABX", "[-84, -19, 0, 5, ...]"} {
		if got, err := FromText(text); err != nil || !bytes.Equal(got, pasted[:4]) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestTextThatSpellsNoBytesSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no bytes",
		"ac ed 0 05":                       `"0" has an odd number of hex digits`,
		"hello, world!":                    "neither hex nor Base64",
		"00000000  00 00 |..|\n*\n":        "line 2: the dump leaves out repeated lines",
		"00000000: aced  ..\n00000010: 00": "line 2: this does not go on from offset 00000002",
	} {
		if _, err := FromText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzFromText(f *testing.F) {
	for _, text := range notations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, err := FromText(text)
		if err != nil {
			return
		}
		if again, err := FromText(hex.EncodeToString(data)); err != nil || !bytes.Equal(again, data) || len(data) > len(text) {
			t.Errorf("%q gave %x, which reads back as %x, %v", text, data, again, err)
		}
	})
}
