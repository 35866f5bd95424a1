package kryoscope

import com.fasterxml.jackson.core.{JsonFactory, JsonParser, JsonToken}

/** JSON whose scalars keep their text: Jackson's own tree loses 1.10's scale and -0.0's sign. */
sealed trait Json

object Json {
  case object Null extends Json
  final case class Text(text: String, quoted: Boolean) extends Json
  final case class Items(items: List[Json]) extends Json
  final case class Members(members: List[(String, Json)]) extends Json

  // Canonical names would refuse the keys that are made to collide.
  private val factory = new JsonFactory().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)

  def parse(line: String): Json = {
    val parser = factory.createParser(line)
    parser.nextToken()
    read(parser)
  }

  private def read(parser: JsonParser): Json = {
    def each[T](item: => T): List[T] = Iterator.continually(parser.nextToken()).takeWhile(!_.isStructEnd).map(_ => item).toList
    parser.currentToken match {
      case JsonToken.VALUE_NULL  => Null
      case JsonToken.START_ARRAY => Items(each(read(parser)))
      case JsonToken.START_OBJECT =>
        Members(each {
          val name = parser.getText
          parser.nextToken()
          name -> read(parser)
        })
      case token => Text(parser.getText, token == JsonToken.VALUE_STRING)
    }
  }
}
