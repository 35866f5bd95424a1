// In Spark's package, to see a file source's listing without running a job.
package org.apache.spark.sql.kryoscope

import java.nio.file.Files

import scala.collection.JavaConverters._

import _root_.kryoscope.{Answerer, Question}
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.catalyst.expressions.{Cast, Literal}
import org.apache.spark.sql.execution.datasources.{HadoopFsRelation, LogicalRelation}
import org.apache.spark.sql.types.StringType
import org.apache.spark.util.Utils

/** Makes a folder of files with the given paths, and answers with those that Spark would read. */
object Listings extends Answerer {
  private lazy val spark = {
    val session = SparkSession.builder().master("local[1]").getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    session
  }

  def answer(q: Question): Any = {
    val root = Files.createTempDirectory("listing")
    for (path <- q.params.asScala.map(_.asText)) {
      Files.createDirectories(root.resolve(path).getParent)
      Files.write(root.resolve(path), (if (path.endsWith("empty")) "" else "x\n").getBytes)
    }
    try {
      val relation = spark.read.text(root.toString).queryExecution.analyzed.asInstanceOf[LogicalRelation].relation.asInstanceOf[HadoopFsRelation]
      val columns = relation.partitionSchema
      val parts = for (dir <- relation.location.listFiles(Nil, Nil); file <- dir.files) yield {
        val values = columns.zipWithIndex.map { case (c, i) => Cast(Literal(dir.values.get(i, c.dataType), c.dataType), StringType, Some("UTC")).eval() }
        (file.getPath.toUri.getPath.drop(root.toString.length + 1) +: values).mkString("|")
      }
      Map("columns" -> columns.map(c => c.name + " " + c.dataType.sql), "parts" -> parts)
    } catch {
      case e: Throwable => Map("error" -> e.toString)
    } finally Utils.deleteRecursively(root.toFile)
  }
}
