//go:build conformance

package conformance

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

//go:embed Compression.scala
var compressionSource string

const (
	compressionRoot = "com.ctao.test.kryo.UserInfo"
	// compressionSmallSampleBound holds the nested vector to what docs/formats.md says of it.
	compressionSmallSampleBound = 0.10
)

type compressionParams struct {
	Codec string
	Conf  map[string]string
	Block []byte
}

// TestCompression has Spark read each compressed block back, and compares the sizes.
func TestCompression(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			questions := compressionQuestions(t, version)
			program := spark.Program{Main: "kryoscope.Compression", Source: compressionSource}
			for i, answer := range spark.Ask[struct {
				Records, Size int
				Same          bool
			}](spark.Install(t, version), program, questions) {
				q, params := questions[i], questions[i].Params.(compressionParams)
				off := float64(len(params.Block))/float64(answer.Size) - 1
				report := fmt.Sprintf("%s, %s, %v: %d bytes, %+.1f%% from Spark's", q.Root, params.Codec, params.Conf, len(params.Block), 100*off)
				bound := compress.ErrorBound
				if q.Root != compressionRoot {
					bound = compressionSmallSampleBound
				}
				if compress.Exact(params.Conf[conf.CompressionCodec]) {
					bound = 0
				}
				if t.Log(report); !answer.Same || answer.Records != strings.Count(q.Records, "\n") || math.Abs(off) > bound {
					t.Errorf("%s; Spark reads %d records from it, with its own bytes: %t", report, answer.Records, answer.Same)
				}
			}
		})
	}
}

func compressionQuestions(t *testing.T, version conf.Version) (questions []spark.Question) {
	ask := func(d spark.Data, codec string, settings map[string]string) {
		settings[conf.RDDCompress] = "true"
		l, err := lab.Open(t.Context(), experiment.Experiment{Types: d.Types, Root: d.Root, Records: d.Records, Spark: version, Conf: settings}, lab.Options{})
		var block bytes.Buffer
		if err == nil {
			err = l.Encode(t.Context(), codec, &block)
		}
		if err != nil {
			t.Fatal(err)
		}
		if settings = maps.Clone(settings); codec == api.KryoRegistered {
			settings["spark.kryo.classesToRegister"] = strings.Join(registeredIn(l), ",")
		}
		questions = append(questions, spark.Question{Data: d, Params: compressionParams{codec, settings, block.Bytes()}})
	}
	users, nested := compressionUsers(t), vectors.Load(t, "nested")
	for _, method := range conf.CompressionCodecs {
		for _, codec := range api.RDD.Codecs {
			ask(users, codec, map[string]string{conf.CompressionCodec: method})
			ask(spark.Data{Types: nested.Types, Root: nested.Root, Records: nested.Records}, codec, map[string]string{conf.CompressionCodec: method})
		}
		ask(users, api.Java, map[string]string{conf.CompressionCodec: method,
			conf.LZ4BlockSize: "5000", conf.SnappyBlockSize: "128k", conf.ZstdLevel: "3", conf.ZstdBufferSize: "1k"})
	}
	return questions
}

func registeredIn(l *lab.Lab) (names []string) {
	for _, class := range l.Registrations().Classes {
		if class.Registered {
			names = append(names, class.Name)
		}
	}
	return names
}

// compressionUsers returns UserInfo rows as JSON Lines. With a declared ID, all their bytes are Spark's.
func compressionUsers(t *testing.T) spark.Data {
	var records strings.Builder
	for row := range strings.Lines(userinfo.Rows(30_000)) {
		cells := strings.Split(strings.TrimSuffix(row, "\n"), "\t")
		line := map[string]any{"id": json.Number(cells[0]), "name": cells[1], "gender": cells[2], "thirdParty": cells[3]}
		if err := json.NewEncoder(&records).Encode(line); err != nil {
			t.Fatal(err)
		}
	}
	types := strings.Replace(userinfo.Types, "case class", "@SerialVersionUID(1L) case class", 1)
	return spark.Data{Types: types, Root: compressionRoot, Records: records.String()}
}
