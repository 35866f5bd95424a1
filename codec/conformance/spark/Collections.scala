package kryoscope {

  import scala.collection.{immutable, mutable}

  /** Fills collections as ordinary code does: from empty, one item after another. */
  object Collections {
    private val (general, fixed, changing) = ("scala.collection.", "scala.collection.immutable.", "scala.collection.mutable.")

    /** The class that is built, and the other names that it can be declared by. */
    private val built: Map[String, String] = List(
      fixed + "List" -> List(general + "Seq", fixed + "Seq", general + "Iterable", fixed + "Iterable"),
      fixed + "Vector" -> List(general + "IndexedSeq", fixed + "IndexedSeq"),
      fixed + "Set" -> List(general + "Set"),
      fixed + "Map" -> List(general + "Map"),
      fixed + "TreeSet" -> List(general + "SortedSet", fixed + "SortedSet"),
      fixed + "TreeMap" -> List(general + "SortedMap", fixed + "SortedMap"),
      changing + "ArrayBuffer" -> List(changing + "Buffer", changing + "Seq", changing + "IndexedSeq"),
      changing + "HashSet" -> List(changing + "Set"),
      changing + "HashMap" -> List(changing + "Map"),
      changing + "TreeSet" -> List(changing + "SortedSet"),
      changing + "TreeMap" -> List(changing + "SortedMap"),
      "java.util.ArrayList" -> List("java.util.List", "java.util.Collection", "java.lang.Iterable"),
      "java.util.LinkedList" -> List("java.util.Queue"),
      "java.util.ArrayDeque" -> List("java.util.Deque"),
      "java.util.HashSet" -> List("java.util.Set"),
      "java.util.HashMap" -> List("java.util.Map"),
      "java.util.TreeSet" -> List("java.util.SortedSet", "java.util.NavigableSet"),
      "java.util.TreeMap" -> List("java.util.SortedMap", "java.util.NavigableMap")
    ).flatMap { case (runtime, names) => names.map(_ -> runtime) }.toMap

    def builtFor(declared: String): String = built.getOrElse(declared, declared)

    def isMap(shape: Shape): Boolean = List(classOf[collection.Map[_, _]], classOf[java.util.Map[_, _]]).exists(_.isAssignableFrom(shape.erased))

    /** Whether it is an array, a list or a set. */
    def isSequence(shape: Shape): Boolean =
      shape.erased.isArray || !isMap(shape) && List(classOf[Iterable[_]], classOf[java.lang.Iterable[_]]).exists(_.isAssignableFrom(shape.erased))

    def sequence(shape: Shape, items: List[Any]): Any = shape.name match {
      case "scala.collection.immutable.List"        => items
      case "scala.collection.immutable.Vector"      => items.toVector
      case "scala.collection.immutable.Set"         => items.toSet
      case "scala.collection.immutable.TreeSet"     => items.foldLeft(immutable.TreeSet.empty(ordering(shape)))(_ + _)
      case "scala.collection.mutable.ArrayBuffer"   => items.foldLeft(mutable.ArrayBuffer.empty[Any])(_ += _)
      case "scala.collection.mutable.ListBuffer"    => items.foldLeft(mutable.ListBuffer.empty[Any])(_ += _)
      case "scala.collection.mutable.HashSet"       => items.foldLeft(mutable.HashSet.empty[Any])(_ += _)
      case "scala.collection.mutable.LinkedHashSet" => items.foldLeft(mutable.LinkedHashSet.empty[Any])(_ += _)
      case "scala.collection.mutable.TreeSet"       => items.foldLeft(mutable.TreeSet.empty(ordering(shape)))(_ += _)
      case _ if shape.erased.isArray                => Builder.array(shape.erased.getComponentType, items)
      case _                                        => items.foldLeft(empty[java.util.Collection[Any]](shape)) { (all, item) => all.add(item); all }
    }

    def map(shape: Shape, entries: List[(Any, Any)]): Any = {
      def updated(map: mutable.Map[Any, Any]) = { entries.foreach { case (key, value) => map(key) = value }; map }
      shape.name match {
        case "scala.collection.immutable.Map" => entries.toMap
        case "scala.collection.immutable.TreeMap" =>
          entries.foldLeft(immutable.TreeMap.empty[Any, Any](ordering(shape)))((map, e) => map.updated(e._1, e._2))
        case "scala.collection.mutable.HashMap"       => updated(mutable.HashMap.empty)
        case "scala.collection.mutable.LinkedHashMap" => updated(mutable.LinkedHashMap.empty)
        case "scala.collection.mutable.TreeMap"       => updated(mutable.TreeMap.empty[Any, Any](ordering(shape)))
        case _ => entries.foldLeft(empty[java.util.Map[Any, Any]](shape)) { (map, e) => map.put(e._1, e._2); map }
      }
    }

    private def empty[C](shape: Shape): C = Class.forName(shape.name).getConstructor().newInstance().asInstanceOf[C]

    /** The implicit ordering of the keys. */
    private def ordering(shape: Shape): Ordering[Any] = (shape.args.head.name match {
      case "java.lang.Boolean"     => Ordering[Boolean]
      case "java.lang.Byte"        => Ordering[Byte]
      case "java.lang.Short"       => Ordering[Short]
      case "java.lang.Character"   => Ordering[Char]
      case "java.lang.Integer"     => Ordering[Int]
      case "java.lang.Long"        => Ordering[Long]
      case "java.lang.Float"       => Ordering[Float]
      case "java.lang.Double"      => Ordering[Double]
      case "java.lang.String"      => Ordering[String]
      case "scala.math.BigDecimal" => Ordering[BigDecimal]
      case "scala.math.BigInt"     => Ordering[BigInt]
    }).asInstanceOf[Ordering[Any]]
  }
}

package org.apache.spark.util.collection {

  /** Stands in this package because CompactBuffer is private to Spark. */
  object Groups {

    /** As the combiners of groupByKey do. */
    def of[V: scala.reflect.ClassTag](values: List[V]): Iterable[V] = values.tail.foldLeft(CompactBuffer(values.head))(_ += _)
  }
}
