package com.ctao.test.kryo

import java.util.concurrent.CountDownLatch
import java.util.concurrent.atomic.AtomicLong

import org.apache.spark.{HashPartitioner, SparkConf, SparkContext}
import org.apache.spark.scheduler.{SparkListener, SparkListenerJobEnd, SparkListenerTaskEnd}

/** Shuffles a file of UserInfo rows by ID on all cores. It prints the bytes written, and the seconds of the map stage and of the job. */
object ShuffleTimer {
  def main(args: Array[String]): Unit = {
    val Array(path, tasks, reducers) = args
    val sc = new SparkContext(new SparkConf().setMaster("local[*]").setAppName("shuffle"))
    sc.setLogLevel("ERROR")
    val written, mapsEnded = new AtomicLong
    val ended = new CountDownLatch(1)
    sc.addSparkListener(new SparkListener {
      override def onTaskEnd(e: SparkListenerTaskEnd): Unit = if (e.taskType == "ShuffleMapTask") {
        written.addAndGet(e.taskMetrics.shuffleWriteMetrics.bytesWritten)
        mapsEnded.set(e.taskInfo.finishTime)
      }
      override def onJobEnd(e: SparkListenerJobEnd): Unit = ended.countDown()
    })
    val users = sc.textFile(path, tasks.toInt).map(_.split("\t", -1)).map(cells => UserInfo(cells(0).toLong, cells(1), cells(2), cells(3)))
    val start = System.currentTimeMillis
    users.keyBy(_.id).partitionBy(new HashPartitioner(reducers.toInt)).count()
    val end = System.currentTimeMillis
    ended.await()
    println(s"${written.get} ${(mapsEnded.get - start) / 1e3} ${(end - start) / 1e3}")
    sc.stop()
  }
}
