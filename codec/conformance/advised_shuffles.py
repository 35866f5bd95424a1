"""Runs advised code in PySpark, and counts each reducer's records: python advised_shuffles.py JOBS ANSWERS."""
import json
import sys
import tempfile
from typing import Any

from pyspark.sql import SparkSession, functions


def run(job: dict[str, Any]) -> dict[str, Any]:
    spark = SparkSession.builder.master("local[1]").config(map=job["Conf"]).config("spark.sql.adaptive.enabled", "false").getOrCreate()
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".csv") as file:
        file.write(job["Text"])
        file.flush()
        df = spark.read.schema(job["DDL"]).csv(file.name)
        names = {"df": df, "other": df.select(job["Key"]).distinct()}
        exec(job["Code"], names)
        places = [row[0] for row in names["shuffled"].select(functions.spark_partition_id()).collect()]
        joined = names["shuffled"].join(names["copies"], job["Key"] + ["salt"]).count() if "copies" in names else 0
    return {"joined": joined, "reducers": [{"records": places.count(i)} for i in range(job["Reducers"])]}


with open(sys.argv[1], encoding="utf-8") as jobs, open(sys.argv[2], "w", encoding="utf-8") as answers:
    json.dump([run(job) for job in json.load(jobs)], answers)
