package kryoscope

import java.nio.file.{Files, Paths, StandardCopyOption}

import scala.collection.JavaConverters._
import scala.reflect.ClassTag
import scala.reflect.api.{Mirror, TypeCreator, Universe}
import scala.reflect.runtime.universe.{Type, TypeTag}

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import com.fasterxml.jackson.module.scala.DefaultScalaModule
import org.apache.spark.SparkConf
import org.apache.spark.sql.{Encoder, Encoders}
import org.apache.spark.sql.catalyst.ScalaReflection
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder

/** A spark.Question of the Go side. */
final class Question(json: JsonNode) {
  val isJava: Boolean = json.get("Java").asBoolean
  val params: JsonNode = json.get("Params")

  /** The root's type, for a Scala schema. */
  lazy val scalaType: Type = ScalaShape.typeHeldBy(json.get("Holder").asText)
  lazy val shape: Shape = if (isJava) Shape.ofJava(json.get("Root").asText) else ScalaShape(scalaType)

  /** What an RDD of these records carries. It is a primitive's for a primitive root. */
  def classTag: ClassTag[Any] = ClassTag(shape.erased)

  /** What a Dataset of these records is made with. */
  def encoder: Encoder[Any] = {
    val creator = new TypeCreator { def apply[U <: Universe with Singleton](mirror: Mirror[U]): U#Type = scalaType.asInstanceOf[U#Type] }
    if (isJava) Encoders.bean(shape.erased).asInstanceOf[Encoder[Any]] else ExpressionEncoder[Any]()(TypeTag[Any](ScalaReflection.mirror, creator))
  }

  /** Builds the records anew. Serializing or hashing an object can change it, so use each result once. */
  def records(): Vector[Any] = {
    val builder = new Builder(json.get("Shared").asScala.map(_.asText).toSet)
    rows.map(builder.record(shape, _))
  }

  /** The settings in a parameter that is a JSON object. */
  def conf(param: String): SparkConf =
    new SparkConf(false).setAll(params.path(param).fields.asScala.map(e => e.getKey -> e.getValue.asText).toList)

  private lazy val rows = json.get("Records").asText.split('\n').toVector.filter(_.nonEmpty).map(Json.parse)
}

/** The main program behind spark.Ask. */
abstract class Answerer {

  /** Returns what Jackson can write: case classes, maps, sequences, and Array[Byte] for Go's []byte. */
  def answer(question: Question): Any

  final def main(args: Array[String]): Unit = {
    val mapper = new ObjectMapper().registerModule(DefaultScalaModule)
    try Files.lines(Paths.get(args(0))).iterator.asScala.map(mapper.readTree(_)).foreach { request =>
      val file = Paths.get(request.get("AnswerFile").asText)
      val unfinished = Files.createTempFile(file.getParent, "unfinished", "")
      val result = try answer(new Question(request)) catch {
        case e: Exception => throw new RuntimeException("on the root " + request.get("Root"), e)
      }
      mapper.writeValue(unfinished.toFile, result)
      Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE)
    } catch {
      case e: Throwable =>
        e.printStackTrace()
        sys.exit(1)
    }
    sys.exit(0) // a SparkContext's threads would keep the JVM alive
  }
}
