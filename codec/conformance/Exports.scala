package kryoscope

import java.io.{ByteArrayOutputStream, PrintStream}
import java.net.URLClassLoader
import java.nio.file.{Files, Path, Paths}
import javax.tools.ToolProvider

import org.apache.spark.serializer.KryoSerializer

/** Compiles and runs what Kryoscope exports. Its classes have fixed names, so each gets a loader. */
object Exports extends Answerer {

  /** `printed` is the program's output, or the block under the registrator in Base64. */
  case class Result(printed: String, error: String)

  /** The seconds for which a program times the serializers. */
  private val NoWarmUp = "0"

  def answer(q: Question): Any = {
    val folder = Files.createTempDirectory(Paths.get("").toAbsolutePath, "export")
    val file = Files.writeString(folder.resolve(q.params.get("FileName").asText), q.params.get("Source").asText)
    val printed = new ByteArrayOutputStream
    val (out, loader) = (System.out, Thread.currentThread.getContextClassLoader)
    try {
      System.setOut(new PrintStream(printed, true))
      Console.withOut(System.out) {
        if (file.getFileName.toString.startsWith("KryoscopeCheck")) runProgram(file) else register(q, compile(file))
      }
      Result(printed.toString, "")
    } catch {
      case e: Throwable => Result(printed.toString, Iterator.iterate(e)(_.getCause).takeWhile(_ != null).mkString("\n"))
    } finally {
      System.setOut(out)
      Thread.currentThread.setContextClassLoader(loader)
    }
  }

  private def compile(file: Path): ClassLoader = {
    val arguments = Array("-nowarn", "-d", file.getParent.toString, file.toString)
    val compiled =
      if (file.toString.endsWith(".scala")) new scala.tools.nsc.MainClass().process("-usejavacp" +: arguments)
      else ToolProvider.getSystemJavaCompiler.run(null, System.out, System.out, "-proc:none" +: arguments: _*) == 0
    require(compiled, "it does not compile")
    new URLClassLoader(Array(file.getParent.toUri.toURL), getClass.getClassLoader)
  }

  private def register(q: Question, loader: ClassLoader): Unit = {
    val conf = q.conf("Conf").set("spark.kryo.registrator", "KryoscopeRegistrator")
    val block = new ByteArrayOutputStream
    new KryoSerializer(conf).setDefaultClassLoader(loader).newInstance().serializeStream(block).writeAll(q.records().iterator).close()
    print(java.util.Base64.getEncoder.encodeToString(block.toByteArray))
  }

  private def runProgram(file: Path): Unit =
    if (file.toString.endsWith(".java")) {
      // This is what `java KryoscopeCheck.java` calls.
      val launcher = Class.forName("com.sun.tools.javac.launcher.Main")
      launcher.getMethod("run", classOf[Array[String]], classOf[Array[String]])
        .invoke(launcher.getConstructor(classOf[PrintStream]).newInstance(System.out), Array[String](), Array(file.toString, NoWarmUp))
    } else {
      val loader = compile(file)
      Thread.currentThread.setContextClassLoader(loader)
      loader.loadClass("KryoscopeCheck").getMethod("main", classOf[Array[String]]).invoke(null, Array(NoWarmUp))
    }
}
