package kryoscope

import java.io.ByteArrayOutputStream

import scala.collection.JavaConverters._

import org.apache.spark.serializer.{JavaSerializer, KryoSerializer}
import org.apache.spark.sql.{Encoders, SparkSession}
import org.apache.spark.util.SizeEstimator

/** Sizes and writes the objects that a task gets from df.rdd, or from groupByKey. */
object Rows extends Answerer {
  private lazy val spark = {
    val session = SparkSession.builder().master("local[1]").getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    session
  }

  // Tasks run in this JVM, and pass their objects on here, since serializing them could change them.
  @volatile private var current: Vector[Any] = _

  def answer(q: Question): Any = {
    val rdd = if (q.params.has("Schema")) rows(q) else grouped(q)
    rdd.foreachPartition((records: Iterator[Any]) => current = records.toVector)
    val sizes = current.map(r => SizeEstimator.estimate(r.asInstanceOf[AnyRef]))
    val registering = q.conf("Conf").set("spark.kryo.classesToRegister", q.params.get("Register").asText)
    val blocks = List(new JavaSerializer(q.conf("Conf")), new KryoSerializer(q.conf("Conf")), new KryoSerializer(registering)).map { serializer =>
      val block = new ByteArrayOutputStream
      serializer.newInstance().serializeStream(block).writeAll(current.iterator).close()
      block.toByteArray
    }
    Map("sizes" -> sizes, "blocks" -> blocks)
  }

  private def rows(q: Question) = {
    val schema = q.params.get("Schema").asText
    val lines = spark.createDataset(spark.sparkContext.parallelize(q.params.get("Lines").asScala.map(_.asText).toList, 1))(Encoders.STRING)
    // No DDL spells an array without nulls, so a query makes the one that a printed schema stands for.
    val frame =
      if (schema.startsWith("root")) spark.read.schema("a ARRAY<INT>").json(lines).selectExpr("transform(a, x -> coalesce(x, 0)) a")
      else spark.read.schema(schema).json(lines)
    frame.rdd.map(row => row: Any)
  }

  private def grouped(q: Question) = {
    current = q.records()
    val valueTag = scala.reflect.ClassTag[Any](q.shape.args(1).args.head.erased)
    val pairs = spark.sparkContext.parallelize(Seq(0), 1).flatMap(_ => current.flatMap { case (key, values: Iterable[_]) => values.map(v => (key: Any, v: Any)) })
    new org.apache.spark.rdd.PairRDDFunctions(pairs)(scala.reflect.ClassTag.Any, valueTag, null).groupByKey(1).map(pair => pair: Any)
  }
}
