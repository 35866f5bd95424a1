package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// assigned takes Scala's tokens from the = on, and returns the value. That is nil for _.
func assigned(ts tokens) tokens {
	sign := ts.next()
	value := firstLine(ts)
	switch {
	case sign.is("=-"):
		return slices.Concat(tokens{{kind: symbol, text: "-"}}, value)
	case value.at(0).is("_"):
		return nil
	default:
		return value
	}
}

// defaultText spells a literal as records would, without what only source code has.
func defaultText(value tokens) string {
	if text, kind := literalOf(value); kind != 0 {
		return text
	}
	return codeText(value)
}

func codeText(value tokens) string {
	const most = 400
	if len(value) > 1 && value[1:].extent().end-value[1].start > most || value.at(0).kind == group && value[0].end-value[0].start > most {
		return clip(value[0].text) + "..."
	}
	return value.String()
}

// literalKind returns 0 for a token that is no literal, or is an interpolated string or a symbol.
func literalKind(t token) Kind {
	text := strings.ToLower(t.text)
	switch hex := strings.HasPrefix(text, "0x"); {
	case t.is("true", "false"):
		return Boolean
	case t.kind != literal || text == "" || text == "'" || startsWord([]rune(text)[0]):
		return 0
	case text[0] == '"':
		return String
	case text[0] == '\'':
		return Char
	case strings.HasSuffix(text, "l"):
		return Long
	case !hex && strings.HasSuffix(text, "f"):
		return Float
	case !hex && strings.ContainsAny(text, ".ed"):
		return Double
	default:
		return Int
	}
}

// limits has the constants that are as good as literals.
var limits = map[string]string{
	"Int.MaxValue": "2147483647", "Int.MinValue": "-2147483648",
	"Long.MaxValue": "9223372036854775807", "Long.MinValue": "-9223372036854775808",
	"Float.MaxValue": "3.4028235e38", "Float.MinValue": "-3.4028235e38",
	"Double.MaxValue": "1.7976931348623157e308", "Double.MinValue": "-1.7976931348623157e308",
	"Double.NaN": "NaN", "Double.PositiveInfinity": "Infinity", "Double.NegativeInfinity": "-Infinity",
}

// literalOf returns the plain value of a literal. Its kind is 0 for any other code.
func literalOf(value tokens) (string, Kind) {
	const longest = len("-.1e-1") // tokens, since the lexer cuts a number at its signs
	if len(value) == 0 || len(value) > longest || slices.ContainsFunc(value, func(t token) bool { return t.kind == group }) {
		return "", 0
	}
	text := value.String()
	if number, ok := limits[text]; ok {
		return number, modelled["scala."+value[0].text].Kind
	}
	kind := literalKind(token{kind: literal, text: strings.TrimPrefix(text, "-")})
	switch only := literalKind(value[0]); {
	case len(value) == 1 && only == Boolean:
		return text, only
	case len(value) == 1 && (only == String || only == Char):
		return stringValue(text), only
	case kind == Int || kind == Long:
		if n, ok := parseLong(value); ok {
			return strconv.FormatInt(n, 10), kind
		}
	case kind == Float || kind == Double:
		text = strings.TrimRight(strings.ReplaceAll(text, "_", ""), "fFdD")
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return text, kind
		}
	}
	return "", 0
}

func stringValue(text string) string {
	const long = `"""`
	if len(text) >= 2*len(long) && strings.HasPrefix(text, long) {
		return text[len(long) : len(text)-len(long)]
	}
	var units []uint16
	for text = text[1:max(1, len(text)-1)]; text != ""; {
		r, _, tail, err := strconv.UnquoteChar(text, 0)
		if err != nil { // Go knows neither an escaped quote here, nor half a surrogate pair
			r, tail = rune(text[min(1, len(text)-1)]), text[min(2, len(text)):]
			if unit, err := strconv.ParseUint(tail[:min(4, len(tail))], 16, 16); r == 'u' && len(tail) >= 4 && err == nil {
				units, text = append(units, uint16(unit)), tail[4:]
				continue
			}
		}
		units, text = utf16.AppendRune(units, r), tail
	}
	return string(utf16.Decode(units))
}

// initialize gives f the value that the class's own code puts in it.
func (f *Field) initialize(value tokens) {
	text, kind := literalOf(value)
	declared := f.Type.Kind
	isNumber := func(k Kind) bool { return k.IsPrimitive() && k != Boolean && k != Char }
	f.InBody, f.Literal = true, kind != 0 && f.Wrapper == nil && (kind == declared || isNumber(kind) && isNumber(declared))
	switch {
	case f.Literal:
		f.Default = text
	case f.LeftOut || len(value) == 1 && value[0].is("null"):
		f.Default = ""
	default:
		f.Default = codeText(value)
	}
}
