package kryoscope

import java.io.{ByteArrayInputStream, ByteArrayOutputStream, OutputStream}
import java.lang.management.ManagementFactory

import scala.collection.JavaConverters._
import scala.collection.mutable.ArrayBuffer

import org.apache.spark.SparkConf
import org.apache.spark.io.{CompressionCodec, LZ4CompressionCodec, SnappyCompressionCodec, ZStdCompressionCodec}
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer}

/** Times several serializers and compressors on one block, in turns, by the thread's CPU time. */
object Rivals extends Answerer {
  private val BatchNanos = 1500000L
  private val clock = ManagementFactory.getThreadMXBean

  /** A way to write a block and to read it. */
  private case class Rival(name: String, bytes: Int, write: () => Unit, read: () => Unit)

  /** Answers with the nanoseconds of a block, or with nothing where Spark throws on these records. */
  def answer(q: Question): Any = try {
    val records = q.records().toArray
    System.gc() // Building them leaves the records far apart, which would time the processor's caches.
    val rivals = q.params.get("Serializers").asScala.toList.flatMap { s =>
      val conf = new SparkConf(false).setAll(s.get("Conf").fields.asScala.map(e => e.getKey -> e.getValue.asText).toList)
      rivalsOf(s.get("Name").asText, s.get("Kryo").asBoolean, conf, s.path("Methods").asScala.map(_.asText).toList, records)
    }
    val rounds = List.fill(q.params.get("Rounds").asInt)(rivals.map(r => (nanos(r.write), nanos(r.read)))).transpose
    rivals.zip(rounds).map { case (r, times) =>
      r.name -> Map("bytes" -> r.bytes, "encode" -> times.map(_._1), "decode" -> times.map(_._2))
    }.toMap
  } catch {
    case _: Exception | _: StackOverflowError => Map.empty // A cycle overflows without reference tracking.
  }

  private def rivalsOf(name: String, kryo: Boolean, conf: SparkConf, methods: List[String], records: Array[Any]): List[Rival] = {
    val serializer = (if (kryo) new KryoSerializer(conf) else new JavaSerializer(conf)).newInstance()
    def write(to: OutputStream): Unit = serializer.serializeStream(to).writeAll(records.iterator).close()
    val tape = new Tape
    write(tape)
    val (block, out) = (tape.toByteArray, new ByteArrayOutputStream)
    def read(): Unit = require(serializer.deserializeStream(new ByteArrayInputStream(block)).asIterator.size == records.length)
    Rival(name, block.length, () => { out.reset(); write(out) }, () => read()) :: methods.map { method =>
      val codec: CompressionCodec = method match {
        case "lz4"    => new LZ4CompressionCodec(conf)
        case "snappy" => new SnappyCompressionCodec(conf)
        case "zstd"   => new ZStdCompressionCodec(conf)
      }
      def compress(): Unit = { out.reset(); tape.play(codec.compressedOutputStream(out)) }
      compress()
      val (packed, buffer) = (out.toByteArray, new Array[Byte](4096))
      def expand(): Unit = {
        val in = codec.compressedInputStream(new ByteArrayInputStream(packed))
        while (in.read(buffer) >= 0) {}
        in.close()
      }
      Rival(name + "/" + method, packed.length, () => compress(), () => expand())
    }
  }

  /** Keeps a serializer's writes and flushes, so that a compressor can be timed on them alone. */
  private class Tape extends ByteArrayOutputStream {
    private val Flush = -1
    private val steps = ArrayBuffer[Int]()
    override def write(b: Int): Unit = write(Array(b.toByte), 0, 1)
    override def write(b: Array[Byte], from: Int, length: Int): Unit = { steps += length; super.write(b, from, length) }
    override def flush(): Unit = steps += Flush

    def play(to: OutputStream): Unit = {
      var at = 0
      for (step <- steps) if (step == Flush) to.flush() else { to.write(buf, at, step); at += step }
      to.close()
    }
  }

  private def nanos(pass: () => Unit): Long = {
    val start = clock.getCurrentThreadCpuTime
    var passes = 0
    while (clock.getCurrentThreadCpuTime - start < BatchNanos) {
      pass()
      passes += 1
    }
    (clock.getCurrentThreadCpuTime - start) / passes
  }
}
