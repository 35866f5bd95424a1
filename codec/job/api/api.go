// Package api holds the ways to write a Spark job, and what each takes for granted.
package api

import (
	"fmt"
	"maps"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// The IDs of the codecs that Spark can cache with.
const (
	Java           = "java"
	Kryo           = "kryo"
	KryoRegistered = "kryo-registered"
	Columnar       = "columnar"
)

// Language is that of a job's code.
type Language int

// The languages. A Dataset's is that of its declarations.
const (
	OfTypes Language = iota
	InScala
	InJava
	InPython
)

// API is one way to write a job.
type API struct {
	ID, Title string
	Language  Language
	// SQL marks Spark SQL, which caches batches of columns and has a file source of its own.
	SQL bool
	// ClassTags says that Spark knows an RDD's element type, and so can choose Kryo by itself.
	ClassTags bool
	// Levels has the storage levels under this API's names. Level is the one taken if none is given.
	Levels []Level
	Level  string
	// Codecs lists those that are on until the user chooses.
	Codecs []string
	// conf has the defaults that differ from Spark's own.
	conf map[string]string
}

// The APIs. An RDD's usual level is the one at which its serializer matters, and a Dataset's that
// of its cache().
var (
	RDD = &API{ID: "rdd", Title: "Scala RDD", Language: InScala, ClassTags: true,
		Levels: jvmLevels, Level: "MEMORY_AND_DISK_SER", Codecs: []string{Java, Kryo, KryoRegistered}}
	JavaRDD = &API{ID: "java-rdd", Title: "JavaRDD", Language: InJava,
		Levels: jvmLevels, Level: "MEMORY_AND_DISK_SER", Codecs: RDD.Codecs}
	Dataset = &API{ID: "dataset", Title: "Dataset", SQL: true,
		Levels: jvmLevels, Level: "MEMORY_AND_DISK", Codecs: []string{Columnar, Java, Kryo, KryoRegistered}}
	PySpark = &API{ID: "pyspark", Title: "PySpark", Language: InPython, SQL: true,
		Levels: pythonLevels, Level: "MEMORY_AND_DISK_DESER", Codecs: []string{Columnar},
		conf: map[string]string{conf.RDDCompress: "true"}}
)

// All lists the APIs in the order that users see.
var All = []*API{RDD, JavaRDD, Dataset, PySpark}

// Find returns the API of an ID.
func Find(id string) (*API, error) {
	var ids []string
	for _, a := range All {
		if a.ID == id {
			return a, nil
		}
		ids = append(ids, a.ID)
	}
	return nil, fmt.Errorf("%q is not a modelled API; choose from %s", id, strings.Join(ids, ", "))
}

// Conf returns the value of every modelled key in a job that sets these.
func (a *API) Conf(spark conf.Version, set map[string]string) map[string]string {
	values := spark.Defaults()
	maps.Copy(values, a.conf)
	maps.Copy(values, set)
	return values
}
