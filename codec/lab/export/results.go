package export

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

const timingCaveat = "Spark's times are estimates. The times measured here are of Kryoscope's own codecs, on the machine that made this report, and are not a JVM's."

// Results is what an experiment measured, with what it takes to read the figures.
type Results struct {
	Spark   conf.Version   `json:"spark"`
	Changed []conf.Setting `json:"settings,omitempty"`
	// Types is the text of the declarations.
	Types string `json:"types"`
	// Dropped and Flattened say how the columns that were measured differ from those.
	Dropped   []string `json:"dropped,omitempty"`
	Flattened []string `json:"flattened,omitempty"`
	report.Sizes
	Timings report.Timings `json:"timings"`
}

// JSON writes every figure.
func (r Results) JSON() string {
	// Only a figure that is not finite could fail, and a lab refuses to divide by no records.
	text, _ := json.MarshalIndent(struct {
		Results
		Caveat string `json:"timings_note"`
	}{r, timingCaveat}, "", "  ")
	return string(text) + "\n"
}

// CSV writes a row for each codec, with a column for the bytes of each field.
func (r Results) CSV() string {
	figures := []*report.Column{
		report.TotalBytes, report.BasisOfBytes, report.PerRecord, report.OneMore, report.AgainstJava,
		report.Values, report.Names, report.Markers, report.Encode, report.Decode, report.JVMEncode, report.JVMDecode,
	}
	header := []string{"codec", "spark_can_cache", "error"}
	for _, c := range figures {
		header = append(header, c.Key)
	}
	columns := map[string]int{}
	for _, size := range r.Codecs {
		for _, f := range size.Fields {
			if f.ID != "" && columns[f.ID] == 0 {
				columns[f.ID], header = len(header), append(header, "bytes in "+f.ID)
			}
		}
	}
	rows := [][]string{header}
	for _, size := range r.Codecs {
		row := []string{size.ID, strconv.FormatBool(size.Caches), ""}
		if size.Error != "" {
			// A spreadsheet runs a cell that starts as a formula, and an error may start with a class's name.
			row[len(row)-1] = "fails: " + size.Error
		}
		for _, c := range figures {
			row = append(row, c.Cell(size, r.Timings).Plain)
		}
		row = append(row, make([]string, len(header)-len(row))...)
		for _, f := range size.Fields {
			if f.ID != "" {
				row[columns[f.ID]] = strconv.FormatInt(f.Kinds.Total(), 10)
			}
		}
		rows = append(rows, row)
	}
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(rows) // a Builder takes every write
	return out.String()
}

// Markdown writes the verdict, the table, its notes and the types, for a review or an issue.
func (r Results) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "**%s as one block, on Spark %s (%s).** %s\n\n", words.Count(r.Records, "record"), r.Spark, markdownText(r.Job.Words), markdownText(r.Text))
	figures := []*report.Column{report.TotalBytes, report.BasisOfBytes, report.PerRecord, report.AgainstJava, report.JVMEncode, report.JVMDecode, report.Encode, report.Decode}
	out.WriteString("| Codec | Spark can cache with it |")
	for _, c := range figures {
		out.WriteString(" " + c.Title + " |")
	}
	out.WriteString("\n|---|---|" + strings.Repeat("--:|", len(figures)) + "\n")
	for _, size := range r.Codecs {
		fmt.Fprintf(&out, "| %s | %s |", size.ID, map[bool]string{true: "yes", false: "no"}[size.Caches])
		for _, c := range figures {
			out.WriteString(" " + c.Cell(size, r.Timings).Text + " |")
		}
		out.WriteString("\n")
	}
	out.WriteString("\n")
	timing := timingCaveat
	if t := r.JVMTiming; t != nil {
		timing = strings.TrimSpace(t.Verdict + " " + timing)
	}
	for _, note := range slices.Concat(r.Failures(), r.Remarks(), []string{timing}) {
		out.WriteString("- " + markdownText(note) + "\n")
	}
	if len(r.Changed) > 0 {
		out.WriteString("\nSettings:\n\n" + codeBlock(Defaults(r.Changed)))
	}
	if strings.TrimSpace(r.Types) != "" {
		out.WriteString("\nTypes:\n\n" + codeBlock(r.Types))
	}
	if r.Dropped != nil {
		out.WriteString("\nDropped: " + markdownText(words.List(r.Dropped)) + "\n")
	}
	if r.Flattened != nil {
		out.WriteString("\nFlattened: " + markdownText(words.List(r.Flattened)) + "\n")
	}
	return out.String()
}

// markdownText escapes what could start markup, a link, a mention or a formula within a line.
var markdownText = strings.NewReplacer(
	"\n", " ", "\r", " ", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`,
	"|", `\|`, "&", `\&`, "~", `\~`, "#", `\#`, "$", `\$`, "@", `\@`, "://", `\://`, "www.", `www\.`,
).Replace

// codeBlock fences text with more backticks than any run inside it.
func codeBlock(text string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "\n" + strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n" + fence + "\n"
}
