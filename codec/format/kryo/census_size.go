package kryo

// oneByteNames is how many classes a record can write by name before a name's ID takes two bytes.
const oneByteNames = 1 << 7

// Size returns the bytes of the counted records under these registrations. It is false where only
// encoding can tell: where Spark may throw, or the census has not counted just this case.
func (c *Census) Size(register []string) (size int64, known bool) {
	register = cleaned(register)
	tally := c.tallyUnder(register)
	if len(c.switched(register)) > 1 || c.mayThrow || c.Err() != nil || len(tally.uses) > oneByteNames {
		return 0, false
	}
	return tally.size(c.spark.with(register)), true
}
