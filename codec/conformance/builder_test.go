//go:build conformance

package conformance

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
)

const builderProgram = `package kryoscope

import org.apache.spark.SparkConf
import org.apache.spark.serializer.JavaSerializer

object Built extends Answerer {
  def answer(q: Question): Any = {
    val written = Shape.module(Class.forName("built.Written$")).asInstanceOf[() => Any]
    val serializer = new JavaSerializer(new SparkConf(false)).newInstance()
    List(written(), q.records().head).map(serializer.serialize(_)).map(b => java.util.Arrays.copyOf(b.array, b.limit()))
  }
}`

const builderTypes = `package built

import scala.collection.{immutable, mutable}

class Grams(val value: Int) extends AnyVal with Serializable
case class Cell[@specialized(Int, Long) V, @specialized(Double) K, T](v: V, k: K, t: T, all: Array[V])
sealed abstract class Event[T](val kind: String) extends Serializable
case class Click[T](at: T) extends Event[T]("click")
case object Leave extends Event[Long]("leave")
object Split extends Enumeration { val Train = Value; val Test = Value(5, "test") }
trait Noted { var note = "none"; private lazy val cost = 1.5; def force() = cost }
case class All(
  pair: (Int, Double), pairs: List[(Long, Boolean)], plain: (Byte, Int), cell: Cell[Long, Double, Grams], boxed: Cell[Short, Double, Int],
  weight: Grams, weights: Array[Grams], events: List[Event[Long]], either: Either[Any, Split.Value], anything: List[Any],
  edge: org.apache.spark.graphx.Edge[Int], ranks: immutable.SortedMap[Double, Int], seen: mutable.Set[Int]) extends Noted {
  lazy val idle = 1
  lazy val forced = 2
}

object Written extends (() => Any) {
  def apply(): Any = {
    val all = All(
      (1, 2.5), List((3L, true)), (4.toByte, 5), Cell(6L, 7.5, new Grams(8), Array(9L)), Cell(1.toShort, 2.5, 3, Array[Short]()),
      new Grams(10), Array(new Grams(11)), List(Click(12L), Leave), Right(Split.Test), List[Any](1, 5000000000L, 1.0, true, "1"),
      org.apache.spark.graphx.Edge(1L, 2L, 3), immutable.TreeMap.empty[Double, Int].updated(2.0, 1).updated(1.0, 2), mutable.Set.empty[Int] += 1 += 17)
    all.note = "given"
    all.force()
    all.forced
    all
  }
}`

const builderRecord = `{"pair":[1,2.5],"pairs":[[3,true]],"plain":[4,5],"cell":{"v":6,"k":7.5,"t":8,"all":[9]},"boxed":{"v":1,"k":2.5,"t":3,"all":[]},` +
	`"weight":10,"weights":[11],"events":[{"@type":"Click","at":12},"Leave"],"either":{"Right":"test"},"anything":[1,5000000000,1.0,true,"1"],` +
	`"edge":{"srcId":1,"dstId":2,"attr":3},"ranks":{"2.0":1,"1.0":2},"seen":[1,17],"note":"given","cost":1.5,"forced":2}`

// TestBuilder holds that Builder.scala, which judges all else, makes by reflection what compiled code makes.
func TestBuilder(t *testing.T) {
	question := spark.Question{Data: spark.Data{Types: builderTypes, Root: "built.All", Records: builderRecord}}
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			program := spark.Program{Main: "kryoscope.Built", Source: builderProgram}
			streams := spark.Ask[[2][]byte](spark.Install(t, version), program, []spark.Question{question})[0]
			if err := sameBytes(streams[1], streams[0]); err != nil {
				t.Error(err)
			}
		})
	}
}
