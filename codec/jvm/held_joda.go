package jvm

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func planJoda(m *Model, n *Node) (*Class, composer) {
	c := m.composed(n.Type.Runtime).with(Identity, "iMillis", "iLocalMillis")
	var chronology *Part
	if c.slot("iChronology") >= 0 {
		chronology = m.isoChronology()
	}
	return c, func(k *maker) *Part {
		millis := Slot{Value: record.Int(Millis(schema.UtilDate, k.batch, k.value))}
		return k.object(c).put("iMillis", millis).put("iLocalMillis", millis).link("iChronology", chronology)
	}
}

// HasCalendar reports whether an object here refers to Joda's chronology, whose state is transient.
func (n *Node) HasCalendar() bool { return record.IsJoda(n.Type) && n.Family.slot("iChronology") >= 0 }

func jodaValue(_ *Node, b *record.Batch, millis int64) (record.Value, bool) {
	return b.Add(Seconds(schema.UtilDate, millis)), true
}

// calendarBytes is what SizeEstimator finds under the transient fields of the ISO chronology, before
// it has cached any year.
var calendarBytes = [2]int64{8320, 14056}

// isoChronology returns Joda's calendar in UTC. Java writes a stub that holds a stub of the zone, and
// Kryo the calendar behind it.
func (m *Model) isoChronology() *Part {
	const prefix = "org.joda.time."
	return m.static(prefix, m.composed(prefix+"chrono.ISOChronology"), func(p *Part) {
		stub, zone := m.composed(prefix+"chrono.ISOChronology$Stub"), m.composed(prefix+"DateTimeZone$Stub")
		stub.Java, zone.Java = serializer(stub.writes("iZone")), serializer(Step{Op: Text, Name: "UTC"})
		p.Replacement, p.Opaque = m.constant(stub).link("iZone", m.constant(zone)), calendarBytes
		p.link("iBase", m.constant(m.composed(prefix+"chrono.GregorianChronology")).set("iMinDaysInFirstWeek", 4))
	})
}
