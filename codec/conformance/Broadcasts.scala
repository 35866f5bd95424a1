// It is compiled as the end of Shuffles.scala, whose package, imports and records it takes.

import org.apache.spark.SparkEnv
import org.apache.spark.sql.Row
import org.apache.spark.sql.execution.columnar.InMemoryRelation
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec
import org.apache.spark.sql.types.StructType
import org.apache.spark.storage.{BroadcastBlockId, RDDBlockId, StorageLevel}
import org.apache.spark.util.SizeEstimator

/** Broadcasts a text file's records or, given a level, caches them after a shuffle. */
object Broadcasts extends Answerer {
  @volatile private var scheduler: AnyRef = _
  @volatile private var taskSet: AnyRef = _

  def answer(q: Question): Any = Shuffles.withRecords(q) { (parsed, key) =>
    scheduler = parsed.context.taskScheduler
    val records = parsed.mapPartitions { all => Broadcasts.noteTaskSet(); all }(if (q.params.path("Erased").asBoolean) ClassTag.Any else q.classTag)
    val (sql, level) = (q.params.get("SQL").asBoolean, q.params.path("Level").asText)
    if (level.nonEmpty) Map("blocks" -> cached(q, records, key, sql, StorageLevel.fromString(level)))
    else Map("sizes" -> (if (sql) joined(Shuffles.dataset(q, records), key) else collected(records)))
  }

  private def inside[T](holder: AnyRef, name: String): T = {
    val field = holder.getClass.getDeclaredFields.find(_.getName.endsWith(name)).get
    field.setAccessible(true)
    field.get(holder).asInstanceOf[T]
  }

  private def noteTaskSet(): Unit =
    taskSet = inside[java.util.Map[Long, AnyRef]](scheduler, "taskIdToTaskSetManager").get(TaskContext.get.taskAttemptId)

  /** What the last stage has counted against spark.driver.maxResultSize. */
  private def counted(): Long = inside[Long](taskSet, "totalResultSize")

  /** In local mode no executor reads a broadcast back, so this does. */
  private def onExecutor(value: AnyRef): Long = {
    val serializer = SparkEnv.get.serializer.newInstance()
    SizeEstimator.estimate(serializer.deserialize[AnyRef](serializer.serialize[AnyRef](value)))
  }

  private def collected(records: RDD[Any]): Map[String, Long] = {
    val array: AnyRef = records.asInstanceOf[RDD[_]].collect()
    val sent = records.context.broadcast(array)
    val pieces = Iterator.from(0).map(i => SparkEnv.get.blockManager.getStatus(BroadcastBlockId(sent.id, "piece" + i))).takeWhile(_.nonEmpty)
    val blocks = pieces.map(status => status.get.memSize max status.get.diskSize).sum
    sent.destroy()
    Map("task_results" -> counted(), "blocks" -> blocks, "heap" -> onExecutor(array))
  }

  private def joined(data: Dataset[Any], key: List[List[String]]): Map[String, Long] = {
    val (spark, columns) = (data.sparkSession, Shuffles.columns(key))
    val keys = data.select(columns: _*).schema.zipWithIndex.map { case (field, i) => field.copy(name = "other key " + i) }
    val other = spark.createDataFrame(spark.sparkContext.emptyRDD[Row], StructType(keys))
    val condition = keys.zip(columns).map { case (theirs, ours) => other(theirs.name) === ours }.reduceOption(_ && _)
    val join = condition.fold(other.crossJoin(data.hint("broadcast")))(other.join(data.hint("broadcast"), _))
    val exchange = join.queryExecution.executedPlan.collectFirst { case e: BroadcastExchangeExec => e }.get
    val sent = exchange.executeBroadcast[AnyRef]()
    try Map("task_results" -> counted(), "data_size" -> exchange.metrics("dataSize").value, "heap" -> onExecutor(sent.value))
    finally sent.destroy()
  }

  private def cached(q: Question, records: RDD[Any], key: List[List[String]], sql: Boolean, level: StorageLevel): Seq[Map[String, Any]] = {
    val rdd: RDD[_] = if (!sql) Shuffles.pairs(q, records, key).persist(level) else {
      Shuffles.rows(q, records, key).persist(level).alias("again").queryExecution.withCachedData
        .collectFirst { case r: InMemoryRelation => r.cacheBuilder.cachedColumnBuffers }.get
    }
    try {
      rdd.count()
      rdd.partitions.toList.map(p => SparkEnv.get.blockManager.getStatus(RDDBlockId(rdd.id, p.index)).filter(_.memSize > 0))
        .map(status => Map("where" -> status.fold("dropped")(_ => "memory"), "bytes" -> status.fold(0L)(_.memSize)))
    } finally rdd.unpersist(true)
  }
}
