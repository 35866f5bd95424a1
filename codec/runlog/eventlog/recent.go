package eventlog

// recent is a map that forgets its oldest entries, and so stays small however long the log is.
type recent[V any] struct{ newer, older map[int64]V }

func (r *recent[V]) put(key int64, value V) {
	const generation = 20_000
	if r.newer == nil || len(r.newer) >= generation {
		r.newer, r.older = map[int64]V{}, r.newer
	}
	r.newer[key] = value
}

func (r *recent[V]) get(key int64) (V, bool) {
	if value, ok := r.newer[key]; ok {
		return value, true
	}
	value, ok := r.older[key]
	return value, ok
}
