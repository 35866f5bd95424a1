package kryoscope

import java.lang.reflect.{GenericArrayType, Modifier, ParameterizedType, Type, TypeVariable}

/** A type as Java's reflection gives it. */
final class JavaShape(erased: Class[_], args: List[Shape]) extends Shape(erased, args) {
  private lazy val bindings: Map[Type, Shape] = erased.getTypeParameters.toList.zip(args).toMap

  lazy val members: List[Member] = {
    val inherited = Option(erased.getGenericSuperclass).toList.flatMap(JavaShape(_, bindings).members)
    inherited ++ erased.getDeclaredFields.filterNot(f => Modifier.isStatic(f.getModifiers)).map { f =>
      f.setAccessible(true)
      Member(erased, f.getName, JavaShape(f.getGenericType, bindings), if (erased.isRecord) None else Some(f))
    }
  }

  /** A generic subclass has its parent's parameters. */
  protected def narrowed(subclass: Class[_]): Shape = JavaShape.of(subclass, args.take(subclass.getTypeParameters.length))
}

object JavaShape {
  def apply(t: Type, bindings: Map[Type, Shape]): Shape = t match {
    case v: TypeVariable[_]       => bindings(v)
    case p: ParameterizedType     => new JavaShape(p.getRawType.asInstanceOf[Class[_]], p.getActualTypeArguments.toList.map(apply(_, bindings)))
    case a: GenericArrayType      => arrayOf(apply(a.getGenericComponentType, bindings))
    case c: Class[_] if c.isArray => arrayOf(apply(c.getComponentType, bindings))
    case c: Class[_]              => of(c, Nil)
  }

  /** Spark's own classes are Scala's, and are made by their constructors. */
  private def of(c: Class[_], args: List[Shape]): Shape = if (c.getName.startsWith("org.apache.spark.")) ScalaShape.of(c) else new JavaShape(c, args)

  private def arrayOf(element: Shape) = new JavaShape(element.erased.arrayType, List(element))
}
