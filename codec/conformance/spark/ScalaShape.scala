package kryoscope

import java.lang.reflect.AccessibleObject

import scala.collection.concurrent.TrieMap
import scala.reflect.runtime.universe._

/** A type as Scala's reflection gives it. */
final class ScalaShape(t: Type, erased: Class[_], args: List[Shape]) extends Shape(erased, args) {
  import ScalaShape._

  lazy val members: List[Member] = parameters(t).map(p => Member(erased, p.name.decodedName.toString, ScalaShape(p.typeSignature), None))

  private val body = TrieMap[String, Option[Member]]()

  override def bodyMember(name: String): Option[Member] = body.getOrElseUpdate(name, {
    val encoded = TermName(name).encodedName
    val classes = Iterator.iterate[Class[_]](erased)(_.getSuperclass).takeWhile(_ != null).toList
    // A trait's private member has the trait's name before its own.
    def named[M <: AccessibleObject with java.lang.reflect.Member](all: List[M]) =
      all.find(m => m.getName == encoded.toString || m.getName.endsWith("$$" + encoded)).map { m => m.setAccessible(true); m }
    for {
      symbol <- t.baseClasses.map(_.info.decl(encoded)).find(_.isTerm)
      field <- named(classes.flatMap(_.getDeclaredFields))
    } yield {
      val getter = named(classes.flatMap(_.getDeclaredMethods)).filter(_ => symbol.asTerm.isLazy)
      Member(erased, name, ScalaShape(symbol.typeSignatureIn(t).finalResultType), Some(field), instance => getter.foreach(_.invoke(instance)))
    }
  })

  protected def narrowed(subclass: Class[_]): Shape = {
    val symbol = mirror.classSymbol(subclass)
    val passed = symbol.toType.baseType(t.typeSymbol).typeArgs.map(_.typeSymbol).zip(t.typeArgs).toMap
    new ScalaShape(appliedType(symbol.toTypeConstructor, symbol.typeParams.map(passed)), subclass, symbol.typeParams.map(p => ScalaShape(passed(p))))
  }

  /** The compiler names the subclass after the specialised parameters, in the order of their names. */
  override lazy val runtime: Class[_] = {
    val specialised = t.typeSymbol.asClass.typeParams.zip(args).filter { case (p, _) =>
      p.info // which loads its annotations
      p.annotations.exists(_.tree.tpe =:= typeOf[specialized])
    }
    val letters = specialised.sortBy(_._1.name.toString).map(_._2.erased.descriptorString)
    (if (letters.isEmpty) None else Shape.find(erased.getName + "$mc" + letters.mkString + "$sp")).getOrElse(erased)
  }

  override lazy val enumeration: Option[Enumeration] = t match {
    case TypeRef(owner, _, _) if erased == classOf[Enumeration#Value] =>
      Some(Shape.module(mirror.runtimeClass(owner.typeSymbol.asClass)).asInstanceOf[Enumeration])
    case _ => None
  }

  override lazy val isValueClass: Boolean = t.typeSymbol.asClass.isDerivedValueClass

  /** What the compiler gives for an implicit ClassTag. */
  def classTag: scala.reflect.ClassTag[_] = if (t =:= definitions.AnyTpe) scala.reflect.ClassTag.Any else scala.reflect.ClassTag(erased)
}

object ScalaShape {
  private lazy val mirror = runtimeMirror(getClass.getClassLoader)

  def typeHeldBy(holder: String): Type = parameters(mirror.staticClass(holder).toType).head.typeSignature

  private def parameters(t: Type): List[Symbol] = t.typeSymbol.asClass.primaryConstructor.typeSignatureIn(t).paramLists.head

  def of(c: Class[_]): ScalaShape = apply(mirror.classSymbol(c).toType)

  def apply(declared: Type): ScalaShape = {
    val t = declared.dealias
    val args = t.typeArgs.map(apply)
    val erased: Class[_] =
      if (t.typeSymbol == definitions.ArrayClass) args.head.erased.arrayType
      else if (t.typeSymbol == definitions.AnyClass) classOf[Object]
      else mirror.runtimeClass(t.typeSymbol.asClass)
    new ScalaShape(t, erased, args)
  }
}
