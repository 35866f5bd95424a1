package heap

// Unshare gives the records that follow their own objects in shared fields, as those of another
// stream have. Under Java serialization they have their own small boxes too.
func (p *Partition) Unshare(byJava bool) {
	if clear(p.interned); byJava {
		for _, n := range p.objects.Nodes {
			first, end := n.CachedRange()
			clear(p.constants[first:end])
		}
	}
}
