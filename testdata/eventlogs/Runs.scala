// Made the logs beside it, with pyspark_run.py. Compile it to a jar and submit it from this folder:
//   Runs FOLDER           runs each job, and saves its event log and what Spark's status API said
//   Forms LOG FOLDER      writes a log again with Spark's own writers, in every form
// The saved logs lack the class path, the system's and Hadoop's properties, and local paths.
package com.ctao.test.kryo {
  @SerialVersionUID(1L)
  case class UserInfo(id: Long, name: String, gender: String, thirdParty: String)
}

package org.apache.spark.deploy.history {
  import java.io.{File, FileOutputStream, PrintWriter}
  import java.nio.file.Files
  import java.util.zip.ZipOutputStream

  import com.ctao.test.kryo.UserInfo
  import org.apache.hadoop.conf.Configuration
  import org.apache.hadoop.fs.{FileSystem, Path}
  import org.apache.spark._
  import org.apache.spark.deploy.master.Master
  import org.apache.spark.deploy.worker.Worker
  import org.apache.spark.shuffle.FetchFailedException
  import org.apache.spark.sql.{Encoders, SparkSession}
  import org.apache.spark.sql.functions.{col, max}
  import org.apache.spark.storage.StorageLevel._

  object Runs {
    def parse(line: String) = { val c = line.split("\t", -1); UserInfo(c(0).toLong, c(1), c(2), c(3)) }
    def users(spark: SparkSession, n: Int = 4) = spark.sparkContext.textFile("users.tsv", n).map(parse)
    def is(partition: Int, attempt: Int) = TaskContext.getPartitionId() == partition && TaskContext.get.attemptNumber == attempt

    def save(sc: SparkContext, file: File): Unit = {
      sc.listenerBus.waitUntilEmpty()
      val out = new PrintWriter(file)
      for (s <- sc.statusStore.stageList(null).reverse; q <- sc.statusStore.taskSummary(s.stageId, s.attemptId, Array(0.5, 1.0))) {
        val figures = Seq(s.stageId, s.attemptId, s.numTasks, s.numFailedTasks + s.numKilledTasks, s.inputBytes, s.inputRecords,
          s.shuffleWriteBytes, s.shuffleWriteRecords, s.shuffleReadBytes, s.shuffleReadRecords, s.memoryBytesSpilled, s.diskBytesSpilled)
        out.println("stage " + (figures ++ (q.shuffleWriteMetrics.writeBytes ++ q.shuffleReadMetrics.readBytes).map(_.toLong)).mkString(" "))
      }
      for (r <- sc.statusStore.rddList()) out.println(s"rdd ${r.id} ${r.numPartitions} ${r.numCachedPartitions} ${r.memoryUsed} ${r.diskUsed}")
      out.close()
    }

    def main(args: Array[String]): Unit = {
      def run(name: String, master: String, settings: (String, String)*)(job: SparkSession => Unit): Unit = {
        val folder = new File(args(0), name)
        folder.mkdirs()
        val spark = SparkSession.builder().config(new SparkConf().setMaster(master).setAppName(name).setAll(Seq(
          "spark.eventLog.enabled" -> "true", "spark.eventLog.dir" -> folder.getPath, "spark.eventLog.compress" -> "false",
          "spark.eventLog.rolling.enabled" -> "false", "spark.eventLog.logBlockUpdates.enabled" -> "true",
          "spark.shop.db" -> "jdbc:postgresql://db/shop?pw=hunter2") ++ settings)).getOrCreate()
        job(spark)
        save(spark.sparkContext, new File(args(0), name + ".api"))
        spark.stop()
      }

      run("rdd", "local[1]", "spark.serializer" -> "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.classesToRegister" -> classOf[UserInfo].getName, "spark.kryo.referenceTracking" -> "false") { spark =>
        val cached = users(spark).setName("users").persist(MEMORY_ONLY_SER)
        cached.count()
        cached.keyBy(_.name).partitionBy(new HashPartitioner(3)).count()
      }
      run("quiet", "local[2]", "spark.eventLog.logBlockUpdates.enabled" -> "false") { spark =>
        val cached = users(spark).cache()
        cached.take(1)
        cached.count()
        val reduced = cached.keyBy(_.name).reduceByKey((a, _) => a, 2).persist(DISK_ONLY)
        reduced.count()
        reduced.count()
        users(spark).filter(_.id > 100).cache().count()
      }
      run("retries", "local[2,3]", "spark.shuffle.spill.numElementsForceSpillThreshold" -> "100", "spark.shuffle.sort.bypassMergeThreshold" -> "1") { spark =>
        val pairs = users(spark).map(u => if (is(1, 0) && u.id % 100 == 99) sys.error("flaky") else u).keyBy(_.name).partitionBy(new HashPartitioner(3))
        pairs.mapPartitions { records =>
          if (is(2, 0) && TaskContext.get.stageAttemptNumber == 0) {
            Thread.sleep(1000)
            throw new FetchFailedException(SparkEnv.get.blockManager.blockManagerId, 0, 0L, 0, 2, "gone")
          }
          records
        }.count()
        pairs.count()
        scala.util.Try(pairs.map(p => if (TaskContext.getPartitionId() == 2) { Thread.sleep(300); sys.error("always") } else p).repartition(2).count())
      }
      run("dataset", "local[1]", "spark.sql.shuffle.partitions" -> "5") { spark =>
        val cached = spark.read.option("sep", "\t").schema(Encoders.product[UserInfo].schema).csv("users.tsv").cache()
        cached.count()
        cached.repartition(3, col("name")).write.format("noop").mode("overwrite").save()
        spark.conf.set("spark.sql.shuffle.partitions", "7")
        spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
        spark.conf.set("spark.shop.session", "hunter2")
        spark.sparkContext.setJobDescription("SELECT * WHERE pw = 'hunter2'")
        cached.join(spark.range(300), "id").groupBy("gender").agg(max("name")).collect()
        cached.filter("id > 100 and name != 'hunter2'").repartition(2).persist(MEMORY_ONLY).count()
      }

      // Spark speculates only on another host, so each worker has a loopback address of its own.
      val (master, _, _) = Master.startRpcEnvAndEndpoint("127.0.0.1", 0, 0, new SparkConf().set("spark.master.rest.enabled", "false"))
      val url = master.address.toSparkURL
      for (n <- 2 to 3) Worker.startRpcEnvAndEndpoint(s"127.0.0.$n", 0, 0, 1, 1024, Array(url), Files.createTempDirectory("worker").toString, Some(n))
      run("cluster", url, "spark.executor.memory" -> "600m", "spark.speculation" -> "true", "spark.speculation.quantile" -> "0.5",
        "spark.speculation.efficiency.enabled" -> "false", "spark.locality.wait" -> "0") { spark =>
        TestUtils.waitUntilExecutorsUp(spark.sparkContext, 2, 120000)
        val cached = users(spark, 6).persist(MEMORY_AND_DISK_SER_2)
        cached.count()
        users(spark, 6).mapPartitions { records => if (is(5, 0)) Thread.sleep(60000); records }.keyBy(_.name).groupByKey(3).count()
      }
      System.exit(0)
    }
  }

  object Forms {
    def main(args: Array[String]): Unit = {
      val (events, folder, hadoop) = (scala.io.Source.fromFile(args(0), "UTF-8").getLines().toList, new File(args(1)), new Configuration)
      val fs = FileSystem.getLocal(hadoop)
      def write(name: String, codec: String, rolls: Boolean)(atJobEnd: EventLogFileWriter => Unit): Path = {
        val conf = new SparkConf().set("spark.eventLog.compress", "true").set("spark.eventLog.compression.codec", codec)
        val writer = EventLogFileWriter(name, None, folder.toURI, conf.set("spark.eventLog.rolling.enabled", rolls.toString), hadoop)
        writer.start()
        for (event <- events) {
          writer.writeEvent(event, flushLogger = event.contains("SparkListenerJob"))
          if (event.contains("SparkListenerJobEnd")) atJobEnd(writer)
        }
        writer.stop()
        new Path(writer.logPath)
      }
      def roll(writer: EventLogFileWriter) = writer.asInstanceOf[RollingEventLogFilesWriter].rollEventLogFile()

      for (codec <- Seq("lz4", "lzf", "snappy", "zstd")) write("app", codec, rolls = false) { _ =>
        val copy = new File(folder, s"running.$codec.inprogress")
        if (!copy.exists) Files.copy(new File(folder, s"app.$codec.inprogress").toPath, copy.toPath)
      }
      val zip = new ZipOutputStream(new FileOutputStream(new File(folder, "download.zip")))
      EventLogFileReader(fs, write("app", "zstd", rolls = true)(roll)).get.zipEventLogFiles(zip)
      zip.close()
      val parts = EventLogFileReader(fs, write("compacted", "zstd", rolls = true)(roll)).get.listEventLogFiles
      println(new EventLogFileCompactor(new SparkConf, hadoop, fs, 2, 0.0).compact(parts))
    }
  }
}
