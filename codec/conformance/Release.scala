package org.apache.spark.kryoscope

import scala.collection.JavaConverters._

import org.apache.spark.SparkConf
import org.apache.spark.internal.config.ConfigEntry
import org.apache.spark.serializer.KryoSerializer

/** Prints what a release registers with Kryo, in ID order, and then each of its settings with the default. */
object Release {
  def main(args: Array[String]): Unit = {
    val kryo = new KryoSerializer(new SparkConf(false).set("spark.kryo.classesToRegister", getClass.getName)).newKryo()
    Iterator.from(0).map(kryo.getRegistration).takeWhile(_ != null).foreach { r =>
      println("class " + (if (r.getType == getClass) "" else r.getType.getName))
    }
    val holders = List("internal.config.package", "internal.config.Kryo", "internal.config.Tests", "internal.config.UI",
      "internal.config.Network", "internal.config.Python", "internal.config.History", "internal.config.Deploy",
      "sql.internal.SQLConf", "sql.internal.StaticSQLConf", "sql.hive.HiveUtils", "deploy.k8s.Config")
    holders.foreach(name => Class.forName("org.apache.spark." + name + "$"))
    val known = ConfigEntry.getClass.getDeclaredFields.find(_.getName.endsWith("knownConfigs")).get
    known.setAccessible(true)
    known.get(ConfigEntry).asInstanceOf[java.util.Map[String, ConfigEntry[_]]].asScala.toList.sortBy(_._1).foreach {
      case (key, entry) => println("key " + key + " " + entry.defaultValueString.replace('\n', ' '))
    }
  }
}
