package export

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Caching is how a job's code caches its data.
type Caching struct {
	Language api.Language
	// Variable holds the RDD or the Dataset.
	Variable string
	Level    string
	// Columns has those of a DataFrame, marked where the job drops or flattens them.
	Columns []report.Selectable
}

// Persist writes the call that stands in place of the job's cache() or persist().
func (c Caching) Persist() string {
	selection, c := c.selected()
	return selection + c.persist()
}

func (c Caching) persist() string {
	switch c.Language {
	case api.InPython:
		return fmt.Sprintf("from pyspark import StorageLevel\n%s.persist(StorageLevel.%s)", c.Variable, c.Level)
	case api.InJava:
		return fmt.Sprintf("import org.apache.spark.storage.StorageLevel;\n%s.persist(StorageLevel.%s());", c.Variable, c.Level)
	default:
		return fmt.Sprintf("import org.apache.spark.storage.StorageLevel\n%s.persist(StorageLevel.%s)", c.Variable, c.Level)
	}
}

// AsDataset writes the code that caches an RDD as a Dataset. Bean is its class, if that is Java's.
func (c Caching) AsDataset(bean *schema.Class) string {
	switch {
	case bean == nil:
		return fmt.Sprintf("import org.apache.spark.storage.StorageLevel\nimport spark.implicits._\nval cached = %s.toDS().persist(StorageLevel.%s)", c.Variable, c.Level)
	case c.Language == api.InJava:
		return fmt.Sprintf("import org.apache.spark.sql.*;\nimport org.apache.spark.storage.StorageLevel;\n"+
			"Dataset<%[1]s> cached = spark.createDataset(%s.rdd(), Encoders.bean(%[1]s.class)).persist(StorageLevel.%[3]s());", javaPath(bean.Path), c.Variable, c.Level)
	default:
		return fmt.Sprintf("import org.apache.spark.sql.Encoders\nimport org.apache.spark.storage.StorageLevel\n"+
			"val cached = spark.createDataset(%s)(Encoders.bean(classOf[%s])).persist(StorageLevel.%s)", c.Variable, scalaPath(bean.Path), c.Level)
	}
}

// AsDataFrame is AsDataset for an RDD of Rows, each of which carries its schema.
func (c Caching) AsDataFrame() string {
	return fmt.Sprintf("import org.apache.spark.storage.StorageLevel\nval cached = spark.createDataFrame(%s, %[1]s.first().schema).persist(StorageLevel.%s)", c.Variable, c.Level)
}
