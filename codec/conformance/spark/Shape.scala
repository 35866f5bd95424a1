package kryoscope

import java.lang.reflect.{Constructor, Field}

/** A declared type, as the compiler recorded it. */
abstract class Shape(val erased: Class[_], val args: List[Shape]) {

  /** A Java class's fields, inherited ones first, or the parameters of a Scala class's constructor. */
  def members: List[Member]

  /** A val or var that a Scala class, or a parent of it, declares in its body. */
  def bodyMember(name: String): Option[Member] = None

  /** The shape of a subclass, with the type arguments that this shape implies. */
  protected def narrowed(subclass: Class[_]): Shape

  /** The class to instantiate: a subclass of the compiler's where `new` would be specialised. */
  def runtime: Class[_] = erased

  /** The object that declares the values of an Enumeration's type. */
  def enumeration: Option[Enumeration] = None

  def isValueClass: Boolean = false

  /** The name of the class that is built for it: a box's for a primitive, and List's for a Seq. */
  val name: String = Collections.builtFor(java.lang.invoke.MethodType.methodType(erased).wrap.returnType.getName)

  /** The same for two shapes just when one object can stand for both. */
  lazy val key: String =
    enumeration.fold(name)(_.getClass.getName) + args.map(a => (if (a.erased.isPrimitive) "raw " else "") + a.key).mkString("[", ",", "]")

  /** The constructor that takes every member, or the one that takes none. */
  lazy val constructor: Constructor[_] = {
    val all = runtime.getDeclaredConstructors
    val found = all.find(_.getParameterCount == 0).filter(_ => members.forall(_.field.nonEmpty))
      .getOrElse(all.find(_.getParameterCount == members.size).get)
    found.setAccessible(true)
    found
  }

  private val variants = scala.collection.mutable.Map[String, Shape]()

  /** A subclass by its simple name, which ends in $ for an object. It lies in the same package, or in its class Model. */
  def variant(simpleName: String): Shape = variants.synchronized {
    variants.getOrElseUpdate(simpleName, {
      val found = List(".", ".Model$").flatMap(between => Shape.find(erased.getPackageName + between + simpleName))
      if (found.head == erased) this else narrowed(found.head)
    })
  }
}

/** A field. `field` is set where the constructor does not take it. */
final case class Member(owner: Class[_], name: String, shape: Shape, field: Option[Field], force: AnyRef => Unit = _ => ()) {

  /** As in Model.Item.sku. */
  val id: String = owner.getName.split('.').last.replace('$', '.') + "." + name

  /** A lazy val is forced first, so that its flag is set as the compiler sets it. */
  def set(instance: AnyRef, value: AnyRef): Unit = {
    force(instance)
    field.get.set(instance, value)
  }
}

object Shape {
  /** Finds a class by its name in source, where a dot may also lead into a class. */
  def ofJava(name: String): Shape = {
    val spellings = Iterator.iterate(name)(_.replaceFirst("\\.([^.]*)$", "\\$$1")).take(name.count(_ == '.') + 1)
    JavaShape(spellings.flatMap(find(_)).next(), Map.empty)
  }

  def find(name: String): Option[Class[_]] = scala.util.Try[Class[_]](Class.forName(name)).toOption

  /** The one instance of a Scala object's class. */
  def module(c: Class[_]): AnyRef = c.getField("MODULE$").get(null)
}
