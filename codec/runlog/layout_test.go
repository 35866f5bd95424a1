package runlog

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// laidOut rewrites a log of Spark's own layout.
func laidOut(layout func(date, clock, level, logger, message string) string) func(int, string) string {
	return func(_ int, text string) string {
		return eachLineAs(text, func(line string) string {
			parts := strings.SplitN(line, " ", 5)
			return layout("20"+strings.ReplaceAll(parts[0], "/", "-"), parts[1], parts[2], strings.TrimSuffix(parts[3], ":"), parts[4])
		})
	}
}

func pattern(format string) func(int, string) string {
	return laidOut(func(date, clock, level, logger, message string) string {
		return fmt.Sprintf(format, date, clock, level, logger, message)
	})
}

func jsonOf(value map[string]any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

var structuredLayout = laidOut(func(date, clock, level, logger, message string) string {
	return jsonOf(map[string]any{
		"ts": date + "T" + clock + ".123Z", "level": level, "msg": message, "logger": logger,
		"context": map[string]string{"block_id": "rdd_9_9", "free_memory_size": "1.0 MiB"},
	})
})

func withPrefix(format string) func(int, string) string {
	return func(i int, text string) string { return prefixed(fmt.Sprintf(format, i), text) }
}

func TestEveryLayoutReadsAlike(t *testing.T) {
	logs := choices(t)["all at INFO"]
	want := readAll(t, logs...)
	for name, change := range map[string]func(i int, text string) string{
		"threads and packages": pattern("%s %s,042 [task-1] %-5s org.apache.spark.%s - %s"),
		"the level first":      pattern("%[3]s | %[1]sT%[2]s | %[4]s:54 | %[5]s"),
		"no logger":            pattern("%[1]s %[2]s %[5]s"),
		"no time":              pattern("%[3]s %[4]s: %[5]s"),
		"colours":              pattern("\x1b[2m%s %s\x1b[m \x1b[32m%s\x1b[m \x1b[36m%s\x1b[m: \x1b[1;31m%s\x1b[0m"),
		"JSON":                 structuredLayout,
		"JSON from kubectl":    func(i int, text string) string { return withPrefix("[pod/p%d/spark] ")(i, structuredLayout(i, text)) },
		"JSON in Docker's": func(i int, text string) string {
			return eachLineAs(structuredLayout(i, text), func(line string) string { return jsonOf(map[string]any{"log": line + "\n", "time": 17}) })
		},
		"Compose": withPrefix("spark-worker-%d  | "),
		"grep":    withPrefix("%d/stderr:"),
		"YARN": func(i int, text string) string {
			return fmt.Sprintf("Container: container_e01_17_0001_01_00000%d on h_8041\n====\nLogType:stderr\nLogContents:\n%s\nEnd of LogType:stderr\n", i, text)
		},
		"a progress bar": func(_ int, text string) string { return prefixed("\r[Stage 0:==>   (1 + 1) / 40]\r", text) },
		"each line twice": func(_ int, text string) string {
			return eachLineAs(text, func(line string) string { return line + "\n" + line })
		},
		"CRLF and a BOM":      func(_ int, text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"a web page's spaces": func(_ int, text string) string { return strings.ReplaceAll(text, " ", "\u00a0") },
		"carriage returns":    func(_ int, text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"old units":           func(_ int, text string) string { return strings.ReplaceAll(text, "iB", "B") },
		"a long line":         func(_ int, text string) string { return strings.Repeat("x", 5*maxLine) + "\n" + text },
		"gzip members":        func(_ int, text string) string { return gzipped(text[:1000]) + gzipped(text[1000:]) },
		"UTF-16": func(_ int, text string) string {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return text
		},
	} {
		wantSame(t, name, read(t, change(1, logs[1])+change(0, logs[0])+change(2, logs[2])), want)
	}
}

func TestAPodsNameStandsForItsExecutors(t *testing.T) {
	const stored = "INFO MemoryStore: Block rdd_1_0 stored as values in memory (estimated size 1.0 KiB, free 9.0 MiB)\n"
	log := read(t, "[pod/job-5f-exec-3/spark] "+stored+"job-5f-exec-12 spark-kubernetes-executor "+stored)
	if got := sketch(log); got != "1@3/0: 0 memory 1; 1@12/0: 0 memory 1" {
		t.Error(got)
	}
}

func BenchmarkRead(b *testing.B) {
	text := strings.Repeat(recorded(b, "driver"), 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Read(b.Context(), source(text)); err != nil {
			b.Fatal(err)
		}
	}
}
