package experiment

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

const playground = "https://example.org/kryo/#"

func everyField() Experiment {
	return Experiment{
		Title:   `<b>"Orders" \ufffd & co</b> ` + "\ufffd",
		Records: "id;name\r\n1;男\x00\r\n2;\xff\xfe😀\n",
		Reading: Reading{
			Format: "delimited", Separator: ";", Header: "yes", Quotes: "no", SkipLines: "0",
			Decimal: ",", DateOrder: "dmy", Encoding: "gbk", NullMarker: true, EmptyCells: "null",
		},
		API:    "java-rdd",
		Types:  "// caf\xe9\ncase class Order(id: Long, name: String)",
		Root:   "Order",
		MadeUp: true, RootByTypes: true, LeftOut: []string{"Order.id"},
		Shared:   []string{"Order.name"},
		Codecs:   []string{api.KryoRegistered, "avro"},
		Current:  api.Kryo,
		Register: []string{},
		Spark:    conf.Spark35,
		Conf:     map[string]string{conf.KryoUnsafe: "false"},
		Cache: CacheInputs{
			Collector: "serial",
			Rows:      1<<49 + 1, FileBytes: 1<<55 + 1, Partitions: 122, BlockSize: "128m", Heap: "1236m", StorageBytes: 7,
			Executors: 3, Cores: 2, Level: "DISK_ONLY",
		},
		View: View{Tab: "bytes", Codecs: []string{api.Java, api.Kryo}, Record: 1, Path: "name", Span: Span{1, 7, 9, 2}, Given: "\xac\xed", Pasted: true},
	}
}

func mustLink(t testing.TB, e Experiment) string {
	t.Helper()
	link, err := e.Link()
	if err != nil {
		t.Fatal(err)
	}
	return link
}

func wantOpens(t *testing.T, name, text string, want Experiment) {
	t.Helper()
	if got, err := OpenLink(text); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, %v\nwant %+v", name, got, err, want)
	}
}

func TestLinkKeepsEveryFieldAndByte(t *testing.T) {
	wantOpens(t, "fixed", mustLink(t, everyField()), everyField())
	random := rand.NewChaCha8([32]byte{1})
	for size := range 40 {
		text := make([]byte, size*size*size)
		_, _ = random.Read(text)
		e := everyField()
		e.Types, e.Records = string(text[:size]), string(text)
		wantOpens(t, fmt.Sprint("size ", size), mustLink(t, e), e)
	}
}

func TestLinkTellsAllClassesFromNone(t *testing.T) {
	e := everyField()
	e.Register = nil
	wantOpens(t, "all classes", mustLink(t, e), e)
}

func TestLinkRefusesSettingsThatItWouldDamage(t *testing.T) {
	if _, err := (Experiment{Reading: Reading{Separator: "\xfe"}}).Link(); err == nil {
		t.Error("made a link that loses its separator")
	}
}

func TestChangedDefaultsDoNotChangeALink(t *testing.T) {
	unset, chosen := mustLink(t, Experiment{}), mustLink(t, everyField())
	wantOpens(t, "before", unset, Experiment{})

	key, versions, codecs, cache := conf.Keys[0], conf.Versions, api.RDD.Codecs, DefaultCacheInputs
	defer func() { conf.Keys[0], conf.Versions, api.RDD.Codecs, DefaultCacheInputs = key, versions, codecs, cache }()
	conf.Keys[0].Default, conf.Versions, api.RDD.Codecs = "other", []conf.Version{"5.0"}, []string{"avro"}
	DefaultCacheInputs = CacheInputs{Partitions: 77, BlockSize: "77m", Heap: "77g", Collector: "other", Executors: 77, Cores: 77, Level: "OTHER"}

	wantOpens(t, "unset", unset, Experiment{Spark: versions[0], Codecs: codecs, Conf: map[string]string{key.Name: key.Default}, Cache: cache})
	wantOpens(t, "chosen", chosen, everyField())
}

func wrap(text string, width int, lineBreak string) string {
	var wrapped strings.Builder
	for ; len(text) > width; text = text[width:] {
		wrapped.WriteString(text[:width] + lineBreak)
	}
	return wrapped.String() + text
}

func TestLinksOpenAsChatAndMailDeliverThem(t *testing.T) {
	link := playground + mustLink(t, everyField())
	for name, text := range map[string]string{
		"saved file":        "\ufeff" + link + "\r\n",
		"in a sentence":     "See #7 (" + link + "). A fine day.",
		"words after it":    link + " added a face",
		"angle brackets":    "<" + link + ">",
		"Markdown":          "[it](" + strings.ReplaceAll(link, "_", `\_`) + ")",
		"Slack":             "<" + link + "|the experiment>",
		"wrapped":           wrap(link, 72, "\r\n"),
		"wrapped narrowly":  wrap(link, 1, "\n"),
		"quoted twice":      "> > " + wrap(link, 68, "\n> > "),
		"quoted-printable":  wrap(link, 75, "=\r\n"),
		"break hints":       wrap(wrap(link, 60, "\u200b"), 63*2, "\u00ad"),
		"address bar":       wrap(link, 72, "%20%3E%20"),
		"escaped dots":      strings.NewReplacer(".", "%2E", "_", "%5f", "#", "%23").Replace(link),
		"link scanner":      "https://scan.example/?url=" + url.QueryEscape(link) + "&data=05%7C",
		"two link scanners": "https://a.example/?u=" + url.QueryEscape("https://b.example/?u="+url.QueryEscape(link)),
		"tracking added":    link + "?utm_source=chat",
	} {
		wantOpens(t, name, text, everyField())
	}
}

func TestEveryCutSaysSo(t *testing.T) {
	fragment := mustLink(t, everyField())
	for end := 1; end < len(fragment); end++ {
		for _, tail := range []string{"", "…", "...", "%2"} {
			if end == 1 && tail != "" {
				continue
			}
			if _, err := OpenLink(playground + fragment[:end] + tail); !errors.Is(err, ErrLinkCut) {
				t.Fatalf("cut at %d of %d, then %q: %v", end, len(fragment), tail, err)
			}
		}
	}
}

func TestNoAlterationOpens(t *testing.T) {
	fragment := mustLink(t, everyField())
	lastDot := strings.LastIndexByte(fragment, '.')
	for at := range len(fragment) {
		for _, edit := range []string{"", "A", "7", ".", "—", fragment[at:at+1] + "x"} {
			altered := fragment[:at] + edit + fragment[at+1:]
			if strings.HasPrefix(altered, fragment) {
				continue
			}
			_, err := OpenLink(playground + altered)
			if err == nil || CheckLink(altered) == nil || at > 2 && at < lastDot-1 && !errors.Is(err, ErrLinkAltered) {
				t.Fatalf("%q at %d of %d: %v", edit, at, len(fragment), err)
			}
		}
	}
}

// forge makes a link with a good checksum around any content.
func forge(t testing.TB, content ...string) string {
	t.Helper()
	link, err := pack(0, content...)
	if err != nil {
		t.Fatal(err)
	}
	return link
}

// storedBlock is DEFLATE without compression, which is many times quicker to make.
func storedBlock(text string) []byte {
	n := uint16(len(text))
	return append([]byte{1, byte(n), byte(n >> 8), byte(^n), byte(^n >> 8)}, text...)
}

func forgeSettings(t testing.TB, settings string) string {
	return forge(t, `{"defaults":{"spark":"4.1"},"settings":{`+settings+"}}\n")
}

func TestEachFaultHasItsMessage(t *testing.T) {
	manyCodecs, _ := json.Marshal(make([]string, 5000))
	zeros := strings.Repeat("0", 8<<20)
	for _, test := range []struct {
		name, text string
		want       error
	}{
		{"nothing", "", ErrNotLink},
		{"another fragment", playground + "lesson=3", ErrNotLink},
		{"next version", "v2" + mustLink(t, everyField())[2:], ErrLinkNewer},
		{"next version, another frame", playground + "v12:anything", ErrLinkNewer},
		{"unknown field", forgeSettings(t, `"colour":"red"`), ErrLinkNewer},
		{"not deflate", frame([]byte("plain")), ErrLinkAltered},
		{"no settings", forge(t, "{}\n"), ErrLinkAltered},
		{"wrong type", forgeSettings(t, `"title":7`), ErrLinkAltered},
		{"negative length", forge(t, `{"types_bytes":-1,"records_bytes":1,"defaults":{"spark":"4.1"}}`+"\n"), ErrLinkAltered},
		{"less than stated", forge(t, `{"records_bytes":67108864,"defaults":{"spark":"4.1"}}`+"\n"), ErrLinkAltered},
		{"more than stated", forge(t, `{"records_bytes":1,"defaults":{"spark":"4.1"}}`+"\n", zeros), ErrLinkAltered},
		{"too large", forge(t, `{"records_bytes":67108865,"defaults":{"spark":"4.1"}}`+"\n", zeros), ErrLinkTooLarge},
		{"sum overflows", forge(t, `{"types_bytes":9,"records_bytes":9223372036854775807,"defaults":{"spark":"4.1"}}`+"\n"), ErrLinkTooLarge},
		{"endless settings", forge(t, zeros), ErrLinkAbsurd},
		{"partitions", forgeSettings(t, `"cache":{"partitions":2000000000}`), ErrLinkAbsurd},
		{"codecs", forgeSettings(t, `"codecs":`+string(manyCodecs)), ErrLinkAbsurd},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := OpenLink(test.text)
		runtime.ReadMemStats(&after)
		if !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, err, test.want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 4<<20 {
			t.Errorf("%s: refusing it took %d bytes", test.name, spent)
		}
	}
}

func TestLinkMakesNoLinkThatWouldNotOpen(t *testing.T) {
	for want, e := range map[error]Experiment{
		ErrLinkTooLarge:    {Types: "x", Records: strings.Repeat("0", MaxLinkContent)},
		ErrLinkAbsurd:      {Cache: CacheInputs{Rows: 1e18}},
		errSettingsTooLong: {Root: strings.Repeat("x", maxLinkSettings)},
	} {
		if _, err := e.Link(); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestCheckLinkTakesOnlyTheExactFragment(t *testing.T) {
	fragment := mustLink(t, everyField())
	if err := CheckLink(fragment); err != nil {
		t.Error(err)
	}
	for _, text := range []string{fragment + "\n", fragment + "0", "#" + fragment, wrap(fragment, 70, "\n"), forge(t, "any file\n")} {
		if CheckLink(text) == nil {
			t.Errorf("took %q", text)
		}
	}
}

func TestFindShortLink(t *testing.T) {
	const id = "0123456789abcdef0123456789abcdef"
	link := playground + ShortFragment(id)
	if address, got, err := FindShortLink(wrap(link, 30, "\n") + " added."); address+"#" != playground || got != id || err != nil {
		t.Errorf("got %q, %q, %v", address, got, err)
	}
	for text, want := range map[string]error{link[:len(link)-1]: ErrLinkCut, playground + "short-": ErrLinkCut, playground: ErrNotLink} {
		if _, _, err := FindShortLink(text); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
}

// FuzzLink tries each input as a link and, to get past the checksum, as a link's content.
func FuzzLink(f *testing.F) {
	f.Add(playground + mustLink(f, everyField()))
	f.Add(playground + ShortFragment("0123456789abcdef0123456789abcdef"))
	f.Add(`{"types_bytes":1,"records_bytes":2,"defaults":{"spark":"3.5","conf":{"a":"b"}},"settings":{"cache":{"rows":5}}}` + "\nT1\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, _, _ = FindShortLink(text)
		for _, link := range []string{text, frame([]byte(text)), frame(storedBlock(text))} {
			e, err := OpenLink(link)
			if err != nil {
				continue
			}
			again, err := OpenLink(mustLink(t, e))
			if err != nil || !reflect.DeepEqual(again, e) {
				t.Fatalf("%+v came back as %+v, %v", e, again, err)
			}
		}
	})
}
