package text

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// sniffedBytes is how much of a file tells whether it is text.
const sniffedBytes = 1024

const (
	exportJSON  = `.limit(1000).write.json("sample")`
	exportLines = `export a sample with spark.read.text("PATH").limit(1000).write.text("sample")`
)

// binaryFormats names, by their first bytes, the files that people mistake for text.
var binaryFormats = []struct{ magic, name, remedy string }{
	{"PAR1", "a Parquet file", "give it as a file by itself, or in a folder of nothing but Parquet"},
	{"ORC", "an ORC file", `export a sample with spark.read.orc("PATH")` + exportJSON},
	{"Obj\x01", "an Avro file", `export a sample with spark.read.format("avro").load("PATH")` + exportJSON},
	{"ARROW1", "an Arrow or Feather file", `export a sample with spark.createDataFrame(pandas.read_feather("PATH"))` + exportJSON},
	{"\xff\xff\xff\xff", "an Arrow stream", `export a sample with spark.createDataFrame(pyarrow.ipc.open_stream("PATH").read_pandas())` + exportJSON},
	{"SEQ\x06", "a SequenceFile", `print a sample with sc.sequenceFile("PATH").take(1000) in PySpark, or with objectFile or pickleFile if Spark saved objects in it`},
	{"RCF\x01", "an RCFile", `export a sample with spark.table("NAME")` + exportJSON},
	{"\xac\xed\x00\x05", "a stream of Java serialization", "to see what its bytes are, give it to the Bytes view or to explain --bytes"},
	{"\x80\x04\x95", "a Python pickle", `export a sample with spark.createDataFrame(pandas.read_pickle("PATH"))` + exportJSON},
	{"\x80\x05\x95", "a Python pickle", `export a sample with spark.createDataFrame(pandas.read_pickle("PATH"))` + exportJSON},
	{"SQLite format 3\x00", "an SQLite database", `export a sample with spark.read.format("jdbc").option("url", "jdbc:sqlite:PATH").option("dbtable", "NAME").load()` + exportJSON},
	{"crc\x00", "one of Hadoop's checksum files", "give the part file beside it"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd", "unpack it, or " + exportLines},
	{"BZh", "compressed with bzip2", "unpack it, or " + exportLines},
	{"\xfd7zXZ", "compressed with xz", "unpack it"},
	{"\x04\x22\x4d\x18", "compressed with LZ4", "unpack it"},
	{"PK\x03\x04", "a ZIP archive or a workbook", "unpack it, or save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "an Excel workbook", "save the sheet as CSV"},
}

// hadoopCodecs end the names of parts that have no first bytes to tell them by.
var hadoopCodecs = []string{".snappy", ".lz4", ".deflate", ".lzo"}

// refuseBinary looks at the start of a file. Text may start with ORC too, but has no control codes.
func refuseBinary(start []byte) *Error {
	// Hive separates with the first codes after NUL.
	hasCodes := slices.ContainsFunc(start, func(c byte) bool { return c == 0 || c > 3 && c < '\t' || c > '\r' && c < 0x1a })
	for _, format := range binaryFormats {
		if hasPrefix(start, format.magic) && (hasCodes || !utf8.ValidString(format.magic)) {
			return errorf("this is %s, not text; %s", format.name, format.remedy)
		}
	}
	if !hasCodes || utf8.Valid(wholeRunes(start)) || lacksByteOrderMark(start) && bytes.Count(start[:6], []byte{0}) == 3 {
		return nil
	}
	return errorf(`this is a binary file, not text; export a sample with spark.read.format("FORMAT").load("PATH")` + exportJSON + ", or name its encoding if it is text in UTF-16")
}
