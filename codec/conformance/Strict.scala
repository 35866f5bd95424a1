package kryoscope

import java.io.StringReader
import java.util.Properties

import scala.collection.JavaConverters._
import scala.util.control.NonFatal

import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel

/** Runs a job under an exported spark-defaults.conf, and answers with what it threw. */
object Strict extends Answerer {
  def answer(q: Question): Any = {
    val defaults = new Properties
    defaults.load(new StringReader(q.params.get("Defaults").asText))
    val sc = new SparkContext(new SparkConf().setAll(defaults.asScala.toList).setMaster("local[1]").setAppName("strict"))
    try {
      sc.setLogLevel("OFF")
      val records = q.records()
      val rdd =
        if (q.params.get("API").asText == "rdd") sc.parallelize(records, 2)(q.classTag)
        else new JavaSparkContext(sc).parallelize(records.asJava, 2).rdd
      val lengths = takeAndCollect(rdd.persist(StorageLevel.MEMORY_ONLY_SER))
      if (lengths == Seq(1, records.size)) "" else "the job gave " + lengths + " records"
    } catch { case NonFatal(e) => e.toString }
    finally sc.stop()
  }

  private def takeAndCollect[T](rdd: RDD[T]): Seq[Int] = Seq(rdd.take(1).length, rdd.collect().length)
}
