package folder

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// tableFormat keeps a log of which of its files are alive.
type tableFormat struct {
	name string
	// mark is the name of the log's folder, and suffix ends a file in it.
	mark, suffix string
	// read is Spark's call that reads such a table, in Python and in Scala.
	read string
}

var tableFormats = []tableFormat{
	{"a Delta table", "_delta_log", "", `format("delta").load`},
	{"an Iceberg table", "metadata", ".metadata.json", `format("iceberg").load`},
	{"an Iceberg table", "metadata", ".metadata.json.gz", `format("iceberg").load`},
	{"a Hudi table", ".hoodie", "", `format("hudi").load`},
	{"part of a Hudi table", ".hoodie_partition_metadata", "", `format("hudi").load`},
	{"the output of a streaming query", "_spark_metadata", "", "load"},
}

func tableFormatOf(path string) *tableFormat {
	for name := range strings.SplitSeq(path, "/") {
		for i, format := range tableFormats {
			if name == format.mark && strings.HasSuffix(path, format.suffix) {
				return &tableFormats[i]
			}
		}
	}
	return nil
}

func (t *tableFormat) refuse(folder string) error {
	return fmt.Errorf("the folder %s is %s, and may hold files that are no longer part of it; %s", folder, t.name, sampleAdvice(t.read))
}

func sampleAdvice(read string) string {
	return `write a sample as plain Parquet, and open that: spark.read.` + read + `(path).sample(0.01).write.parquet("sample")`
}

// fileFormats are told by how a file starts, or else by how its name ends. Parquet's read is empty.
var fileFormats = []struct{ name, magic, suffix, read string }{
	{"Parquet", "PAR1", ".parquet", ""},
	{"Parquet", "PARE", ".parquet.encrypted", ""},
	{"ORC", "ORC", ".orc", "orc"},
	{"Avro", "Obj\x01", ".avro", `format("avro").load`},
}

// sniff tells the format from the first part.
func (f *Folder) sniff() error {
	first := f.Parts[0]
	start, err := first.start()
	if err != nil {
		return fmt.Errorf("%s: %w", first.Path, err)
	}
	// A line of text may begin with the same letters, but has no control character among them.
	binary := strings.ContainsFunc(start, func(r rune) bool { return r < '\t' || r > '\r' && r < ' ' })
	for _, byName := range []bool{false, true} {
		for _, format := range fileFormats {
			if byName && !strings.HasSuffix(strings.ToLower(first.Path), format.suffix) || !byName && (!binary || !strings.HasPrefix(start, format.magic)) {
				continue
			}
			if f.Parquet = format.read == ""; f.Parquet {
				return nil
			}
			return fmt.Errorf("%s is an %s file, which is not read; %s", first.Path, format.name, sampleAdvice(format.read))
		}
	}
	return nil
}

func (p Part) start() (string, error) {
	content, err := p.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	start := make([]byte, min(p.Size, 64))
	n, err := content.ReadAt(start, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(start[:n]), err
}
