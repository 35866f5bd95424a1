package kryoscope

import scala.collection.mutable
import scala.reflect.ClassTag

import org.apache.spark.{ml, mllib}
import org.apache.spark.util.collection.Groups

/**
 * Builds records as ordinary parsing code does. Each object is new, except for what the JVM and
 * Scala share by themselves, for "", and for whatever stands in a shared field: there each object
 * is interned, in one pool for all the records.
 */
final class Builder(sharedFields: Set[String]) {
  import Builder._

  private val pool = mutable.Map[String, Any]()

  /** A task has one ClassTag for all its groups. */
  private val tags = mutable.Map[Shape, ClassTag[Any]]()

  def record(shape: Shape, json: Json): Any = shape.args match {
    case List(key, values) if shape.name == "scala.Tuple2" && values.erased == classOf[Iterable[_]] =>
      val List((_, k), (_, vs)) = fields(shape, json)
      val value = values.args.head.asInstanceOf[ScalaShape]
      val tag = tags.getOrElseUpdate(value, value.classTag.asInstanceOf[ClassTag[Any]])
      (build(key, k, shared = false), Groups.of(items(vs).map(build(value, _, shared = false)))(tag))
    case _ => build(shape, json, shared = false)
  }

  private def build(declared: Shape, spelled: Json, shared: Boolean): Any =
    if (spelled == Json.Null) { if (declared.erased == classOf[Option[_]]) None else null }
    else {
      val (shape, json) = narrow(declared, spelled)
      if (shared) {
        // A ZoneOffset is the same value where it is declared as a ZoneId.
        val key = (shape.key + contents(shape, json)).replace("java.time.ZoneOffset", "java.time.ZoneId")
        if (!pool.contains(key)) pool(key) = create(shape, json, shared)
        pool(key)
      } else create(shape, json, shared)
    }

  private def create(shape: Shape, json: Json, shared: Boolean): Any = json match {
    case _ if shape.name == "scala.Option"  => Some(build(shape.args.head, json, shared))
    case Json.Text(text, _)                 => Scalars.parse(shape, text)
    case _ if Collections.isSequence(shape) => Collections.sequence(shape, items(json).map(build(shape.args.head, _, shared)))
    case _ if Collections.isMap(shape) =>
      Collections.map(shape, entries(json).map { case (k, v) => (build(shape.args(0), k, shared), build(shape.args(1), v, shared)) })
    case _ => instance(shape, json, shared)
  }

  private def instance(shape: Shape, json: Json, shared: Boolean): Any = {
    val values = fields(shape, json).map { case (member, value) =>
      member -> build(member.shape, value, shared || sharedFields(member.id)).asInstanceOf[AnyRef]
    }
    val (assigned, passed) = values.partition(_._1.field.nonEmpty)
    val arguments = passed.zip(shape.constructor.getParameterTypes).map { case ((member, value), taken) => unwrapped(member, value, taken) }
    val instance = shape.constructor.newInstance(arguments: _*).asInstanceOf[AnyRef]
    assigned.foreach { case (member, value) => member.set(instance, unwrapped(member, value, member.field.get.getType)) }
    instance
  }
}

object Builder {
  def array(component: Class[_], values: Seq[Any]): AnyRef = {
    val array = java.lang.reflect.Array.newInstance(component, values.size)
    values.iterator.zipWithIndex.foreach { case (value, i) => java.lang.reflect.Array.set(array, i, value) }
    array
  }

  private val vectors = Set[Class[_]](classOf[ml.linalg.Vector], classOf[mllib.linalg.Vector])
  private val anyScalars = Scalars.parsers.keys.map(name => name -> Shape.ofJava(name)).toMap

  /** Returns the class that a value has, and the value as that class spells it. */
  private def narrow(shape: Shape, json: Json): (Shape, Json) = json match {
    case _ if shape.name == "scala.Option"                  => (shape, json)
    case _ if shape.isValueClass                            => (shape, Json.Items(List(json)))
    case text: Json.Text if shape.erased == classOf[Object] => (anyScalars(Scalars.classOf(text)), json)
    case Json.Text(name, _) if !Scalars.parsers.contains(shape.name) && !shape.erased.isEnum && shape.enumeration.isEmpty =>
      (shape.variant(name + "$"), json)
    case _: Json.Items if vectors(shape.erased)   => (shape.variant("DenseVector"), Json.Items(List(json)))
    case _: Json.Members if vectors(shape.erased) => (shape.variant("SparseVector"), json)
    case Json.Members(List((side, value))) if shape.name == "scala.util.Either" => (shape.variant(side), Json.Items(List(value)))
    case Json.Members(members) if !Collections.isMap(shape) =>
      (members.collectFirst { case ("@type", Json.Text(name, _)) => shape.variant(name) }.getOrElse(shape), json)
    case _ => (shape, json)
  }

  /** A value class is boxed only where its place takes any object. */
  private def unwrapped(member: Member, value: AnyRef, place: Class[_]): AnyRef =
    if (value == null || !member.shape.isValueClass || place.isInstance(value)) value
    else member.shape.erased.getMethod(member.shape.members.head.name).invoke(value)

  private def items(json: Json): List[Json] = json.asInstanceOf[Json.Items].items

  private def entries(json: Json): List[(Json, Json)] = json match {
    case Json.Members(members) => members.map { case (key, value) => (Json.Text(key, quoted = true), value) }
    case pairs                 => items(pairs).map(items).map(pair => (pair(0), pair(1)))
  }

  /** A class's fields come by name, or in order. Those of a Scala body come last, and only if they are given. */
  private def fields(shape: Shape, json: Json): List[(Member, Json)] = json match {
    case Json.Members(members) =>
      val others = members.filterNot { case (name, _) => name == "@type" || shape.members.exists(_.name == name) }
      shape.members.map(m => m -> members.find(_._1 == m.name).fold[Json](Json.Null)(_._2)) ++
        others.flatMap { case (name, value) => shape.bodyMember(name).map(_ -> value) }
    case inOrder => shape.members.zip(items(inOrder))
  }

  /** Spells a value, to intern it by. Its own hashCode would not do: a BigDecimal stores the result. */
  private def contents(shape: Shape, json: Json): String = {
    def inner(declared: Shape, spelled: Json) =
      if (spelled == Json.Null) "null" else narrow(declared, spelled) match { case (s, j) => s.name + contents(s, j) }
    val parts = json match {
      case _ if shape.name == "scala.Option" => List(inner(shape.args.head, json))
      case Json.Text(text, _) =>
        Scalars.parse(shape, text) match {
          case value: Enumeration#Value => List(value.id.toString)
          case date: java.util.Date     => List(date.toString, date.getTime.toString)
          case value                    => List(value.toString)
        }
      case _ if Collections.isSequence(shape) => items(json).map(inner(shape.args.head, _))
      case _ if Collections.isMap(shape)      => entries(json).map { case (k, v) => inner(shape.args(0), k) + inner(shape.args(1), v) }
      case _                                  => fields(shape, json).map { case (member, value) => member.name + inner(member.shape, value) }
    }
    parts.map(part => part.length + ":" + part).mkString("(", "", ")")
  }
}
