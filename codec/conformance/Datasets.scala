// In Spark's package, to read the size of a block.
package org.apache.spark.sql.kryoscope

import java.io.ByteArrayOutputStream

import scala.collection.JavaConverters._
import scala.util.control.NonFatal

import _root_.kryoscope.{Answerer, Question}
import org.apache.spark.{SparkConf, SparkEnv}
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer}
import org.apache.spark.sql.{Dataset, Encoders, SparkSession}
import org.apache.spark.sql.catalyst.expressions.UnsafeRow
import org.apache.spark.sql.execution.UnsafeRowSerializer
import org.apache.spark.sql.execution.columnar.{DefaultCachedBatch, InMemoryRelation}
import org.apache.spark.storage.RDDBlockId
import org.apache.spark.util.SizeEstimator

/** Caches the records as a Dataset of one partition, and writes its rows as a shuffle does. */
object Datasets extends Answerer {
  case class Cached(tree: String, rows: Array[Byte], buffers: Seq[Array[Byte]], size: Long, wideSize: Long, serialized: Seq[Array[Byte]])

  private lazy val spark = {
    val session = SparkSession.builder().master("local[1]").getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    session
  }

  // Tasks run in this JVM. They take their records from here, since serializing them could change them.
  @volatile private var current: Vector[Any] = _

  def answer(q: Question): Any = {
    val settings = q.conf("Conf").getAll
    settings.foreach { case (key, value) => spark.conf.set(key, value) }
    current = if (q.params.has("DDL")) q.params.get("Lines").asScala.map(_.asText).toVector else q.records()
    try cache(dataset(q))
    catch { case NonFatal(e) => Map("error" -> e.toString) }
    finally {
      spark.catalog.clearCache()
      settings.foreach { case (key, _) => spark.conf.unset(key) }
    }
  }

  private def dataset(q: Question): Dataset[_] = {
    val records = spark.sparkContext.parallelize(Seq(0), 1).flatMap(_ => current)
    if (q.params.has("DDL")) spark.read.schema(q.params.get("DDL").asText).json(spark.createDataset(records.map(_.toString))(Encoders.STRING))
    else spark.createDataset(records)(q.encoder)
  }

  private def cache(data: Dataset[_]): Cached = {
    val rows = data.queryExecution.toRdd.map(_.copy().asInstanceOf[UnsafeRow]).collect()
    val shuffled = new ByteArrayOutputStream
    val stream = new UnsafeRowSerializer(data.schema.size).newInstance().serializeStream(shuffled)
    rows.foreach(stream.writeValue(_))
    stream.close()

    val relation = data.cache().alias("again").queryExecution.withCachedData.collectFirst { case r: InMemoryRelation => r }.get
    val cached = relation.cacheBuilder.cachedColumnBuffers
    cached.count()
    val block = RDDBlockId(cached.id, 0)
    val store = SparkEnv.get.blockManager.memoryStore
    val batches = store.getValues(block).get.map(_.asInstanceOf[DefaultCachedBatch]).toArray
    Cached(data.schema.treeString, shuffled.toByteArray, batches.toSeq.flatMap(_.buffers.toSeq), store.getSize(block), wideSize(batches), serialized(batches))
  }

  private def serialized(batches: Array[DefaultCachedBatch]): Seq[Array[Byte]] = {
    val plain = new SparkConf(false)
    val tuned = plain.clone.set("spark.kryo.unsafe", "false").set("spark.kryo.referenceTracking", "false")
    Seq(new JavaSerializer(plain), new KryoSerializer(plain), new KryoSerializer(tuned)).map { serializer =>
      val block = new ByteArrayOutputStream
      serializer.newInstance().serializeStream(block).writeAll(batches.iterator).close()
      block.toByteArray
    }
  }

  private def wideSize(batches: AnyRef): Long = {
    def compressOops(on: Boolean): Unit = {
      System.setProperty("spark.test.useCompressedOops", on.toString)
      val initialize = SizeEstimator.getClass.getDeclaredMethods.find(_.getName.endsWith("initialize")).get
      initialize.setAccessible(true)
      initialize.invoke(SizeEstimator)
    }
    compressOops(false)
    try SizeEstimator.estimate(batches) finally compressOops(true)
  }
}
