package com.example.radio

sealed trait Event
case class Played(track: Long, seconds: Int) extends Event
case class Searched(query: String) extends Event
case object Paused extends Event

case class Timed[T](at: Long, value: T)
case class Activity(listener: Int, event: Timed[Event])
