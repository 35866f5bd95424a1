package kryoscope

import java.io.{ByteArrayInputStream, ByteArrayOutputStream, InvalidClassException}
import java.lang.reflect.{InvocationHandler, Method, Proxy}

import scala.collection.JavaConverters._
import scala.collection.mutable
import scala.collection.mutable.ArrayBuffer
import scala.util.Try
import scala.util.control.NonFatal

import com.esotericsoftware.kryo.{ClassResolver, Kryo}
import com.esotericsoftware.kryo.io.Output
import org.apache.spark.SparkConf
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer, Serializer}
import org.apache.spark.util.SizeEstimator

/** Writes records with each of Spark's serializers, and sizes them as objects. */
object Serializers extends Answerer {

  /** `emitted` has the bytes that had left the serializer after each record that it took. */
  case class Block(bytes: Array[Byte], flushes: Seq[Int], emitted: Seq[Int], error: String)

  case class Heap(compressedOops: Boolean, records: Seq[Long], arrays: Seq[Long])

  def answer(q: Question): Any = {
    // First, because a NotSerializableException prints its object, which names an Enumeration's values.
    val heaps = List(true, false).map(heap(q, _))
    val (first, complete) = classesAskedFor(q, Nil)
    // A registered collection loses chill's serializer, and its fields bring in more classes.
    val safe = first.filterNot(losingEntries)
    val later = if (complete) classesAskedFor(q, safe)._1.diff(first) else Nil
    val asked = first ++ later
    val register = q.params.get("Register").asScala.map(_.asText).toList ++ pick(asked, q.params.get("Picks").asScala.map(_.asInt))
    def registering = q.conf("Conf").set("spark.kryo.classesToRegister", register.mkString(","))
    Map(
      "asked" -> (if (complete) safe ++ later else null),
      "register" -> register,
      "blocks" -> Map(
        "java" -> block(new JavaSerializer(q.conf("Conf")), q),
        "kryo" -> block(new KryoSerializer(q.conf("Conf")), q),
        "kryo-registered" -> block(new KryoSerializer(registering), q)),
      "heaps" -> heaps)
  }

  /** Orders the classes by their picks, and leaves out those whose pick is negative. */
  private def pick(classes: Seq[String], picks: Iterable[Int]) = classes.zip(picks).filter(_._2 >= 0).sortBy(_._2).map(_._1)

  private def block(serializer: Serializer, q: Question): Block = {
    val flushes, emitted = ArrayBuffer[Int]()
    val out = new ByteArrayOutputStream { override def flush(): Unit = flushes += size }
    val records = q.records()
    val error = try {
      val stream = serializer.newInstance().serializeStream(out)
      records.foreach { record =>
        stream.writeObject(record)
        emitted += out.size
      }
      stream.close()
      if (serializer.isInstanceOf[JavaSerializer]) missingConstructor(serializer, out.toByteArray) else ""
    } catch {
      // Without reference tracking, Kryo follows a cycle until the stack ends.
      case e @ (NonFatal(_) | _: StackOverflowError) => e.toString
    }
    Block(if (error.isEmpty) out.toByteArray else Array(), flushes.distinct.toList, emitted.toList, error)
  }

  /** Java serialization writes a class whose parent it cannot construct, and throws only when a task reads the block. */
  private def missingConstructor(serializer: Serializer, block: Array[Byte]): String =
    Try(serializer.newInstance().deserializeStream(new ByteArrayInputStream(block)).asIterator.size)
      .failed.toOption.collect { case e: InvalidClassException => e.toString }.getOrElse("")

  private def kryoWith(registered: Seq[String]) =
    new KryoSerializer(new SparkConf(false).set("spark.kryo.classesToRegister", registered.mkString(",")))

  /** The collections that come back empty once they are registered, since their entries are transient. */
  private lazy val losingEntries: Set[String] = List[Iterable[Any]](mutable.LinkedHashMap(1 -> 1), mutable.LinkedHashSet(1)).filter { one =>
    val serializer = kryoWith(List(one.getClass.getName)).newInstance()
    serializer.deserialize[Iterable[Any]](serializer.serialize(one)).iterator.isEmpty
  }.map(_.getClass.getName).toSet

  /** The classes on which spark.kryo.registrationRequired would fail, in order, and whether Kryo came to the end. */
  private def classesAskedFor(q: Question, registered: Seq[String]): (Seq[String], Boolean) = {
    val kryo = kryoWith(registered).newKryo()
    val (resolver, asked) = (kryo.getClassResolver, ArrayBuffer[String]())
    val listener = new InvocationHandler {
      def invoke(proxy: AnyRef, method: Method, args: Array[AnyRef]): AnyRef = {
        if (method.getName == "registerImplicit") asked += args(0).asInstanceOf[Class[_]].getName
        method.invoke(resolver, args: _*)
      }
    }
    val field = classOf[Kryo].getDeclaredField("classResolver")
    field.setAccessible(true)
    field.set(kryo, Proxy.newProxyInstance(getClass.getClassLoader, Array(classOf[ClassResolver]), listener))
    val records = q.records()
    val complete = Try(records.foreach(kryo.writeClassAndObject(new Output(256, -1), _))).isSuccess
    (asked.distinct.toList, complete)
  }

  private def heap(q: Question, compressedOops: Boolean): Heap = {
    // Spark's own tests switch the pointer size in this way, within one JVM.
    System.setProperty("spark.test.useCompressedOops", compressedOops.toString)
    val initialize = SizeEstimator.getClass.getDeclaredMethods.find(_.getName.endsWith("initialize")).get
    initialize.setAccessible(true)
    initialize.invoke(SizeEstimator)

    val records = q.records()
    forgetYears()
    val arrays = q.params.get("Slots").asScala.map { slots =>
      val filled = Builder.array(q.shape.erased, records)
      val array = java.lang.reflect.Array.newInstance(q.shape.erased, slots.asInt)
      System.arraycopy(filled, 0, array, 0, records.size)
      SizeEstimator.estimate(array)
    }
    Heap(compressedOops, records.map(r => SizeEstimator.estimate(r.asInstanceOf[AnyRef])), arrays.toList)
  }

  /** Joda's dates all reach one cache of the years that the JVM has met, in this case or in any before it. */
  private def forgetYears(): Unit = {
    val cache = Class.forName("org.joda.time.chrono.BasicChronology").getDeclaredField("iYearInfoCache")
    cache.setAccessible(true)
    java.util.Arrays.fill(cache.get(org.joda.time.chrono.GregorianChronology.getInstanceUTC).asInstanceOf[Array[AnyRef]], null)
  }
}
