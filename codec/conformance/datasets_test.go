//go:build conformance

package conformance

import (
	_ "embed"
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/internal/datasets"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

//go:embed Datasets.scala
var datasetsSource string

var updateDatasets = flag.Bool("update-datasets", false, "commit Spark's results for the fixed Dataset cases")

// datasetShare thins out the cases, since each runs a job of Spark's.
const datasetShare = 5

type datasetAnswer struct {
	Error, Tree         string
	Rows                []byte
	Buffers, Serialized [][]byte
	Size, WideSize      int64
}

func (a datasetAnswer) result() datasets.Result {
	if a.Error != "" {
		return datasets.Result{Refused: true}
	}
	return datasets.Result{Tree: a.Tree, Rows: datasets.Spell(a.Rows), Buffers: datasets.SpellAll(a.Buffers), Size: a.Size, WideSize: a.WideSize,
		Serialized: datasets.SpellAll(a.Serialized)}
}

func TestDatasets(t *testing.T) {
	fixed := datasets.Cases()
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			cases := slices.Clone(fixed)
			for i := range uint64(count(t, 200) / datasetShare) {
				cases = append(cases, randomDataset(firstSeed(t)+i, version))
			}
			cases = slices.DeleteFunc(cases, func(c vectors.Case) bool { return encodesOtherwise(version, datasetQuestion(c).Data) })
			var questions []spark.Question
			for _, c := range cases {
				questions = append(questions, datasetQuestion(c))
			}
			program := spark.Program{Main: "org.apache.spark.sql.kryoscope.Datasets", Source: datasetsSource}
			answers := spark.Ask[datasetAnswer](spark.Install(t, version), program, questions)
			for i, c := range cases {
				t.Run(c.Name, func(t *testing.T) {
					ours, err := datasets.Predict(t, c, version)
					if differences := datasets.Differences(ours, answers[i].result()); differences != "" {
						t.Errorf("%s\nroot %s, %v\n%.3000s\n%.1000s\nour error: %v\nSpark's: %.400s", differences, c.Root, c.Conf, c.Types, c.Records, err, answers[i].Error)
					}
				})
			}
			if *updateDatasets {
				recordDatasets(t, version, fixed, answers)
			}
		})
	}
}

// encodesOtherwise reports whether an earlier line makes other columns of some classes, as the answers then say.
func encodesOtherwise(version conf.Version, d spark.Data) bool {
	return version < conf.Spark35 && d.Java || version == conf.Spark32 && strings.Contains(d.Types, "AnyVal")
}

func datasetQuestion(c vectors.Case) spark.Question {
	params := map[string]any{"Conf": c.Conf}
	if c.Root == "" {
		params["DDL"], params["Lines"] = c.Types, strings.Split(strings.TrimSpace(c.Records), "\n")
		return spark.Question{Data: spark.Data{Root: "String"}, Params: params}
	}
	data := spark.Data{Java: strings.Contains(c.Types, "import java.util.*;"), Types: c.Types, Root: c.Root, Records: c.Records}
	return spark.Question{Data: data, Params: params}
}

// randomDataset leaves out what Spark SQL always refuses, which the fixed cases cover, and keys
// whose order no JVM repeats.
func randomDataset(seed uint64, version conf.Version) vectors.Case {
	without := sample.Char | sample.UUID | sample.UtilDate | sample.Recursion | sample.JavaRecords | sample.PlainClasses |
		sample.SharedFields | sample.IdentityKeys | sample.Java | sample.JavaList | sample.JavaSet | sample.JavaMap
	if seed%3 == 0 {
		without ^= sample.Java | sample.Scala | sample.JavaList | sample.JavaMap | sample.OtherRoots
		if !version.IsSpark3() {
			without ^= sample.JavaSet
		}
	}
	if seed%4 != 0 { // these mostly end in an error
		without |= sample.HugeDecimals | sample.NullKeys | sample.OddNames
	}
	var with sample.Extra
	if seed%3 == 1 {
		with = sample.Parents | sample.Generics | sample.CalendarEnums | sample.MLlib | sample.Mixins | sample.BodyFields | sample.Specialised |
			sample.ValueClasses | sample.Enumerations | sample.ScalaCollections | sample.Edges
	}
	s := sample.New(seed, sample.Options{Without: without, With: with})
	c := vectors.Case{Name: "seed " + strconv.FormatUint(seed, 10), Types: s.Types, Root: s.Root, Records: s.Records, Conf: map[string]string{
		conf.ColumnarBatchSize:  []string{"10000", "10000", "100", "7", "2"}[seed%5],
		conf.ColumnarCompressed: strconv.FormatBool(seed%7 != 0),
	}}
	if s.Java {
		c.Types, c.Root = asBeans(c.Types, c.Root)
	}
	return c
}

var (
	javaField    = regexp.MustCompile(`(?m)^ +(?:(?:private|protected|public|final|volatile|transient) )*([\w.]+(?:<.*>)?(?:\[\])*) ([^ =;]+);$`)
	javaPackage  = regexp.MustCompile(`package (\S+);`)
	javaTopLevel = regexp.MustCompile(`(?m)^((?:final )?(?:class|enum) )`)
)

// asBeans gives each field a getter, and makes each class public by moving it into another.
func asBeans(source, root string) (beans, beanRoot string) {
	source = javaField.ReplaceAllStringFunc(source, func(line string) string {
		field := javaField.FindStringSubmatch(line)
		name := []rune(field[2])
		return line + " public " + field[1] + " get" + strings.ToUpper(string(name[:1])) + string(name[1:]) + "() { return " + field[2] + "; }"
	})
	first := javaTopLevel.FindStringIndex(source)[0]
	pkg := javaPackage.FindStringSubmatch(source)[1]
	return source[:first] + "public class Beans {\n" + javaTopLevel.ReplaceAllString(source[first:], "public static $1") + "}\n",
		pkg + ".Beans" + strings.TrimPrefix(root, pkg)
}

func recordDatasets(t *testing.T, version conf.Version, cases []vectors.Case, answers []datasetAnswer) {
	results := map[string]datasets.Result{}
	for i, c := range cases {
		results[c.Name] = answers[i].result()
	}
	text, err := json.MarshalIndent(results, "", " ")
	if err == nil {
		err = os.WriteFile(datasets.File(version), append(text, '\n'), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
