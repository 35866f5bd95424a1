package kryoscope

import java.io.{Externalizable, ObjectOutputStream, ObjectStreamClass}
import java.lang.reflect.Modifier

import scala.util.Try

/** Prints the line of jvm/catalog.txt for each class that is named, and for those that it needs. */
object Catalog {
  def main(names: Array[String]): Unit = {
    def withNeeded(c: Class[_]): List[Class[_]] = c :: Option[Class[_]](c.getSuperclass).toList.flatMap(withNeeded)
    val found = names.toList.flatMap(name => Try[Class[_]](Class.forName(name, false, getClass.getClassLoader)).toOption)
    found.flatMap(withNeeded).distinct.map(line).foreach(println)
  }

  private def line(c: Class[_]): String = {
    val stream = Option(ObjectStreamClass.lookup(c))
    val flags = List(
      'f' -> Modifier.isFinal(c.getModifiers),
      's' -> stream.nonEmpty,
      'w' -> (stream.nonEmpty && Try(c.getDeclaredMethod("writeObject", classOf[ObjectOutputStream])).isSuccess),
      'x' -> classOf[Externalizable].isAssignableFrom(c)).filter(_._2).map(_._1).mkString
    val fields = c.getDeclaredFields.filterNot(f => Modifier.isStatic(f.getModifiers)).map { f =>
      val kind = if (f.getType.isPrimitive) f.getType.descriptorString else if (f.getType == classOf[Object]) "" else f.getType.getName
      (if (Modifier.isTransient(f.getModifiers)) "~" else "") + f.getName + (if (kind.isEmpty) "" else ":" + kind)
    }
    val parent = Option[Class[_]](c.getSuperclass).filter(_ != classOf[Object]).fold("-")(_.getName)
    (List(c.getName, "-" + flags, stream.fold(0L)(_.getSerialVersionUID).toString, parent) ++ fields).mkString(" ")
  }
}
