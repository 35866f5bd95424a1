package kryo

import "slices"

// oneByteNames is how many classes a record can write by name before a name's ID takes two bytes.
const oneByteNames = 1 << 7

// Size returns the bytes of the counted records under these registrations. It is false where only
// encoding can tell: where Spark may throw, or the census has not counted just this case.
func (c *Census) Size(register []string) (size int64, known bool) {
	register = cleaned(register)
	var replaced []string
	for _, class := range replaceable(c.model) {
		if slices.Contains(register, class.Name) {
			replaced = append(replaced, class.Name)
		}
	}
	i := slices.IndexFunc(c.switches, func(names []string) bool { return slices.Equal(names, replaced) })
	if i < 0 || c.mayThrow || c.Err() != nil || len(c.encoders[i].tally.uses) > oneByteNames {
		return 0, false
	}
	return c.encoders[i].tally.size(c.spark.with(register)), true
}
