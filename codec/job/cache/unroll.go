package cache

import (
	"sort"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// Profile is all that the store sees of one partition in one form. Spark asks for the same
// amounts whatever is free, so one Profile answers for every heap.
type Profile struct {
	Records int64
	// Bytes is the size of the finished block.
	Bytes int64
	// Reservations rises: it is what the block holds after each request of its unrolling.
	Reservations []int64
}

// Peak returns the most that unrolling reserves.
func (p *Profile) Peak() int64 { return p.Reservations[len(p.Reservations)-1] }

// Unroller makes the Profile of a partition as its records pass.
type Unroller struct {
	profile          Profile
	period, nextLook int64
	growth           float64
}

// NewUnroller starts a partition.
func NewUnroller(s conf.Settings) Unroller {
	return Unroller{
		profile:  Profile{Reservations: []int64{s.UnrollThreshold}},
		period:   int64(s.UnrollCheckPeriod),
		nextLook: 1,
		growth:   s.UnrollGrowthFactor,
	}
}

// Add counts an element, and reports whether Spark now looks at the size: then call Look.
func (u *Unroller) Add() bool {
	u.profile.Records++
	return u.profile.Records == u.nextLook
}

// Look takes the size so far.
func (u *Unroller) Look(size int64) {
	u.nextLook = u.profile.Records + u.period
	if reserved := u.profile.Peak(); size >= reserved {
		// The conversion keeps the product from fusing with the subtraction: the JVM rounds twice.
		more := int64(float64(float64(size)*u.growth) - float64(reserved))
		u.profile.Reservations = append(u.profile.Reservations, reserved+more)
	}
}

// Finish takes the size of the finished block.
func (u *Unroller) Finish(size int64) Profile {
	u.profile.Bytes = size
	if size > u.profile.Peak() {
		u.profile.Reservations = append(u.profile.Reservations, size)
	}
	return u.profile
}

// Unroll returns the Profile of a partition of so many elements, given the size after n of them,
// which must not fall as n rises. Its cost grows only with the logarithm of the count.
func Unroll(s conf.Settings, elements int64, sizeAt func(n int64) int64, finalSize int64) Profile {
	u := NewUnroller(s)
	for u.nextLook <= elements {
		looks := int((elements-u.nextLook)/u.period + 1)
		quiet := sort.Search(looks, func(i int) bool { return sizeAt(u.nextLook+int64(i)*u.period) >= u.profile.Peak() })
		if quiet == looks {
			break
		}
		u.profile.Records = u.nextLook + int64(quiet)*u.period
		u.Look(sizeAt(u.profile.Records))
	}
	u.profile.Records = elements
	return u.Finish(finalSize)
}
