"""Runs jobs in PySpark as CacheRun.scala does for a DataFrame: python pyspark_jobs.py JOBS ANSWERS."""
import json
import sys
import tempfile
from typing import Any

from pyspark import SparkConf, SparkContext, StorageLevel
from pyspark.sql import SparkSession


def describe(jvm: Any, rdd: int, index: int) -> dict[str, Any]:
    manager = jvm.org.apache.spark.SparkEnv.get().blockManager()
    block = jvm.org.apache.spark.storage.RDDBlockId(rdd, index)
    on_disk = manager.diskStore().getSize(block) if manager.diskStore().contains(block) else 0
    if manager.memoryStore().contains(block):
        return {"index": index, "where": "memory", "bytes": manager.memoryStore().getSize(block), "disk_copy_bytes": on_disk}
    return {"index": index, "where": "disk" if on_disk else "dropped", "bytes": on_disk}


def run(job: dict[str, Any]) -> list[dict[str, Any]]:
    spark = SparkSession(SparkContext("local[1]", "cache", conf=SparkConf().setAll(list(job["Conf"].items()))))
    try:
        spark.sparkContext.setLogLevel("ERROR")
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".csv") as file:
            file.write(job["Text"])
            file.flush()
            df = spark.read.schema(job["DDL"]).csv(file.name)
            df = df.persist(getattr(StorageLevel, job["Level"])) if job["Level"] else df.cache()
            df.count()
            cached = spark._jsparkSession.sharedState().cacheManager().lookupCachedData(df._jdf).get()
            rdd = cached.cachedRepresentation().cacheBuilder().cachedColumnBuffers()
            blocks = [describe(spark._jvm, rdd.id(), i) for i in range(rdd.getNumPartitions())]
            df.take(3)
            df.collect()
            return blocks
    finally:
        spark.stop()


with open(sys.argv[1], encoding="utf-8") as jobs, open(sys.argv[2], "w", encoding="utf-8") as answers:
    json.dump([run(job) for job in json.load(jobs)], answers)
