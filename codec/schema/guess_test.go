package schema

import (
	"slices"
	"strings"
	"testing"
)

func TestGuess(t *testing.T) {
	const classes = `
case class Settings(host: String, port: Int, user: String, retries: Int, debug: Boolean, name: String)
case class User(userId: Long, name: String)
case class Account(userId: Long, name: String, email: String)
sealed trait Event
case class Click(at: Long, url: String) extends Event
case class Buy(at: Long, price: Double) extends Event
case class Stamped[T](stamp: Long, value: T)
`
	for _, c := range []struct {
		name, job, keys, want string
		unclear               bool
	}{
		{"nothing to go by", "", "", "Settings", true},
		{"keys that fit nothing", "", "1 Ann", "Settings", true},
		{"loose keys", "", "USER_ID name", "User", false},
		{"more keys", "", "user-id name email extra", "Account", false},
		{"one key of many", "", "email a b c d", "Account", true},
		{"an RDD", "val users: RDD[(Long, User)] = load()", "", "User", false},
		{"a Dataset", "def f = { spark.read.json(path).as[Account] }", "", "Account", false},
		{"an encoder", "Encoders.product[User]", "", "User", false},
		{"a comment is no mention", "// RDD[User]", "", "Settings", true},
		{"two RDDs", "def f(a: RDD[User], b: RDD[Account]): RDD[User]", "", "User", true},
		{"keys before mentions", "def f: RDD[Account]", "userId name", "User", false},
		{"one subclass", "", "at url", "Click", false},
		{"keys that span subclasses", "", "at url price", "Event", false},
		{"a type key", "", "@type at url", "Event", false},
		{"an RDD of the parent", "def f: RDD[Event]", "at url", "Event", false},
		{"a generic class as it is used", "def f[T](a: RDD[Stamped[T]]): RDD[Stamped[User]]", "stamp value", "Stamped[User]", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			job, choices := "object Job {\n"+c.job+"\n}", Choices{Keys: strings.Fields(c.keys)}
			g, err := Gather(project("Model.scala", classes, "Job.scala", job), choices)
			if err != nil || g.Root != c.want || g.Unclear != c.unclear || slices.Contains(g.Roots, g.Root) {
				t.Errorf("gathered %s, unclear %t, before %v: %v", g.Root, g.Unclear, g.Roots, err)
			}
			if s, err := ParseWith(classes+job, choices); err != nil || s.RootName() != c.want || !slices.Contains(s.Roots, "Event") {
				t.Errorf("pasted: %v, %v", s, err)
			}
		})
	}
}

func TestGuessByTypesAlone(t *testing.T) {
	const source = `case class Small(a: Int)
case class Large(x: Int, y: Int)
case class Computes(p: Int, q: Int) { val sum = p + q }
object Job { val rdd: RDD[Small] = load() }`
	if s, err := ParseWith(source, Choices{Keys: []string{"a"}, ByTypes: true}); err != nil || s.RootName() != "Large" {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestGuessFromJava(t *testing.T) {
	for _, mention := range []string{"JavaRDD<Small> rdd;", "Dataset<Small> load() {}", "void f() { Encoders.bean(Small.class); }"} {
		source := "class Large { int a, b, c; }\nclass Small { int a; }\npublic class Job { static " + mention + " }"
		if g, s := mustGather(t, project("Job.java", source), Choices{}); g.Root != "Small" || s.RootName() != mustParse(t, source, "").RootName() {
			t.Errorf("%s: guessed %s", mention, g.Root)
		}
	}
}

func TestANameOfSeveralClassesIsUnclear(t *testing.T) {
	files := project("Job.scala", "object Job", "a/A.scala", "package a\ncase class A(x: Int)", "b/A.scala", "package b\ncase class A(y: Int)")
	if g, _ := mustGather(t, files, Choices{Root: "A"}); g.Root != "a.A" || !g.Unclear || !slices.Equal(g.Roots, []string{"b.A"}) {
		t.Errorf("without keys: %+v", g)
	}
	if g, _ := mustGather(t, files, Choices{Root: "A", Keys: []string{"y"}}); g.Root != "b.A" || g.Unclear {
		t.Errorf("with keys: %+v", g)
	}
	files[0].Group, files[1].Group, files[2].Group = 1, 1, 2
	if g, _ := mustGather(t, files, Choices{Root: "A", Keys: []string{"y"}}); g.Root != "a.A" || g.Unclear {
		t.Errorf("in two folders: %+v", g)
	}
}
