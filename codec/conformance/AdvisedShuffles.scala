// In Spark's package, to read a task's metrics while it runs.
package org.apache.spark.kryoscope

import org.apache.spark.{SparkConf, TaskContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.SparkSession

/** Runs jobs that hold advised code: AdvisedShuffles FILE "CLASS KEY=VALUE ..." ... Each gives its shuffled RDD and the size of a join. */
object AdvisedShuffles {
  def main(args: Array[String]): Unit = for (job <- args.tail.map(_.split(' '))) {
    val conf = new SparkConf().setAll(job.tail.map(_.split('=')).map(setting => setting(0) -> setting(1)).toList)
    val spark = SparkSession.builder().master("local[1]").config(conf).config("spark.sql.adaptive.enabled", "false").getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    val (shuffled, joined) = Class.forName(job.head).getMethod("run", classOf[SparkSession], classOf[String])
      .invoke(null, spark, args.head).asInstanceOf[(RDD[Any], Long)]
    val reducers = shuffled.mapPartitions { records =>
      records.size
      val metrics = TaskContext.get.taskMetrics
      metrics.mergeShuffleReadMetrics()
      Iterator(s"""{"records": ${metrics.shuffleReadMetrics.recordsRead}, "bytes": ${metrics.shuffleReadMetrics.totalBytesRead}}""")
    }.collect()
    println(s"""{"joined": $joined, "reducers": [${reducers.mkString(", ")}]}""")
    spark.stop()
  }
}
