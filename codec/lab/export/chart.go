package export

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// The chart's layout, in pixels.
const (
	chartWidth = 820
	margin     = 20
	barsLeft   = 150
	barsWidth  = 400
	barsTop    = 56
	rowHeight  = 30
	barHeight  = 18
)

// kinds has the page's colours for the three kinds of byte.
var kinds = [...]struct{ label, colour string }{
	{"Values", "#2f68c5"},
	{"Class and field names", "#eda338"},
	{"Markers and lengths", "#bcc3cd"},
}

// SVG draws the bytes per record of each codec as a stacked bar. It holds no text of the user's,
// and refers to nothing outside itself.
func (r Results) SVG() string {
	var out strings.Builder
	title := fmt.Sprintf("Bytes per record: %s as one block, on Spark %s", words.Count(r.Records, "record"), r.Spark)
	legendTop := barsTop + rowHeight*len(r.Codecs) + 8
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="system-ui, sans-serif" font-size="13" fill="#1b2028">`+"\n", chartWidth, legendTop+barHeight+margin)
	fmt.Fprintf(&out, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", title)
	fmt.Fprintf(&out, `<text x="%d" y="%d" font-size="16" font-weight="600">%s</text>`+"\n", margin, margin+14, title)

	widest := 0.0
	for _, size := range r.Codecs {
		widest = max(widest, size.PerRecord, r.perRecord(size.Kinds.Total()))
	}
	for i, size := range r.Codecs {
		r.drawRow(&out, size, barsTop+rowHeight*i, barsWidth/widest)
	}
	for i, left := range [...]float64{barsLeft, barsLeft + 90, barsLeft + 280} {
		drawBox(&out, left, legendTop, barHeight, kinds[i].colour, kinds[i].label)
		drawText(&out, left+barHeight+6, legendTop, kinds[i].label)
	}
	return out.String() + "</svg>\n"
}

func (r Results) perRecord(bytes int64) float64 { return float64(bytes) / float64(r.Records) }

func (r Results) drawRow(out *strings.Builder, size report.Size, top int, scale float64) {
	drawText(out, margin, top, size.ID)
	if size.Error != "" {
		drawText(out, barsLeft, top, "cannot write these records")
		return
	}
	left := float64(barsLeft)
	for i, bytes := range [...]int64{size.Kinds.Values, size.Kinds.Names, size.Kinds.Markers} {
		if bytes > 0 {
			each := r.perRecord(bytes)
			drawBox(out, left, top, each*scale, kinds[i].colour, fmt.Sprintf("%s: %.1f B", kinds[i].label, each))
			left += each * scale
		}
	}
	label := fmt.Sprintf("%.1f B", r.perRecord(size.Kinds.Total()))
	switch {
	case size.Bytes != size.Kinds.Total():
		label += fmt.Sprintf(", cached as about %.1f B", size.PerRecord)
	case !size.Caches:
		label += ", for comparison"
	}
	drawText(out, left+8, top, label)
}

// drawBox parts its box from the next by a white line, so that the bar reads without its colours.
func drawBox(out *strings.Builder, left float64, top int, width float64, colour, title string) {
	fmt.Fprintf(out, `<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s" stroke="#fff"><title>%s</title></rect>`+"\n",
		left, top, width, barHeight, colour, title)
}

func drawText(out *strings.Builder, left float64, top int, text string) {
	fmt.Fprintf(out, `<text x="%.1f" y="%d">%s</text>`+"\n", left, top+barHeight-5, text)
}
