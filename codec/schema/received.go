package schema

// Received says how records that a deserializer made differ from those that were written. Their
// transient fields are always null.
type Received struct {
	// Held has, in a pair, the places of the value whose very objects are its key.
	Held []*Type
	// ByJava marks Java serialization, which also drops the fields of a parent that is not Serializable.
	ByJava bool
	// Apart says that no two records came in one stream. Each has its own objects in a shared field,
	// and ByJava its own small boxes.
	Apart bool
}
