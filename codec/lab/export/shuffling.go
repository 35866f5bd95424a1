package export

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// Shuffling is how a job's code shuffles its data. An RDD's starts from the keyed pairs, so that it
// needs no name of the user's.
type Shuffling struct {
	Caching
	// ShuffleInputs has the defaults filled in.
	experiment.ShuffleInputs
	// SQL marks a Dataset. Paths has the columns of its key, and SaltColumn a name that it lacks.
	SQL        bool
	Paths      [][]string
	SaltColumn string
}

// Shuffle writes the code that stands in place of the job's shuffle.
func (s Shuffling) Shuffle() string {
	if s.SQL {
		return s.ofColumns()
	}
	d, n := dialects[s.Language], strconv.Itoa(s.Reducers)
	result := func(call string) string { return d.declare + "shuffled = " + call + d.end }
	const pairs = "// pairs has the keys and values that the job shuffles.\n"
	partitionBy := ".partitionBy(new org.apache.spark.HashPartitioner(" + n + "))"
	switch {
	case len(s.Key) == 0:
		return result(s.Variable + ".repartition(" + n + ")")
	case s.Combine:
		return pairs + "// merge makes one value of two, in any order.\n" + result("pairs.reduceByKey(merge, "+n+")")
	case s.Salt == nil:
		return pairs + "// A groupByKey or a join of the result keeps its partitions.\n" + result("pairs"+partitionBy)
	case s.Language == api.InJava:
		return fmt.Sprintf(javaSalt, s.hashes(), s.Salt.Ways) + pairs + result("salt(pairs)"+partitionBy)
	default:
		return fmt.Sprintf(scalaSalt, s.hashes(), s.Salt.Ways) + pairs + result("salt(pairs)"+partitionBy)
	}
}

func (s Shuffling) hashes() string {
	hashes := make([]string, len(s.Salt.Hashes))
	for i, hash := range s.Salt.Hashes {
		hashes[i] = strconv.Itoa(int(hash))
	}
	return strings.Join(hashes, ", ")
}

func (s Shuffling) ofColumns() string {
	code, c := s.selected()
	d, imports, f, comment := dialects[s.Language], "import org.apache.spark.sql.functions._\n", "", "//"
	switch s.Language {
	case api.InJava:
		imports = "import static org.apache.spark.sql.functions.*;\n"
	case api.InPython:
		imports, f, comment = "from pyspark.sql import functions as F\n", "F.", "#"
	}
	arguments := []string{strconv.Itoa(s.Reducers)}
	for _, path := range s.Paths {
		column := f + "col(" + d.quote(backticked(path[0])) + ")"
		for _, name := range path[1:] {
			column += ".getField(" + d.quote(name) + ")"
		}
		arguments = append(arguments, column)
	}
	calls, other := "", ""
	if s.Salt != nil {
		salt := d.quote(s.SaltColumn)
		code += d.declare + "hot" + d.assign + f + "hash(" + strings.Join(arguments[1:], ", ") + ").isin(" + s.hashes() + ")" + d.end + "\n"
		// Inside a when, the ID would count only the hot rows.
		calls = fmt.Sprintf("\n  .withColumn(%[2]s, %[1]spmod(%[1]smonotonically_increasing_id(), %[1]swhen(hot, %[3]d).otherwise(1)).cast(\"int\"))\n  ", f, salt, s.Salt.Ways)
		arguments = append(arguments, f+"col("+salt+")")
		other, _ = Caching{Language: s.Language, Variable: "other"}.derive("copies",
			fmt.Sprintf(".withColumn(%[2]s, %[1]sexplode(%[1]ssequence(%[1]slit(0), %[1]swhen(hot, %[3]d).otherwise(0))))", f, salt, s.Salt.Ways-1))
		other = comment + " For a join, on the key and " + s.SaltColumn + ". The key of other must have the same names and types.\n" + other
	}
	shuffled, _ := c.derive("shuffled", calls+".repartition("+strings.Join(arguments, ", ")+")")
	if len(s.Paths) == 0 {
		imports = ""
	}
	return imports + code + shuffled + other
}

const scalaSalt = `import org.apache.spark.rdd.RDD
def salt[K, V](pairs: RDD[(K, V)]): RDD[((K, Int), V)] = {
  val hot = Set(%[1]s) // hash codes
  pairs.mapPartitionsWithIndex((task, rows) => rows.zipWithIndex.map { case ((k, v), i) =>
    ((k, if (hot(java.util.Objects.hashCode(k))) (task + i) %% %[2]d else 0), v)
  })
}
// For a join: shuffled.join(copies(other))
def copies[K, V](other: RDD[(K, V)]): RDD[((K, Int), V)] = {
  val hot = Set(%[1]s)
  other.flatMap { case (k, v) => (0 until (if (hot(java.util.Objects.hashCode(k))) %[2]d else 1)).map(s => ((k, s), v)) }
}
`

const javaSalt = `import java.util.*;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;
static final Set<Integer> HOT = Set.of(%[1]s); // hash codes
static <K, V> JavaPairRDD<Tuple2<K, Integer>, V> salt(JavaPairRDD<K, V> pairs) {
  return pairs.mapPartitionsToPair(rows -> new Iterator<Tuple2<Tuple2<K, Integer>, V>>() {
    int i = org.apache.spark.TaskContext.getPartitionId();
    public boolean hasNext() { return rows.hasNext(); }
    public Tuple2<Tuple2<K, Integer>, V> next() {
      Tuple2<K, V> p = rows.next();
      int salt = i++ %% %[2]d;
      return new Tuple2<>(new Tuple2<>(p._1(), HOT.contains(Objects.hashCode(p._1())) ? salt : 0), p._2());
    }
  });
}
// For a join: shuffled.join(copies(other))
static <K, V> JavaPairRDD<Tuple2<K, Integer>, V> copies(JavaPairRDD<K, V> other) {
  return other.flatMapToPair(p -> java.util.stream.IntStream.range(0, HOT.contains(Objects.hashCode(p._1())) ? %[2]d : 1)
    .mapToObj(s -> new Tuple2<>(new Tuple2<>(p._1(), s), p._2())).iterator());
}
`
