//go:build conformance

package conformance

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// leeway is what a case's records do not decide. docs/contributing/testing.md has the list.
type leeway struct {
	// unordered says that Spark itself may write the entries in another order next time.
	unordered bool
	// tiedInTree is the one cause of that which the types do not show.
	tiedInTree bool
	// storedHashes says that a shared Scala BigDecimal may have been hashed, perhaps as a key in a
	// later record.
	storedHashes bool
	// storedAddresses says that registered Kryo copies hash codes which are addresses.
	storedAddresses bool
	inexactHeap     bool
}

// longestUnsampled is the length of the longest array that SizeEstimator visits in full.
const longestUnsampled = 400

func (tr trial) leewayOf(d formattest.Data) leeway {
	m := jvm.New(d.Schema, d.Conf.Spark)
	l := leeway{unordered: tr.Unordered, storedHashes: m.MayStoreHashes()}
	l.storedAddresses = !m.Scala212 && tr.Has.Any(sample.IdentityKeys) &&
		slices.ContainsFunc(d.Register, func(name string) bool { return strings.HasPrefix(name, "scala.collection.mutable.Linked") })
	holding := func(kinds ...schema.Kind) []bool {
		return m.Containing(func(n *jvm.Node) bool { return slices.Contains(kinds, n.Kind) })
	}
	respellable := holding(schema.Float, schema.Double, schema.ScalaBigDecimal)
	viewed := m.Containing(func(n *jvm.Node) bool { return isKeyed(n) && n.Type.IsJava() })
	sharedViewed := m.Containing(func(n *jvm.Node) bool { return n.Shared && viewed[n.ID] })
	for _, n := range m.Nodes {
		if !isKeyed(n) || n.Type.IsSorted() {
			continue
		}
		key := n.Items[0].ID
		// Scala 2.12 drops a pair from an entry that an equal key replaces.
		replaced := m.Scala212 && n.Type.Runtime == schema.ScalaMap && respellable[key]
		l.inexactHeap = l.inexactHeap || replaced || !n.Type.IsJava() && viewed[key] || sharedViewed[key]
	}

	sampled := m.Containing(func(n *jvm.Node) bool { return n.Kind == schema.Array || n.Type.IsJava() && !n.Kind.IsScalar() })
	inspector := m.NewInspector()
	for _, b := range d.Batches {
		for _, v := range b.Records {
			eachTable(inspector, m.Root, b, v, func(n *jvm.Node, layout jvm.Layout) {
				crowded, tied := trees(layout)
				linked := strings.Contains(n.Type.Runtime, ".Linked")
				l.tiedInTree = l.tiedInTree || tied && !linked && !comparesItself(n.Items[0])
				l.inexactHeap = l.inexactHeap || crowded && slices.ContainsFunc(n.Items, func(item *jvm.Node) bool { return sampled[item.ID] }) ||
					layout.Buckets > longestUnsampled && tr.Has.Any(sample.IdentityKeys)
			})
		}
	}
	l.unordered = l.unordered || l.tiedInTree
	l.inexactHeap = l.inexactHeap || l.unordered
	return l
}

func isKeyed(n *jvm.Node) bool { return n.Kind == schema.Set || n.Kind == schema.Map }

// comparesItself reports whether a class C implements Comparable<C>, which is what HashMap looks for.
func comparesItself(n *jvm.Node) bool {
	if n.Kind == schema.Union {
		return !slices.ContainsFunc(n.Items, func(variant *jvm.Node) bool { return !comparesItself(variant) })
	}
	return n.Kind.IsPrimitive() || slices.Contains([]schema.Kind{
		schema.String, schema.UUID, schema.UtilDate, schema.Instant, schema.JavaBigInteger, schema.JavaBigDecimal,
	}, n.Kind)
}

// trees reports whether a bucket has become a tree, and whether two entries of one have the same hash code.
func trees(layout jvm.Layout) (crowded, tied bool) {
	seen := map[uint32]bool{}
	for _, e := range layout.Entries {
		if e.InTree {
			crowded, tied = true, tied || seen[e.Hash]
			seen[e.Hash] = true
		}
	}
	return crowded, tied
}

// eachTable calls visit for each hashed set or map in a value.
func eachTable(in *jvm.Inspector, n *jvm.Node, b *record.Batch, v record.Value, visit func(*jvm.Node, jvm.Layout)) {
	if n.IsNull(v) {
		return
	}
	if n, v = n.Open(b, v); n.Kind.IsScalar() {
		return
	}
	if isKeyed(n) && !n.Type.IsSorted() {
		layout := in.Arrange(n, b, v)
		visit(n, layout)
		in.Release(layout)
	}
	for i, item := range b.Items(v) {
		eachTable(in, n.Item(i), b, item, visit)
	}
}
