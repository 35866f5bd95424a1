package experiment_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

// The links in testdata/links stand for those that people have sent. Never make them again: if a
// test here fails, the code has broken their links.

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func oldLink(t *testing.T, name string) string {
	return read(t, "testdata", "links", name+experiment.LinkFileSuffix)
}

func openOld(t *testing.T, name string) (experiment.Experiment, *lab.Lab) {
	t.Helper()
	e, err := experiment.OpenLink(oldLink(t, name))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	l, err := lab.Open(t.Context(), e, lab.Options{Decode: charset.Decode})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return e, l
}

func TestOldLinksGiveSparksBytes(t *testing.T) {
	for name, vector := range map[string]string{
		"v1-defaults":     "userinfo-five/spark-4.1",
		"v1-every-choice": "userinfo-tuned/spark-3.5",
	} {
		_, l := openOld(t, name)
		for _, id := range []string{api.Java, api.Kryo, api.KryoRegistered} {
			var block bytes.Buffer
			if err := l.Encode(t.Context(), id, &block); err != nil || block.String() != read(t, "..", "..", "testdata", "vectors", vector, id+".bin") {
				t.Errorf("%s: the %s block is not Spark's (%v)", name, id, err)
			}
		}
	}
}

func TestOldLinksKeepTheirChoices(t *testing.T) {
	e, _ := openOld(t, "v1-every-choice")
	got := fmt.Sprintln(e.Title, e.Reading, e.Root, e.Shared, e.Codecs, e.Current, e.Register, e.Cache, e.View)
	for _, want := range []string{
		"Users <tuned> 用户 {delimited tab no no 0 . dmy utf-8 false", "com.ctao.test.kryo.UserInfo [] [kryo-registered java kryo] kryo [com.ctao.test.kryo.UserInfo]",
		"{42903237 0 122 128m 1236m  0 2 4 MEMORY_ONLY_SER", "{bytes [java kryo] 3 gender",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}

func TestOnlyOldLinksKeepTheOldGuessOfTheRoot(t *testing.T) {
	e, _ := openOld(t, "v1-defaults")
	if e.Root != "" || !e.RootByTypes {
		t.Fatalf("the root is %q, by the types: %v", e.Root, e.RootByTypes)
	}
	for _, e.RootByTypes = range []bool{true, false} {
		link, _ := e.Link()
		if again, err := experiment.OpenLink(link); err != nil || again.RootByTypes != e.RootByTypes {
			t.Errorf("%v came back as %v: %v", e.RootByTypes, again.RootByTypes, err)
		}
	}
}

func TestOldLinksAreReadAndTypedAsTheyWere(t *testing.T) {
	_, l := openOld(t, "v1-inferred")
	if got, want := l.Summary().Types, read(t, "testdata", "links", "v1-inferred.scala"); got != want {
		t.Errorf("inference now gives\n%s\nwhere the link was made with\n%s", got, want)
	}
}

// addedSinceVersion1 lists the fields and defaults that old links lack, each with the value that
// those links get. That value must mean what Kryoscope did before the field existed. If it cannot,
// have linkDefaults.apply set it for them, or raise LinkVersion.
var addedSinceVersion1 = map[string]any{
	// No old link has a shuffle.
	"/defaults/conf/" + conf.ShuffleCompress:   "true",
	"/defaults/conf/" + conf.BypassThreshold:   "200",
	"/defaults/conf/" + conf.ShufflePartitions: "200",
	"/defaults/conf/" + conf.SortedRoundRobin:  "true",
	"/defaults/conf/" + conf.BroadcastCompress: "true",
	"/defaults/conf/" + conf.MaxResultSize:     "1g",

	"/settings/api":                            "",
	"/settings/made_up":                        false,
	"/settings/left_out":                       nil,
	"/settings/root_by_types":                  false, // OpenLink sets it
	"/defaults/root":                           "records",
	"/settings/cache/collector":                "",
	"/defaults/cache/collector":                "g1",
	"/settings/reading/empty_cells":            "",
	"/defaults/conf/" + conf.StorageFraction:   "0.5",
	"/defaults/conf/" + conf.OffHeapEnabled:    "false",
	"/defaults/conf/" + conf.OffHeapSize:       "0",
	"/defaults/conf/" + conf.MaxPartitionBytes: "128m",
	"/defaults/conf/" + conf.OpenCost:          "4m",
}

// header decodes the first line of a link as docs/sharing.md describes it, into values by path.
func header(t *testing.T, link string) map[string]any {
	t.Helper()
	_, fragment, _ := strings.Cut(link, "#")
	packed := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(strings.Split(fragment, ".")[2]))
	var tree any
	if err := json.NewDecoder(flate.NewReader(packed)).Decode(&tree); err != nil {
		t.Fatal(err)
	}
	values := map[string]any{}
	flatten(values, "", tree)
	return values
}

func flatten(values map[string]any, path string, tree any) {
	children, ok := tree.(map[string]any)
	if !ok {
		values[path] = tree
	}
	for key, child := range children {
		flatten(values, path+"/"+key, child)
	}
}

func TestEveryNewFieldAndSettingHasAValueInOldLinks(t *testing.T) {
	fragment, err := experiment.Experiment{}.Link()
	if err != nil {
		t.Fatal(err)
	}
	then, now := header(t, oldLink(t, "v1-defaults")), header(t, "#"+fragment)
	for path := range then {
		if _, kept := now[path]; !kept {
			t.Errorf("%s is gone, but old links have it", path)
		}
	}
	maps.DeleteFunc(now, func(path string, _ any) bool { _, old := then[path]; return old })
	if !reflect.DeepEqual(now, addedSinceVersion1) {
		t.Errorf("old links lack %#v; see addedSinceVersion1, which has %#v", now, addedSinceVersion1)
	}
}

func TestOldLinksGetTheSpellingsThatSparkTakes(t *testing.T) {
	e, l := openOld(t, "v1-lenient-sizes")
	want := map[string]string{conf.UnrollThreshold: "2097152", conf.LZ4BlockSize: "65536", conf.CompressionCodec: "Zstd", conf.ZstdBufferSize: "16k"}
	if _, err := l.Cache(t.Context()); err != nil || !maps.Equal(e.Conf, want) || e.Cache.Heap != "2g" {
		t.Errorf("%v, a heap of %s: %v", e.Conf, e.Cache.Heap, err)
	}
}
