# Made pyspark-*.zstd. Submit it from this folder on local[1], with the event log and its block updates on.
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
users = spark.read.option("sep", "\t").schema("id long, name string, gender string, thirdParty string").csv("users.tsv")
users.cache().count()
users.repartition(3, "name").write.format("noop").mode("overwrite").save()
cells = spark.sparkContext.textFile("users.tsv", 2).map(lambda line: line.split("\t")).cache()
cells.keyBy(lambda c: c[1]).groupByKey(2).count()
spark.stop()
