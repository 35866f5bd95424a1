// In Spark's package, because no public call gives a block's exact size and place.
package org.apache.spark.conformance

import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.Files

import scala.collection.JavaConverters._

import kryoscope.{Answerer, Builder, Json, Question}
import org.apache.spark.{SparkContext, SparkEnv}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.execution.columnar.InMemoryRelation
import org.apache.spark.storage.{RDDBlockId, StorageLevel}

/** Caches a text file's records in one task at a time, and answers with the blocks. */
object CacheRun extends Answerer {
  /** A Builder cannot be serialized into a task, but in local mode tasks share this object. */
  @volatile private var build: String => Any = _

  def answer(question: Question): Any = {
    val params = question.params
    val builder = new Builder(params.path("Shared").asScala.map(_.asText).toSet)
    build = line => builder.record(question.shape, Json.parse(line))
    val file = Files.createTempFile("records", ".jsonl")
    Files.write(file, params.get("Text").asText.getBytes(UTF_8))
    val sc = new SparkContext(question.conf("Conf").setMaster("local[1]").setAppName("cache")
      .set("spark.ui.enabled", "false").set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1"))
    try {
      sc.setLogLevel("ERROR")
      val (path, level) = (file.toUri.toString, params.get("Level").asText)
      params.get("API").asText match {
        case "rdd" =>
          cacheRDD(sc.textFile(path, params.get("Partitions").asInt).map(line => CacheRun.build(line))(question.classTag), level)
        case "java-rdd" =>
          cacheRDD(new JavaSparkContext(sc).textFile(path, params.get("Partitions").asInt).map[Any](line => CacheRun.build(line)).rdd, level)
        case "dataset" =>
          cacheDataFrame(SparkSession.builder().getOrCreate().read.schema(params.get("DDL").asText).csv(path), level)
      }
    } finally {
      sc.stop()
      Files.delete(file)
    }
  }

  private def cacheRDD(rdd: RDD[Any], level: String): Any = {
    rdd.persist(StorageLevel.fromString(level))
    val counts = rdd.context.runJob(rdd, (records: Iterator[Any]) => records.foldLeft(0L)((n, _) => n + 1))
    counts.toList.zipWithIndex.map { case (records, index) => describe(RDDBlockId(rdd.id, index), records) }
  }

  private def cacheDataFrame(df: DataFrame, level: String): Any = {
    val cached = if (level.isEmpty) df.cache() else df.persist(StorageLevel.fromString(level))
    val rdd = cached.alias("again").queryExecution.withCachedData.collectFirst { case r: InMemoryRelation => r.cacheBuilder.cachedColumnBuffers }.get
    cached.count()
    val blocks = rdd.partitions.toList.map(partition => describe(RDDBlockId(rdd.id, partition.index), 0))
    df.take(3)
    df.collect()
    blocks
  }

  private def describe(id: RDDBlockId, records: Long): Map[String, Any] = {
    val manager = SparkEnv.get.blockManager
    val onDisk = if (manager.diskStore.contains(id)) Some(manager.diskStore.getSize(id)) else None
    val place =
      if (manager.memoryStore.contains(id))
        Map("where" -> "memory", "bytes" -> manager.memoryStore.getSize(id), "disk_copy_bytes" -> onDisk.getOrElse(0L))
      else Map("where" -> (if (onDisk.nonEmpty) "disk" else "dropped"), "bytes" -> onDisk.getOrElse(0L))
    place ++ Map("index" -> id.splitIndex, "records" -> records)
  }
}
