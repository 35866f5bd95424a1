package kryo

// oneByteNames is how many classes a record can write by name before a name's ID takes two bytes.
const oneByteNames = 1 << 7

// Size returns the bytes of the counted records under these registrations. It is false where only
// encoding can tell: where Spark may throw, or the census has not counted just this case.
func (c *Census) Size(register []string) (size int64, known bool) {
	register = cleaned(register)
	registry, tally, replaced := c.spark.with(register), c.tallyUnder(register), 0
	for _, u := range tally.uses {
		if isReplaceable(u.class.Class) && registry.isUsers(u.class.name) {
			replaced++
		}
	}
	mayThrow := c.settings.RegistrationRequired || !c.settings.ReferenceTracking
	if replaced > 1 || mayThrow || c.Err() != nil || len(tally.uses) > oneByteNames {
		return 0, false
	}
	return tally.size(registry), true
}
