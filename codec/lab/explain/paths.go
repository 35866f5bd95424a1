package explain

import (
	"fmt"
	"hash/crc32"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// keyedPaths maps the paths that decoders give, which count the entries of sets and maps in the
// order of the stream, to paths that name each entry by its key. Formats order entries differently,
// so only those read the same in all.
type keyedPaths map[string]string

func (k keyedPaths) of(path string) string {
	if keyed, inEntry := k[path]; inEntry {
		return keyed
	}
	return path
}

// pathsOf returns those of one of the part's records.
func (p *part) pathsOf(root *schema.Type, row int) keyedPaths {
	if root == nil || int64(row) >= p.rows() {
		return nil
	}
	if p.paths[row] == nil {
		p.paths[row] = keyedPaths{}
		p.paths[row].add(p.records, root, p.records.Records[row], "", "")
	}
	return p.paths[row]
}

func (k keyedPaths) add(b *record.Batch, t *schema.Type, v record.Value, path, keyed string) {
	if path != keyed {
		k[path] = keyed
	}
	if t, v = content(b, t, v); t.Kind.IsScalar() {
		return
	}
	items := b.Items(v)
	for i, item := range items {
		inner := memberPath(keyed, t, i)
		if t.Kind.IsSet() || t.Kind.IsMap() {
			inner = keyed + "{" + keyName(b, t.Args[0], items[i-i%len(t.Args)]) + "}"
		}
		k.add(b, t.Item(i), item, memberPath(path, t, i), inner)
	}
}

// content looks inside an Option and a Union, which have no place in a path.
func content(b *record.Batch, t *schema.Type, v record.Value) (*schema.Type, record.Value) {
	for t.Kind == schema.Option && v.Len() == 1 {
		t, v = t.Args[0], b.Item(v, 0)
	}
	return b.Open(t, v)
}

// memberPath returns a decoder's path for an item of a value. A key and its value share theirs.
func memberPath(parent string, t *schema.Type, i int) string {
	switch {
	case t.Kind == schema.Object:
		return wire.FieldPath(parent, t.Class.Fields[i].Name)
	case t.Kind.IsMap():
		return wire.ItemPath(parent, i/2)
	default:
		return wire.ItemPath(parent, i)
	}
}

// keyName spells a short key, and otherwise its checksum.
func keyName(b *record.Batch, t *schema.Type, key record.Value) string {
	const longest = 40
	if text, simple := keyText(b, t, key); simple && len(text) <= longest {
		return text
	}
	return fmt.Sprintf("#%08x", crc32.ChecksumIEEE(b.AppendKey(nil, t, key)))
}
