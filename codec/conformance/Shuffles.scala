// In Spark's package, to read a task's metrics while it runs.
package org.apache.spark.sql.kryoscope

import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.Files

import scala.collection.JavaConverters._
import scala.reflect.{ClassTag, NameTransformer}
import scala.util.Try
import scala.util.control.NonFatal

import _root_.kryoscope.{Answerer, Builder, Json, Question, Shape}
import org.apache.spark.{HashPartitioner, SparkContext, TaskContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{Column, Dataset, SparkSession}
import org.apache.spark.sql.functions.col

/** Shuffles a text file's records, and answers with what each reducer reads. */
object Shuffles extends Answerer {
  private var running: Option[(String, SparkContext)] = None

  // Neither can be serialized into a task, but in local mode tasks share this object.
  @volatile private var build: String => Any = _
  @volatile private var keyOf: Any => Any = _

  def answer(q: Question): Any =
    withRecords(q)((records, key) => Map("reducers" -> read(if (q.params.get("SQL").asBoolean) rows(q, records, key).queryExecution.toRdd else pairs(q, records, key))))

  def withRecords(q: Question)(use: (RDD[Any], List[List[String]]) => Any): Any = {
    forgetBigInts()
    val builder = new Builder(q.params.path("Shared").asScala.map(_.asText).toSet)
    build = line => builder.record(q.shape, Json.parse(line))
    val file = Files.createTempFile("records", ".jsonl")
    Files.write(file, q.params.get("Text").asText.getBytes(UTF_8))
    def records = context(q).textFile(file.toUri.toString, q.params.get("Partitions").asInt).map(line => Shuffles.build(line))(q.classTag)
    val key = q.params.path("Key").asScala.map(_.asScala.map(_.asText).toList).toList
    try use(records, key)
    catch { case NonFatal(e) => Map("error" -> e.toString) }
    finally Files.delete(file)
  }

  /** Scala 2.13 shares its small BigInts, and each keeps the BigInteger that a Dataset's encoder has asked it for. */
  private def forgetBigInts(): Unit = BigInt.getClass.getDeclaredFields.filter(_.getType == classOf[Array[BigInt]]).foreach { cache =>
    cache.setAccessible(true)
    java.util.Arrays.fill(cache.get(BigInt).asInstanceOf[Array[AnyRef]], null)
  }

  /** One context serves the questions that have the same settings. */
  private def context(q: Question): SparkContext = {
    val settings = q.params.get("Conf").toString
    if (!running.exists(_._1 == settings)) {
      running.foreach(_._2.stop())
      val sc = new SparkContext(q.conf("Conf").setMaster("local[1]").setAppName("shuffle").set("spark.sql.adaptive.enabled", "false")
        .set("spark.ui.enabled", "false").set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1"))
      sc.setLogLevel("OFF")
      running = Some(settings -> sc)
    }
    running.get._2
  }

  def dataset(q: Question, records: RDD[Any]): Dataset[Any] = {
    SparkSession.builder().getOrCreate().createDataset(records)(q.encoder)
  }

  def columns(key: List[List[String]]): List[Column] = key.map(path => col(path.mkString("`", "`.`", "`")))

  def rows(q: Question, records: RDD[Any], key: List[List[String]]): Dataset[Any] = {
    val reducers = q.params.get("Reducers").asInt
    if (key.isEmpty) dataset(q, records).repartition(reducers) else dataset(q, records).repartition(reducers, columns(key): _*)
  }

  def pairs(q: Question, records: RDD[Any], key: List[List[String]]): RDD[_] = {
    val reducers = q.params.get("Reducers").asInt
    if (key.isEmpty) return records.repartition(reducers)
    val shapes = key.map(_.foldLeft(q.shape)((shape, name) => Try(shape.members).getOrElse(Nil).find(_.name == name).fold(shape)(_.shape)))
    val isPair = key == List(List("_1")) && q.shape.erased == classOf[(_, _)]
    keyOf = record => tuple(shapes, key.zip(shapes).map { case (path, shape) => boxed(shape, path.foldLeft(record)(field)) })
    val keyed = if (isPair) records.asInstanceOf[RDD[(Any, Any)]] else records.map(record => (Shuffles.keyOf(record), record))
    val keyTag = ClassTag[Any](if (key.size == 1) shapes.head.erased else classOf[Product])
    val functions = RDD.rddToPairRDDFunctions(keyed)(keyTag, if (isPair) ClassTag[Any](q.shape.args(1).erased) else q.classTag)
    if (q.params.get("Combine").asBoolean) functions.reduceByKey((first, _) => first, reducers) else functions.partitionBy(new HashPartitioner(reducers))
  }

  private def field(holder: Any, name: String): Any = if (holder.isInstanceOf[String]) holder else {
    val classes = Iterator.iterate[Class[_]](holder.getClass)(_.getSuperclass).takeWhile(_ != null).toList
    val encoded = NameTransformer.encode(name)
    classes.flatMap(c => Try(c.getDeclaredMethod(encoded)).toOption).headOption.map { getter => getter.setAccessible(true); getter.invoke(holder) }
      .orElse(classes.flatMap(c => Try(c.getDeclaredField(encoded)).toOption).headOption.map { field => field.setAccessible(true); field.get(holder) })
      .getOrElse(sys.error("no field " + name))
  }

  /** Boxes as compiled code does, which reflection does not. */
  private def boxed(shape: Shape, value: Any): AnyRef = value match {
    case _ if shape.isValueClass && !shape.erased.isInstance(value) =>
      shape.constructor.newInstance(value.asInstanceOf[AnyRef]).asInstanceOf[AnyRef]
    case _ if !shape.erased.isPrimitive => value.asInstanceOf[AnyRef]
    case _                              => value.getClass.getMethod("valueOf", shape.erased).invoke(null, value.asInstanceOf[AnyRef])
  }

  private def tuple(shapes: List[Shape], members: List[AnyRef]): Any = if (members.size == 1) members.head else {
    val letters = shapes.map(shape => java.lang.reflect.Array.newInstance(shape.erased, 0).getClass.getName.tail).mkString
    val specialised = if (members.size == 2 && letters.length == 2) Shape.find("scala.Tuple2$mc" + letters + "$sp") else None
    specialised.getOrElse(Class.forName("scala.Tuple" + members.size)).getConstructors.head.newInstance(members: _*)
  }

  /** One task reads all the reducers in turn, which is much quicker than a task for each. */
  private def read(shuffled: RDD[_]): Seq[Map[String, Long]] = {
    val sums = (0L, 0L) +: shuffled.mapPartitions { records =>
      records.foreach(_ => ())
      val metrics = TaskContext.get.taskMetrics
      metrics.mergeShuffleReadMetrics()
      Iterator((metrics.shuffleReadMetrics.recordsRead, metrics.shuffleReadMetrics.totalBytesRead))
    }.coalesce(1).collect().toList
    sums.zip(sums.tail).map { case (before, after) => Map("records" -> (after._1 - before._1), "bytes" -> (after._2 - before._2)) }
  }
}
