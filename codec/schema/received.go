package schema

// Received says how records that a deserializer made differ from those that were written. Their
// transient fields are always null.
type Received struct {
	// Held has, in a pair, the places of the value whose very objects are its key.
	Held []*Type
	// Unshared says that each record has its own objects in a shared field, and Uncached the same of
	// small boxes and the empty string.
	Unshared, Uncached bool
}
