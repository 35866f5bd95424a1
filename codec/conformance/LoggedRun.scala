// Under Spark's package, to wait for its listeners and to ask its block managers.
package org.apache.spark.logged

import java.io.File
import java.net.URI

import scala.collection.mutable

import com.fasterxml.jackson.databind.ObjectMapper
import com.fasterxml.jackson.module.scala.DefaultScalaModule
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.scheduler.{EventLoggingListener, SparkListenerEnvironmentUpdate}
import org.apache.spark.storage.{RDDBlockId, StorageLevel}
import org.apache.spark.storage.StorageLevel._

/** Writes the event log that the job would have left without block updates. */
class DefaultEventLog(conf: SparkConf) extends EventLoggingListener(
  "without-blocks", None, new URI(conf.get("spark.eventLog.dir")), conf.clone.set("spark.eventLog.logBlockUpdates.enabled", "false")) {
  start()
  LoggedRun.defaultEventLog = this

  override def onEnvironmentUpdate(event: SparkListenerEnvironmentUpdate): Unit = super.onEnvironmentUpdate(SparkListenerEnvironmentUpdate(
    event.environmentDetails.map { case (part, settings) => part -> settings.filterNot(_._1.contains("logBlockUpdates")) }))
}

/** Two executors drop, spill, evict, replicate, shuffle and lose blocks. It writes what Spark's API says of that. */
object LoggedRun {
  case class Copy(index: Int, executor: String, memory: Long, disk: Long)
  /** The first four figures are getRDDStorageInfo's. Told is the driver's copies, and held the executors' own. */
  case class Cached(id: Int, story: String, partitions: Int, cached: Int, memory: Long, disk: Long, unpersisted: Boolean,
    told: Seq[Copy], held: Seq[Copy])
  case class Stage(id: Int, tasks: Int, writeBytes: Long, writeRecords: Long, readBytes: Long, readRecords: Long,
    memorySpill: Long, diskSpill: Long)

  var defaultEventLog: EventLoggingListener = _
  private val rdds = mutable.Buffer[Cached]()
  private lazy val sc = new SparkContext(new SparkConf().setMaster("local-cluster[2,1,512]").setAppName("LoggedRun"))

  def main(args: Array[String]): Unit = try {
    awaitExecutors(2)
    fallShort()
    shuffle()
    loseAnExecutor()
    val stages = sc.statusStore.stageList(null).filter(_.numCompleteTasks > 0).map { s =>
      Stage(s.stageId, s.numCompleteTasks, s.shuffleWriteBytes, s.shuffleWriteRecords, s.shuffleReadBytes, s.shuffleReadRecords,
        s.memoryBytesSpilled, s.diskBytesSpilled)
    }
    val storage = sc.getExecutorMemoryStatus.values.map(_._1).min
    sc.stop()
    defaultEventLog.stop()
    new ObjectMapper().registerModule(DefaultScalaModule)
      .writeValue(new File(args(0)), Map("rdds" -> rdds, "stages" -> stages.sortBy(_.id), "storage" -> storage))
    sys.exit(0)
  } catch {
    case e: Exception =>
      e.printStackTrace()
      sys.exit(1)
  }

  private def fallShort(): Unit = {
    alone("dropped, under a child", blocks(24, 2000, MEMORY_ONLY))(_.map(_.length).reduce(_ + _))
    alone("dropped, under a coalesce", blocks(20, 2500, MEMORY_ONLY))(_.coalesce(2).map(_.length).count())
    alone("spilled", blocks(20, 2500, MEMORY_AND_DISK_SER))(_.count())
    alone("on disk only", blocks(4, 300, DISK_ONLY))(_.count())
    alone("replicated", blocks(4, 500, MEMORY_ONLY_2))(_.count())
    alone("replicated and spilled", blocks(10, 2500, MEMORY_AND_DISK_SER_2))(_.count())
    alone("only its first partition read", blocks(6, 100, MEMORY_ONLY))(_.take(1))
    alone("fits, under a union", blocks(4, 100, MEMORY_ONLY))(_.union(blocks(3, 1, NONE)).map(_.length).count())
    alone("fits, at its second level", blocks(4, 100, DISK_ONLY)) { rdd =>
      rdd.count()
      rdd.unpersist(blocking = true).persist(MEMORY_ONLY).count()
    }
    for ((story, level) <- Seq("evicted" -> MEMORY_ONLY, "evicted to disk and read back" -> MEMORY_AND_DISK_SER)) {
      alone(story, blocks(12, 2000, level)) { first =>
        first.count()
        alone("evicts another", blocks(12, 2000, MEMORY_ONLY))(_.count())
        if (level.useDisk) first.count()
      }
    }
  }

  private def shuffle(): Unit = {
    val pairs = sc.parallelize(0 until 40000, 4).map(i => (if (i % 2 == 0) 0 else i, "value " + i))
    pairs.groupByKey(3).count()
    pairs.reduceByKey((a, _) => a, 5).count()
  }

  private def loseAnExecutor(): Unit = {
    val lost = blocks(8, 300, MEMORY_ONLY)
    val copied = blocks(4, 300, MEMORY_ONLY_2)
    val recomputed = blocks(8, 300, MEMORY_ONLY)
    Seq(lost, copied, recomputed).foreach(_.count())
    sc.killExecutor(copies(lost, askExecutors = false).head.executor)
    awaitExecutors(1)
    recomputed.count()
    val late = blocks(3, 300, MEMORY_ONLY)
    late.count()
    for ((story, rdd) <- Seq("lost" -> lost, "a copy lost" -> copied, "lost and computed again" -> recomputed, "fits" -> late)) {
      record(story, rdd, unpersisted = false)
    }
  }

  private def blocks(partitions: Int, kilobytes: Int, level: StorageLevel): RDD[Array[Byte]] = {
    val rdd = sc.parallelize(0 until partitions, partitions).flatMap(p => Iterator.fill(kilobytes / 10 + p)(new Array[Byte](10000)))
    if (level == NONE) rdd else rdd.persist(level)
  }

  private def alone(story: String, rdd: RDD[Array[Byte]])(use: RDD[Array[Byte]] => Any): Unit = {
    use(rdd)
    record(story, rdd, unpersisted = true)
    rdd.unpersist(blocking = true)
  }

  private def record(story: String, rdd: RDD[_], unpersisted: Boolean): Unit = {
    sc.listenerBus.waitUntilEmpty()
    val info = sc.getRDDStorageInfo.find(_.id == rdd.id)
    rdds += Cached(rdd.id, story, rdd.getNumPartitions, info.fold(0)(_.numCachedPartitions), info.fold(0L)(_.memSize),
      info.fold(0L)(_.diskSize), unpersisted, copies(rdd, askExecutors = false), copies(rdd, askExecutors = true))
  }

  private def copies(rdd: RDD[_], askExecutors: Boolean): Seq[Copy] = for {
    index <- 0 until rdd.getNumPartitions
    (manager, status) <- sc.env.blockManager.master.getBlockStatus(RDDBlockId(rdd.id, index), askExecutors).toSeq
    if status.isCached
  } yield Copy(index, manager.executorId, status.memSize, status.diskSize)

  private def awaitExecutors(count: Int): Unit = {
    val deadline = System.nanoTime + 300e9.toLong
    while (sc.getExecutorMemoryStatus.size != count + 1) {
      require(System.nanoTime < deadline, s"there are not $count executors")
      Thread.sleep(50)
    }
  }
}
