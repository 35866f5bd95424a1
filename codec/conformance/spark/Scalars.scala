package kryoscope

import java.time._

/** Parses the values that a record spells as one text. */
object Scalars {

  /** By the name of the class. */
  val parsers: Map[String, String => Any] = Map[String, String => Any](
    ("java.lang.Boolean", _.toBoolean),
    ("java.lang.Byte", _.toByte),
    ("java.lang.Short", _.toShort),
    ("java.lang.Character", _.head),
    ("java.lang.Integer", _.toInt),
    ("java.lang.Long", _.toLong),
    ("java.lang.Float", _.toFloat),
    ("java.lang.Double", _.toDouble),
    ("java.lang.String", text => if (text.isEmpty) "" else String.valueOf(text.toCharArray)),
    ("java.math.BigDecimal", new java.math.BigDecimal(_)),
    ("scala.math.BigDecimal", text => new BigDecimal(new java.math.BigDecimal(text))),
    ("java.math.BigInteger", new java.math.BigInteger(_)),
    ("scala.math.BigInt", BigInt(_)),
    ("java.util.UUID", java.util.UUID.fromString(_)),
    ("java.util.Date", text => java.util.Date.from(Instant.parse(text))),
    ("java.sql.Date", java.sql.Date.valueOf(_)),
    ("java.sql.Timestamp", java.sql.Timestamp.valueOf(_)),
    ("java.time.Instant", Instant.parse(_)),
    ("java.time.LocalDate", LocalDate.parse(_)),
    ("java.time.LocalDateTime", LocalDateTime.parse(_)),
    ("java.time.LocalTime", LocalTime.parse(_)),
    ("java.time.OffsetTime", OffsetTime.parse(_)),
    ("java.time.OffsetDateTime", OffsetDateTime.parse(_)),
    ("java.time.ZonedDateTime", ZonedDateTime.parse(_)),
    ("java.time.Duration", Duration.parse(_)),
    ("java.time.Period", Period.parse(_)),
    ("java.time.Year", Year.parse(_)),
    ("java.time.YearMonth", YearMonth.parse(_)),
    ("java.time.MonthDay", MonthDay.parse(_)),
    ("java.time.ZoneOffset", text => ZoneOffset.of(String.valueOf(text.toCharArray))),
    ("java.time.ZoneId", text => ZoneId.of(String.valueOf(text.toCharArray))),
    ("org.joda.time.DateTime", new org.joda.time.DateTime(_, org.joda.time.DateTimeZone.UTC)),
    ("org.joda.time.Instant", org.joda.time.Instant.parse(_)),
    ("org.joda.time.LocalDate", org.joda.time.LocalDate.parse(_)),
    ("org.joda.time.LocalDateTime", org.joda.time.LocalDateTime.parse(_)))

  def parse(shape: Shape, text: String): Any = parsers.get(shape.name) match {
    case Some(parser)                    => parser(text)
    case _ if shape.enumeration.nonEmpty => valueOf(shape.enumeration.get, text)
    case _ if shape.erased.isEnum        => shape.erased.getEnumConstants.find(_.asInstanceOf[Enum[_]].name == text).get
    case _                               => Shape.module(shape.erased)
  }

  /** The class that Jackson gives a scalar where any would do. */
  def classOf(json: Json.Text): String =
    if (json.quoted) "java.lang.String"
    else if (json.text == "true" || json.text == "false") "java.lang.Boolean"
    else if (json.text.exists(".eE".contains(_))) "java.lang.Double"
    else if (BigInt(json.text).isValidInt) "java.lang.Integer"
    else if (BigInt(json.text).isValidLong) "java.lang.Long"
    else "java.math.BigInteger"

  /** Finds a value by its val or its label. withName and toString would fill the Enumeration's caches, which are serialized. */
  private def valueOf(enumeration: Enumeration, name: String): Any = {
    val getters = enumeration.getClass.getDeclaredMethods.filter(m => m.getParameterCount == 0 && m.getReturnType.getName == "scala.Enumeration$Value")
    def labelOf(value: AnyRef) = value.getClass.getDeclaredFields.find(_.getName.endsWith("name")).map { f => f.setAccessible(true); f.get(value) }.get
    getters.find(_.getName == name).getOrElse(getters.find(m => labelOf(m.invoke(enumeration)) == name).get).invoke(enumeration)
  }
}
