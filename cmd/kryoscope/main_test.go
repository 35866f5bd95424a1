package main

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// result is what a run of the command left.
type result struct {
	status         int
	stdout, stderr string
}

func kryoscope(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// ok returns the output of a run that must have succeeded.
func (r result) ok(t *testing.T) string {
	t.Helper()
	if r.status != exitOK {
		t.Fatalf("exit status %d: %s", r.status, r.stderr)
	}
	return r.stdout
}

func vector(path string) string { return filepath.Join("..", "..", "testdata", "vectors", path) }

func readVector(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(vector(path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

func TestEncodeWritesSparksBlock(t *testing.T) {
	got := kryoscope(t, readVector(t, "userinfo-tuned/records.tsv"), "encode", "-", "--codec", "kryo-registered",
		"--types", vector("userinfo-tuned/types.scala"), "--spark", "3.5", "--register", "com.ctao.test.kryo.UserInfo",
		"--conf", "spark.kryo.referenceTracking=false", "--conf", "spark.serializer.objectStreamReset=7").ok(t)
	if got != readVector(t, "userinfo-tuned/spark-3.5/kryo-registered.bin") {
		t.Errorf("got other bytes than Spark's: %.40q", got)
	}
}

func TestAnEmptyRegisterListRegistersNothing(t *testing.T) {
	got := kryoscope(t, "", "encode", "--codec", "kryo-registered", "--register", "", "--types", vector("qualify/Types.java"), vector("qualify/records.csv")).ok(t)
	if got != readVector(t, "qualify/spark-4.1/kryo.bin") {
		t.Errorf("got other bytes than unregistered Kryo's: %.40q", got)
	}
}

func TestAMisspeltRegistrationIsPointedOut(t *testing.T) {
	const class = "com.ctao.test.kryo.UserInfo"
	for register, warns := range map[string]bool{"UserInfo": true, class + ",other.Class": false, "": false} {
		r := kryoscope(t, "", "encode", "--codec", "kryo-registered", "--register", register,
			"--types", vector("userinfo/types.scala"), vector("userinfo/records.tsv"))
		if r.ok(t); strings.Contains(r.stderr, "lacks "+class) != warns {
			t.Errorf("--register %q: %q", register, r.stderr)
		}
	}
}

func TestCompareAsJSON(t *testing.T) {
	var got struct {
		Records int
		Types   string
		Codecs  []struct {
			ID        string
			Bytes     int
			Encode    float64 `json:"encode_ns_per_record"`
			Decode    float64 `json:"decode_ns_per_record"`
			JVMEncode float64 `json:"jvm_encode_ns_per_record"`
			JVMDecode float64 `json:"jvm_decode_ns_per_record"`
		}
	}
	out := kryoscope(t, "", "compare", "--json", "--codec", "kryo,java", "--types", vector("qualify/Types.java"), vector("qualify/records.csv")).ok(t)
	if err := json.Unmarshal([]byte(out), &got); err != nil || got.Records != 250 || len(got.Codecs) != 2 || got.Codecs[0].ID != "kryo" {
		t.Fatalf("%v: %s", err, out)
	}
	wantText(t, got.Types, "class Qualify")
	for _, codec := range got.Codecs {
		if codec.Bytes != len(readVector(t, "qualify/spark-4.1/"+codec.ID+".bin")) || min(codec.Encode, codec.Decode, codec.JVMEncode, codec.JVMDecode) <= 0 {
			t.Errorf("%+v", codec)
		}
	}
}

func TestCompareWithoutTimingIsRepeatable(t *testing.T) {
	args := []string{"compare", "--no-timing", "--compression", vector("nested/records.jsonl")}
	first := kryoscope(t, "", args...).ok(t)
	if second := kryoscope(t, "", args...).ok(t); first != second {
		t.Errorf("first:\n%s\nthen:\n%s", first, second)
	}
	wantText(t, first, "110 rows", "case class", "kryo-registered", "KRYO CLASS", "ZSTD", "SPARK ENCODE")
}

func TestExplainListsEveryByteOnce(t *testing.T) {
	out := kryoscope(t, "", "explain", "--codec", "java", "--types", vector("userinfo-five/types.scala"), vector("userinfo-five/records.tsv")).ok(t)
	var listed strings.Builder
	for _, line := range regexp.MustCompile(`(?m)^[0-9a-f]{8}  (.{2,23})`).FindAllStringSubmatch(out, -1) {
		listed.WriteString(strings.ReplaceAll(line[1], " ", ""))
	}
	if want := hex.EncodeToString([]byte(readVector(t, "userinfo-five/spark-4.1/java.bin"))); listed.String() != want {
		t.Errorf("listed %s\n  want %s", &listed, want)
	}
	wantText(t, out, "STREAM_MAGIC", "Record 4", "保密", "UserInfo.gender")
}

func TestExplainACutStreamFromElsewhere(t *testing.T) {
	stream := readVector(t, "qualify/spark-4.1/java.bin")[:100]
	r := kryoscope(t, base64.StdEncoding.EncodeToString([]byte(stream)), "explain", "--bytes", "-")
	wantText(t, r.stdout, "Qualify", "11052")
	wantText(t, r.stderr, "byte ", "cut short")
	if r.status != exitBadInput {
		t.Errorf("exit status %d", r.status)
	}
}

func TestAdviseNamesEachSettingWithItsFigure(t *testing.T) {
	out := kryoscope(t, "", "advise", "--types", vector("userinfo/types.scala"), vector("userinfo/records.tsv")).ok(t)
	for _, change := range []string{"the classes registered", "spark.kryo.unsafe=false", "Compress with"} {
		if !regexp.MustCompile(regexp.QuoteMeta(change) + `.*\n +Saves: (≈ )?\d+%`).MatchString(out) {
			t.Errorf("no figure for %s in:\n%s", change, out)
		}
	}
}

func TestExitStatuses(t *testing.T) {
	types := vector("qualify/Types.java")
	for _, tc := range []struct {
		args   []string
		stdin  string
		status int
		text   string
	}{
		{nil, "", exitBadUsage, "name a command"},
		{[]string{"frobnicate"}, "", exitBadUsage, `no command "frobnicate"`},
		{[]string{"compare", "--fast", "-"}, "", exitBadUsage, "--fast"},
		{[]string{"compare"}, "", exitBadUsage, "records"},
		{[]string{"encode", "-"}, "1", exitBadUsage, "--codec"},
		{[]string{"encode", "--codec", "thrift", "-"}, "1", exitBadUsage, "kryo-registered"},
		{[]string{"compare", "--spark", "2.4", "-"}, "1", exitBadUsage, "4.1"},
		{[]string{"compare", "--conf", "spark.kryo.unsafe", "-"}, "1", exitBadUsage, "KEY=VALUE"},
		{[]string{"compare", "--conf", "spark.kryo.referenceTraking=true", "-"}, "1", exitBadInput, "the nearest is spark.kryo.referenceTracking"},
		{[]string{"compare", "--types", "-", "-"}, "1", exitBadUsage, "only once"},
		{[]string{"logs", "--filter", "."}, "", exitBadInput, "is a folder"},
		{[]string{"compare", "missing.tsv"}, "", exitBadInput, "missing.tsv"},
		{[]string{"compare", "--types", types, "-"}, "1,2,a\n1,2x,b\n", exitBadInput, "line 2, field b"},
		{[]string{"encode", "--codec", "kryo", "--conf", "spark.kryo.registrationRequired=true", "--types", types, "-"}, "1,2,a", exitBadInput, "Qualify"},
	} {
		r := kryoscope(t, tc.stdin, tc.args...)
		if r.status != tc.status || r.stdout != "" || !strings.Contains(r.stderr, tc.text) {
			t.Errorf("%q: got %+v; want status %d and %q", tc.args, r, tc.status, tc.text)
		}
	}
}

func TestHelpAndVersion(t *testing.T) {
	overview := kryoscope(t, "", "--help").ok(t)
	for _, cmd := range commands {
		wantText(t, overview, cmd.name)
		wantText(t, kryoscope(t, "", cmd.name, "--help").ok(t), "Usage: kryoscope "+cmd.name, "--")
	}
	wantText(t, kryoscope(t, "", "--version").ok(t), "kryoscope "+version)
}

func TestRecordsCannotSteerTheTerminal(t *testing.T) {
	out := kryoscope(t, `{"a":"\u001b[2J\u009b"}`, "explain", "--codec", "json", "-").ok(t)
	if strings.ContainsAny(out, "\x1b\u009b") {
		t.Errorf("a control character came through: %q", out)
	}
}
