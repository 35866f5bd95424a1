package kryoscope

import java.io.ByteArrayOutputStream

import org.apache.spark.io.LZ4CompressionCodec

/** Compresses the given bytes as Spark does. */
object LZ4 extends Answerer {
  def answer(q: Question): Any = {
    val out = new ByteArrayOutputStream
    val stream = new LZ4CompressionCodec(q.conf("Conf")).compressedOutputStream(out)
    stream.write(q.params.get("Bytes").binaryValue)
    stream.close()
    out.toByteArray
  }
}
