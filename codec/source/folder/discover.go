package folder

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// leaf is a folder that holds parts, empty or not.
type leaf struct {
	// base is what lies above the key=value names in path, or all of it if there are none.
	path, base string
	names      []string
	values     []Value
}

// parseLeaf reads the innermost run of key=value names. Plain folders below that run are passed over.
func parseLeaf(dir string) (*leaf, error) {
	l := &leaf{path: dir, base: dir}
	for at := dir; at != "." && at != "/"; at = path.Dir(at) {
		name, raw, ok := strings.Cut(path.Base(at), "=")
		switch {
		case !ok && l.names != nil:
			return l, nil
		case !ok:
			continue
		case name == "" || raw == "":
			return nil, fmt.Errorf("the folder %s lacks a key or a value around its =, which Spark refuses; rename it", at)
		}
		l.base, l.names, l.values = path.Dir(at), slices.Insert(l.names, 0, unescape(name)), append([]Value{parseValue(raw)}, l.values...)
	}
	return l, nil
}

// discover finds the partition columns, and gives each leaf's values their column's type.
func (f *Folder) discover() (map[string]*leaf, error) {
	leaves := map[string]*leaf{}
	var all, named []*leaf
	for _, p := range f.Parts {
		if dir := path.Dir(p.Path); leaves[dir] == nil {
			l, err := parseLeaf(dir)
			if err != nil {
				return nil, err
			}
			if leaves[dir], all = l, append(all, l); l.names != nil {
				named = append(named, l)
			}
		}
	}
	if named == nil {
		return leaves, nil
	}
	first := named[0]
	for _, l := range all {
		if !strings.EqualFold(l.base, first.base) || l.names != nil && !slices.EqualFunc(l.names, first.names, strings.EqualFold) {
			return nil, fmt.Errorf("Spark refuses %s, since %s and %s are not partitioned alike; move one away, or open it by itself", //nolint:staticcheck // A name.
				f.Name, path.Join(f.Name, first.path), path.Join(f.Name, l.path))
		}
	}
	for i, name := range first.names {
		if slices.ContainsFunc(first.names[:i], func(other string) bool { return strings.EqualFold(name, other) }) {
			return nil, fmt.Errorf("the folder %s names the column %s twice, which Spark refuses; rename one", first.path, name)
		}
		var widest columnType
		for _, l := range named {
			widest = widest.widen(l.values[i].columnType)
		}
		if widest.kind == 0 {
			widest.kind = schema.String
			f.Notes = append(f.Notes, "The partition column "+name+" is null throughout. It is measured as a STRING, since Spark's VOID is not modelled.")
		}
		for _, l := range named {
			l.values[i].columnType = widest
		}
		f.Columns = append(f.Columns, source.Column{Name: name, Type: schema.ColumnType(first.values[i].Type()), Partition: true})
	}
	return leaves, nil
}

// unescape reads each %XX as a character of its own, and not as a byte of UTF-8.
func unescape(name string) string {
	var plain []byte
	for i := 0; i < len(name); i++ {
		if name[i] == '%' && i+2 < len(name) {
			if code, err := strconv.ParseUint(name[i+1:i+3], 16, 8); err == nil {
				plain, i = utf8.AppendRune(plain, rune(code)), i+2
				continue
			}
		}
		plain = append(plain, name[i])
	}
	return string(plain)
}
