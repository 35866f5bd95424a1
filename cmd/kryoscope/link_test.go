package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/share/api"
)

func tunedLink(t *testing.T, more ...string) string {
	t.Helper()
	return kryoscope(t, "", append([]string{"link", vector("userinfo-tuned/records.tsv"), "--types", vector("userinfo-tuned/types.scala"),
		"--spark", "3.5", "--conf", "spark.kryo.referenceTracking=false", "--conf", "spark.serializer.objectStreamReset=7"}, more...)...).ok(t)
}

func (r result) wantFailure(t *testing.T, status int, part string) {
	t.Helper()
	if r.status != status || r.stdout != "" || !strings.Contains(r.stderr, part) {
		t.Errorf("got %+v, want status %d and %q", r, status, part)
	}
}

func saveFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// countingHost answers with h, and counts the requests.
func countingHost(t *testing.T, h http.HandlerFunc) (address string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		h(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/kryo/", requests
}

func TestALinkStandsInForRecordsAndFlags(t *testing.T) {
	address, requests := countingHost(t, http.NotFound)
	link := tunedLink(t, "--base", address)
	if !strings.HasPrefix(link, address+"#v1.") || strings.Count(link, "\n") != 1 {
		t.Fatalf("got %q", link)
	}
	for _, value := range []string{link, "-", saveFile(t, "v1.kryoscope", link)} {
		if kryoscope(t, link, "encode", "--codec", "java", "--link", value).ok(t) != readVector(t, "userinfo-tuned/spark-3.5/java.bin") {
			t.Errorf("--link %.40s gives other bytes than Spark's", value)
		}
	}
	if kryoscope(t, "", "encode", "--codec", "kryo", "--link", link, "--spark", "4.1").ok(t) != readVector(t, "userinfo-tuned/spark-4.1/kryo.bin") {
		t.Error("a flag does not override the link")
	}
	if requests.Load() > 0 {
		t.Error("a link that holds its experiment was fetched")
	}
}

func TestALinkKeepsAFilesEncoding(t *testing.T) {
	link := kryoscope(t, "1,\xc4\xd0\n2,\xc5\xae\n", "link", "-", "--encoding", "gbk").ok(t)
	got := kryoscope(t, "", "encode", "--codec", "json", "--link", link).ok(t)
	wantText(t, got, "男", "女")
}

func TestTheFirstRecordsKeepTheTypesOfAll(t *testing.T) {
	link := kryoscope(t, "id;price\n1;2\n2;3\n9876543210;4,5\n", "link", "-", "--first", "2").ok(t)
	if e, err := experiment.OpenLink(link); err != nil || e.Records != "id;price\n1;2\n2;3\n" || e.Cache.Rows != 3 {
		t.Errorf("got %+v, %v", e, err)
	}
	wantText(t, kryoscope(t, "", "compare", "--no-timing", "--json", "--link", link).ok(t), `"records": 2`, "price: Double")
}

func TestBadLinksAndUsage(t *testing.T) {
	link := tunedLink(t)
	kryoscope(t, "", "compare", "--link", link[:200]).wantFailure(t, exitBadInput, "cut short")
	kryoscope(t, "", "compare", "--link", "").wantFailure(t, exitBadInput, "not a Kryoscope link")
	kryoscope(t, "", "compare", "--link", "gone.kryoscope").wantFailure(t, exitBadInput, "gone.kryoscope")
	kryoscope(t, "", "compare", "--link", link, "records.tsv").wantFailure(t, exitBadUsage, "--link")
	kryoscope(t, "1\n", "link", "-", "--base", "example.org").wantFailure(t, exitBadUsage, "--base")
	kryoscope(t, "x\n", "link", "-", "--root", "Long", "--header", "no").wantFailure(t, exitBadInput, "line 1")
	kryoscope(t, "", "serve", "--addr", "8080").wantFailure(t, exitBadUsage, "HOST:PORT")
}

func TestAShortLinkIsFetchedOnlyFromTheHostThatTheUserGave(t *testing.T) {
	_, fragment, _ := strings.Cut(strings.TrimSpace(tunedLink(t)), "#")
	short := "#" + experiment.ShortFragment(api.ID(fragment))
	honest, requests := countingHost(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/kryo/links/") {
			_, _ = io.WriteString(w, fragment)
		}
	})
	redirecting, _ := countingHost(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, honest+"links/"+api.ID(fragment), http.StatusFound)
	})
	kryoscope(t, "", "compare", "--link", redirecting+short).wantFailure(t, exitBadInput, "302")
	kryoscope(t, "", "compare", "--link", saveFile(t, "a.kryoscope", honest+short)).wantFailure(t, exitBadInput, "give the link itself")
	kryoscope(t, "", "compare", "--link", short).wantFailure(t, exitBadInput, "whole address")
	if requests.Load() > 0 {
		t.Error("a host was asked that the command line does not name")
	}

	fetched := kryoscope(t, "", "encode", "--codec", "java", "--link", honest+"?embed"+short)
	if fetched.ok(t) != readVector(t, "userinfo-tuned/spark-3.5/java.bin") || !strings.Contains(fetched.stderr, "asking 127.0.0.1") {
		t.Errorf("got other bytes than Spark's, or fetched in silence: %s", fetched.stderr)
	}
	other := honest + "#" + experiment.ShortFragment(api.ID("other"))
	kryoscope(t, "", "compare", "--link", other).wantFailure(t, exitBadInput, "something other")
}

func TestALinkHoldsACacheJob(t *testing.T) {
	job := []string{"--rows", "9000000", "--partitions", "12", "--heap", "512m", "--level", "MEMORY_ONLY_SER", vector("userinfo/records.tsv")}
	link := kryoscope(t, "", append([]string{"link"}, job...)...).ok(t)
	want := kryoscope(t, "", append([]string{"cache", "--json"}, job...)...).ok(t)
	if got := kryoscope(t, "", "cache", "--json", "--link", link).ok(t); got != want {
		t.Errorf("got %.300s\nwant %.300s", got, want)
	}
}

func TestALinkMasksWhatTheTypesLeaveOut(t *testing.T) {
	const records = "id,email\n1,al@example.com\n2,bo@example.com\n"
	types := saveFile(t, "A.scala", "case class A(id: Int)")
	for flags, want := range map[string]string{
		"":           "id,email\n1,xxxxxxxxxxxxxx\n2,xxxxxxxxxxxxxx\n",
		"--first 1":  "id,email\n1,xxxxxxxxxxxxxx\n",
		"--unmasked": records,
	} {
		link := kryoscope(t, records, append([]string{"link", "--types", types, "-"}, strings.Fields(flags)...)...).ok(t)
		if e, err := experiment.OpenLink(link); err != nil || e.Records != want {
			t.Errorf("with %q: %q, %v", flags, e.Records, err)
		}
	}
}
