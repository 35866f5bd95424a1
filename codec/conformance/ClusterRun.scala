// In one of Spark's packages, because no public call gives a block's place or a broadcast's value.
package org.apache.spark.broadcast

import java.io.File
import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.{Files, Paths}

import scala.collection.JavaConverters._

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import kryoscope.{Answerer, Question}
import org.apache.spark.{SparkContext, SparkEnv, TaskContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.execution.columnar.InMemoryRelation
import org.apache.spark.storage.{RDDBlockId, StorageLevel}

/** Starts one cluster, caches several files on it in turn, and answers with each partition's copies. */
object ClusterRun extends Answerer {
  case class Copy(executor: String, memory: Long, disk: Long)
  /** Executor ran its task. It is empty for a Dataset. */
  case class Cached(executor: String, copies: Seq[Copy])

  private val json = new ObjectMapper

  def answer(question: Question): Any = {
    val params = question.params
    val executors = params.get("Executors").asInt
    makeSparkHome()
    val sc = new SparkContext(question.conf("Conf").setMaster(params.get("Master").asText).setAppName("cluster")
      .set("spark.ui.enabled", "false").set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1")
      .set("spark.executor.memory", "512m").set("spark.executor.extraClassPath", sys.props("java.class.path"))
      .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
      .set("spark.cleaner.referenceTracking", "false")
      .set("spark.executorEnv.SPARK_SCALA_VERSION", scala.util.Properties.versionNumberString.take(4)))
    try {
      sc.setLogLevel("ERROR")
      while (!sc.isLocal && sc.getExecutorMemoryStatus.size <= executors) Thread.sleep(20)
      params.get("Jobs").asScala.toList.map(run(sc, _))
    } finally sc.stop()
  }

  /** A worker takes the working folder for Spark's home, which it knows by these two. */
  private def makeSparkHome(): Unit = if (new File("RELEASE").createNewFile())
    Files.createSymbolicLink(Paths.get("jars"), Paths.get(classOf[SparkContext].getProtectionDomain.getCodeSource.getLocation.toURI).getParent)

  private def run(sc: SparkContext, job: JsonNode): Seq[Cached] = {
    val file = Files.createTempFile(Paths.get("").toAbsolutePath, "records", ".jsonl")
    Files.write(file, job.get("Lines").asScala.map(l => l.get("Text").asText * l.get("Times").asInt).mkString.getBytes(UTF_8))
    val (path, level) = (file.toUri.toString, StorageLevel.fromString(job.get("Level").asText))
    try if (job.get("DDL").asText.isEmpty) {
      val pace = new Pace(job.path("Weights").asScala.map(_.asLong).toArray)
      val rdd = sc.textFile(path, job.get("Partitions").asInt).mapPartitions { lines =>
        pace.start()
        lines.map(ClusterRun.json.readTree(_)).map(record => (record.get(0).asLong, record.get(1).asText))
      }.persist(level)
      try describe(rdd, sc.runJob(rdd, (records: Iterator[(Long, String)]) => pace.finish(records)))
      finally rdd.unpersist(blocking = true)
    } else {
      val df = SparkSession.builder().getOrCreate().read.schema(job.get("DDL").asText).json(path).persist(level)
      val rdd = df.alias("again").queryExecution.withCachedData.collectFirst { case r: InMemoryRelation => r.cacheBuilder.cachedColumnBuffers }.get
      df.count()
      try describe(rdd, rdd.partitions.map(_ => "")) finally df.unpersist(blocking = true)
    } finally Files.delete(file)
  }

  /** It asks the executors, since the driver does not hear of a block that returns from disk. */
  private def describe(rdd: RDD[_], ranOn: Array[String]): Seq[Cached] = ranOn.toList.zipWithIndex.map { case (executor, index) =>
    val copies = SparkEnv.get.blockManager.master.getBlockStatus(RDDBlockId(rdd.id, index), true)
    Cached(executor, copies.toList.map { case (at, status) => Copy(at.executorId, status.memSize, status.diskSize) })
  }
}

/**
 * Keeps two executors within what the ranges take for granted, however the machine stalls one of
 * them or collects its garbage. It needs each task's weight, and without those does nothing.
 */
final class Pace(weights: Array[Long]) extends Serializable {
  private val started = Files.createTempDirectory(Paths.get("").toAbsolutePath, "started").toFile

  def start(): Unit = if (weights.nonEmpty) {
    Pace.broadcasts.addAll(SparkEnv.get.broadcastManager.cachedValues.values.toArray.toList.asJava)
    new File(started, SparkEnv.get.executorId + "-" + TaskContext.getPartitionId()).createNewFile()
  }

  /** Keeps the core busy while its executor is ahead and there are tasks to take. It returns the executor. */
  def finish(records: Iterator[_]): String = {
    records.foreach(_ => ())
    val executor = SparkEnv.get.executorId
    def isAhead = {
      val tasks = started.list.map(_.split("-"))
      tasks.length < weights.length && tasks.map(task => weights(task(1).toInt) * (if (task(0) == executor) 1 else -1)).sum > 0
    }
    while (isAhead) Thread.sleep(2)
    executor
  }
}

object Pace {
  /** An executor holds their values weakly, and stores one again that it has lost. */
  private val broadcasts = java.util.concurrent.ConcurrentHashMap.newKeySet[Any]()
}
