// In Spark's package, to read the size of a block.
package org.apache.spark.sql.kryoscope

import java.io.ByteArrayOutputStream
import java.nio.file.{Files, Path}

import scala.collection.JavaConverters._

import _root_.kryoscope.{Answerer, Question}
import org.apache.hadoop.io.compress.GzipCodec
import org.apache.spark.{SparkConf, SparkEnv}
import org.apache.spark.rdd.RDD
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer}
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection
import org.apache.spark.sql.execution.FileSourceScanExec
import org.apache.spark.sql.execution.columnar.InMemoryRelation
import org.apache.spark.sql.execution.datasources.FileScanRDD
import org.apache.spark.sql.types.StructType
import org.apache.spark.storage.{RDDBlockId, StorageLevel}
import org.apache.spark.util.Utils

/** Writes a table, reads it back and caches it. The answer has the files too. */
object Tables extends Answerer {
  private lazy val spark = {
    // Without its native library, Hadoop starts a process to set each file's permissions.
    val session = SparkSession.builder().master("local[1]").config("spark.hadoop.fs.file.impl", classOf[DefaultPermissions].getName).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    session
  }

  // Tasks run in this JVM, and pass their objects on here, since serializing them could change them.
  @volatile private var current: Vector[Any] = _

  def answer(q: Question): Any = {
    def strings(param: String) = q.params.path(param).asScala.map(_.asText).toList
    val (format, options) = (q.params.get("Format").asText, q.conf("Options").getAll.toMap)
    val scratch = Files.createTempDirectory("table")
    val root = scratch.resolve("table")
    val settings = q.conf("Conf").getAll ++ q.conf("SparkOnly").getAll
    settings.foreach { case (key, value) => spark.conf.set(key, value) }
    try {
      val table = spark.range(0, q.params.get("Rows").asLong, 1, q.params.get("Files").asInt).selectExpr(strings("Columns"): _*)
      val result = if (format == "lines") lines(table, root.toString, options.contains("compression"), q.params.get("Partitions").asInt) else {
        table.write.format(format).options(options).partitionBy(strings("PartitionBy"): _*).save(root.toString)
        val reader = spark.read.format(format).options(options)
        val stored = StructType(table.schema.filterNot(column => strings("PartitionBy").contains(column.name)))
        val all = (if (format == "parquet") reader else reader.schema(stored)).load(root.toString)
        val selected = if (strings("Select").isEmpty) all else all.selectExpr(strings("Select"): _*)
        if (q.params.get("As").asBoolean) objects(all, q)
        else frame(selected) + ("schemas" -> List(all.schema.treeString, all.schema.json, all.schema.prettyJson, all.schema.toString))
      }
      result + ("files" -> contents(root))
    } finally {
      spark.catalog.clearCache()
      settings.foreach { case (key, _) => spark.conf.unset(key) }
      Utils.deleteRecursively(scratch.toFile)
    }
  }

  private def contents(root: Path) =
    Files.walk(root).iterator.asScala.filter(Files.isRegularFile(_)).map(file => root.relativize(file).toString -> Files.readAllBytes(file)).toMap

  private def blocks(rdd: RDD[_], records: Array[Long]) = records.toList.zipWithIndex.map { case (n, i) =>
    Map("records" -> n, "bytes" -> SparkEnv.get.blockManager.memoryStore.getSize(RDDBlockId(rdd.id, i)))
  }

  private def lines(table: DataFrame, path: String, gzip: Boolean, partitions: Int): Map[String, Any] = {
    val text = table.rdd.map(_.mkString(","))
    if (gzip) text.saveAsTextFile(path, classOf[GzipCodec]) else text.saveAsTextFile(path)
    val rdd = spark.sparkContext.textFile(path, partitions).persist(StorageLevel.MEMORY_ONLY_SER)
    try Map("blocks" -> blocks(rdd, rdd.context.runJob(rdd, (records: Iterator[String]) => records.size.toLong))) finally rdd.unpersist(true)
  }

  private def frame(df: DataFrame): Map[String, Any] = {
    val schema = df.schema
    val rows = df.queryExecution.toRdd.mapPartitions { rows => val unsafe = UnsafeProjection.create(schema); rows.map(unsafe(_).copy().getBytes) }.collect()
    val partitions = df.queryExecution.sparkPlan.collectFirst { case scan: FileSourceScanExec => scan.inputRDD.asInstanceOf[FileScanRDD].filePartitions }.get
    val tied = partitions.flatMap(p => p.files.map(_.length -> p.files.length)).groupBy(_._1).values.exists(same => same.size > 1 && same.exists(_._2 > 1))
    val cached = df.cache().alias("again").queryExecution.withCachedData.collectFirst { case r: InMemoryRelation => r.cacheBuilder.cachedColumnBuffers }.get
    Map("rows" -> rows, "tied" -> tied, "blocks" -> blocks(cached, cached.mapPartitions(batches => Iterator(batches.map(_.numRows.toLong).sum)).collect()))
  }

  private def objects(df: DataFrame, q: Question): Map[String, Any] = {
    val rdd = df.as(q.encoder).rdd.cache()
    rdd.foreachPartition((records: Iterator[Any]) => current = records.toVector)
    Map("blocks" -> blocks(rdd, Array(current.size)), "serialized" -> List(new JavaSerializer(new SparkConf(false)), new KryoSerializer(new SparkConf(false))).map { serializer =>
      val block = new ByteArrayOutputStream
      serializer.newInstance().serializeStream(block).writeAll(current.iterator).close()
      block.toByteArray
    })
  }
}

class DefaultPermissions extends org.apache.hadoop.fs.LocalFileSystem(new org.apache.hadoop.fs.RawLocalFileSystem {
  override def setPermission(path: org.apache.hadoop.fs.Path, permission: org.apache.hadoop.fs.permission.FsPermission): Unit = ()
})
