package schema

import "sync"

// The library's classes that are built as a user's are, with the fields that records fill.
const (
	scalaPrelude = `
package scala.util {
  sealed abstract class Either[+A, +B] extends Product with Serializable
  final case class Left[+A, +B](value: A) extends Either[A, B]
  final case class Right[+A, +B](value: B) extends Either[A, B]
}
package object scala {
  type Either[A, B] = scala.util.Either[A, B]
  type Left[A, B] = scala.util.Left[A, B]
  type Right[A, B] = scala.util.Right[A, B]
  type Ordered[T] = _root_.scala.math.Ordered[T]
}
package org.apache.spark {
  abstract class Partitioner extends Serializable
  package internal { trait Logging { @transient private val log_ = null } }
  package ml.linalg {` + vectors + `}
  package mllib.linalg {` + vectors + `}
  package ml.feature { case class LabeledPoint(label: Double, features: ml.linalg.Vector) }
  package mllib.regression { case class LabeledPoint(label: Double, features: mllib.linalg.Vector) }
  package mllib.recommendation { case class Rating(user: Int, product: Int, rating: Double) }
  package mllib.linalg.distributed {
    case class MatrixEntry(i: Long, j: Long, value: Double)
    case class IndexedRow(index: Long, vector: mllib.linalg.Vector)
  }
  package object graphx {
    type VertexId = Long
    type PartitionID = Int
  }
  package graphx {
    case class Edge[@specialized(Char, Int, Boolean, Byte, Long, Float, Double) ED](var srcId: Long, var dstId: Long, var attr: ED)
  }
}`
	vectors = `
    sealed trait Vector extends Serializable
    class DenseVector(val values: Array[Double]) extends Vector
    class SparseVector(val size: Int, val indices: Array[Int], val values: Array[Double]) extends Vector
`
	javaPrelude = `
package java.time;
public enum DayOfWeek { MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY }
public enum Month { JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER }`
)

// ordinary lists those that Spark treats as it does a class of the user's.
var ordinary = set("Partitioner Rating MatrixEntry IndexedRow")

var (
	parsePrelude  sync.Once
	parsedPrelude *unit
)

// prelude returns the library's declarations, which builders share and never change.
func prelude() *unit {
	parsePrelude.Do(func() {
		u := newUnit()
		scala, _ := tokenize(scalaPrelude, Scala)
		java, _ := tokenize(javaPrelude, Java)
		u.parseScala(scala)
		u.parseJava(java)
		for _, d := range u.decls {
			d.class.Library, d.class.Line, d.scope.library = !ordinary[d.name()], 0, true
			for _, m := range d.members {
				m.scope.library, m.field.spelled = true, nil
			}
		}
		parsedPrelude = u
	})
	return parsedPrelude
}
