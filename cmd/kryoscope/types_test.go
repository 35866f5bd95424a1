package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// inProject makes a folder of these files the working one.
func inProject(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// typed runs a command line whose words have no spaces.
func typed(t *testing.T, line string) result {
	t.Helper()
	return kryoscope(t, "", strings.Fields(line)...)
}

// fails returns all that a run printed, which must have ended with this status.
func (r result) fails(t *testing.T, status int) string {
	t.Helper()
	if r.status != status {
		t.Fatalf("exit status %d, want %d: %s%s", r.status, status, r.stdout, r.stderr)
	}
	return r.stdout + r.stderr
}

var shop = map[string]string{
	"src/shop/Order.scala":   "package shop\nimport shop.parts.Item\ncase class Order(id: Long, items: Seq[Item])\nobject Keys { val password = \"hunter2\" }\n",
	"src/shop/Item.java":     "\ufeffpackage shop.parts;\r\npublic class Item implements java.io.Serializable { String sku; }\r\n",
	"src/shop/User.scala":    "package shop\ncase class User(name: String, age: Int)\n",
	"src/shop/Broken.scala":  "package shop\nclass Broken( {",
	"src/target/Order.scala": "package stale\ncase class Order(id: Long, items: Seq[String])\n",
	"old/User.scala":         "package old\ncase class User(name: String, age: Int)\n",
	"orders.jsonl":           `{"id": 1, "items": [{"sku": "a"}]}`,
	"users.csv":              "name,age\nann,3\n",
}

func TestAFolderGivesALinkOnlyWhatTheRecordsReach(t *testing.T) {
	inProject(t, shop)
	e, err := experiment.OpenLink(typed(t, "link orders.jsonl --types src").ok(t))
	if err != nil || e.Root != "shop.Order" {
		t.Fatalf("the root is %q: %v", e.Root, err)
	}
	wantText(t, e.Types, "case class Order", "class Item")
	for _, private := range []string{"hunter2", "User", "stale", "src/"} {
		if strings.Contains(e.Types, private) {
			t.Errorf("%s is in:\n%s", private, e.Types)
		}
	}
}

func TestTheRootIsAskedForOrFoundInTheFirstTypes(t *testing.T) {
	inProject(t, shop)
	wantText(t, typed(t, "compare users.csv --types src --types old").fails(t, exitBadUsage), "--root shop.User", "--root old.User")
	for types, want := range map[string]string{"src --types old": "shop.User", "old/User.scala --types src": "old.User"} {
		wantText(t, typed(t, "compare --no-timing --json users.csv --root User --types "+types).ok(t), `"root": "`+want+`"`)
	}
}

func TestEveryRefusalIsToldAtItsFileAndCanBeLeftOut(t *testing.T) {
	inProject(t, map[string]string{
		"src/Page.scala": "package web\n\ncase class Page(id: Long, home: java.net.URL, part: Part[Int, Long])",
		"src/Part.scala": "package web\n// a\n// b\n\ncase class Part[A, B](a: A, b: B, owner: Thread)",
		"pages.jsonl":    `{"id": 1, "home": "https://example.org/secret", "part": {"a": 1, "b": 2, "owner": "t"}}`,
	})
	told := typed(t, "compare pages.jsonl --types src").fails(t, exitBadInput)
	wantText(t, told, filepath.Join("src", "Page.scala")+": line 3", "java.net.URL", filepath.Join("src", "Part.scala")+": line 5", "Thread")
	_, fields, _ := strings.Cut(strings.TrimSpace(told), "--leave-out ")
	without := func(args ...string) string {
		return kryoscope(t, "", append(args, "pages.jsonl", "--types", "src", "--leave-out", strings.Trim(fields, "'"))...).ok(t)
	}
	wantText(t, without("compare", "--no-timing"), "Without Page.home and ", "java             at least ", "heap: at least ")
	wantText(t, without("cache"), "This job may fit in memory", "may fit (at least)")

	link := without("link")
	if e, _ := experiment.OpenLink(link); strings.Contains(e.Records, "secret") {
		t.Errorf("the link has a value that is left out: %s", e.Records)
	}
	wantText(t, kryoscope(t, link, "export", "--as", "csv", "--link", "-").ok(t), ",at least,")
}

func TestMadeUpRecordsSaySoInALinkToo(t *testing.T) {
	inProject(t, shop)
	var got struct {
		Records int
		Verdict string
		Codecs  []struct{ Basis string }
	}
	link := typed(t, "link --made-up 30 --types src --root Order").ok(t)
	if err := json.Unmarshal([]byte(kryoscope(t, link, "compare", "--no-timing", "--json", "--link", "-").ok(t)), &got); err != nil {
		t.Fatal(err)
	}
	if got.Records != 30 || !strings.HasPrefix(got.Verdict, "Made-up records: ") || got.Codecs[0].Basis != "made up" {
		t.Errorf("got %+v", got)
	}
	wantText(t, typed(t, "encode --codec java --made-up 1 --types src --root Order").stderr, "made up")
	typed(t, "compare --made-up 3 orders.jsonl").fails(t, exitBadUsage)
	wantText(t, typed(t, "compare --types src --root Order").fails(t, exitBadUsage), "--made-up")
}

func TestAnExportedRegistratorNeedsNoRecordsAndReadsBack(t *testing.T) {
	inProject(t, shop)
	const types = " --types src --root Order"
	want := typed(t, "export --as defaults --for kryo-registered"+types).ok(t)
	wantText(t, want, "shop.Order,shop.parts.Item,[Lshop.Order;")
	for _, id := range []string{"registrator-scala", "registrator-java", "sparkconf", "flags", "defaults"} {
		text := typed(t, "export --for kryo-registered --as "+id+types).ok(t)
		r := kryoscope(t, text, strings.Fields("export --as defaults --for kryo-registered --registrator -"+types)...)
		if r.ok(t) != want || r.stderr != "" {
			t.Errorf("%s reads back as %+v", id, r)
		}
	}
	typed(t, "export --as csv"+types).fails(t, exitBadUsage)
}

func TestARegistratorsOwnSerializerGetsNoFigure(t *testing.T) {
	inProject(t, shop)
	run := func(registrator string) result {
		return kryoscope(t, registrator, strings.Fields("compare --no-timing orders.jsonl --types src --registrator -")...)
	}
	wantText(t, run("kryo.register(classOf[Order], new Mine)").fails(t, exitBadInput), "line 1: shop.Order", "not modelled")
	wantText(t, run("kryo.register(classOf[Order])\nkryo.register(classOf[a.Other], new Mine)").fails(t, exitOK), "Line 2: a.Other", "lack shop.parts.Item")
	lossy := kryoscope(t, "kryo.register(classOf[a.Other], new Mine)", strings.Fields("export --as registrator-java --types src --root Order --registrator -")...)
	wantText(t, lossy.fails(t, exitBadInput), "lack shop.Order", "your own file")
}
