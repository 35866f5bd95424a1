package words

// Clip cuts text to so many characters, the last of which is then an ellipsis.
func Clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
