package text

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// A key that only some records lack is left to its default, as Jackson leaves it. One that all of
// them lack is more likely a field's name that does not match.

// keySearch reads ahead of a File's readers, as far as it must to find a key.
type keySearch struct {
	mu     sync.Mutex
	reader *Reader
	batch  record.Batch
	err    error
}

// anyRecordHas reports whether the field of type t is ever given, or for the root, any field.
func (f *File) anyRecordHas(root, t *schema.Type) bool {
	if f.folder != nil {
		return f.folder.anyRecordHas(root, t)
	}
	k := &f.keys
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.reader == nil || k.reader.root != root {
		if k.reader, k.err = f.Records(&schema.Schema{Root: root}); k.err != nil {
			return true
		}
		k.reader.builder.given = map[*schema.Type]bool{}
	}
	given := k.reader.builder.given
	for !given[t] && k.err == nil && k.reader.window.offset() < MaxKeySearch {
		k.err = k.reader.Next(&k.batch)
	}
	// The reader that asks will meet any other fault itself, and report it.
	return given[t] || k.err != nil && !errors.Is(k.err, io.EOF)
}

// fillMissing gives a value to each field of an object that no key has matched.
func (b *builder) fillMissing(t *schema.Type, v record.Value, matches []matchQuality) *Error {
	if b.given == nil && !slices.Contains(matches, unmatched) {
		return nil
	}
	found := slices.ContainsFunc(matches, func(match matchQuality) bool { return match != unmatched })
	if b.given != nil {
		b.markGiven(t, matches, found)
		return nil
	}
	if !found && b.isRoot(t) && b.leftOutKey && !b.rootFits() {
		return errorf("no key of the records names a field of %s (%s); rename the fields, or remove the types to have them inferred", t.Class.SimpleName(), listed(fieldNames(t.Class)))
	}
	return b.complete(t, v, matches)
}

// complete fills the fields that the record has not given, and those that follow from the others.
func (b *builder) complete(t *schema.Type, v record.Value, matches []matchQuality) *Error {
	l := b.layoutOf(t.Class)
	for i, f := range t.Class.Fields {
		if matches[i] != unmatched && f.Flags != nil && !f.LeftOut {
			b.force(t.Class, v, f)
		}
		if matches[i] != unmatched || f.Flags != nil || f.Synthetic || f.LeftOut || l.source(t.Class, i, matches) >= 0 {
			continue
		}
		item, fault := b.missing(t.Class, f)
		if fault != nil {
			return fault.withinMember(t, i)
		}
		b.batch.Set(v, i, item)
	}
	return b.fillCopies(t, v, l, matches)
}

func (b *builder) missing(c *schema.Class, f *schema.Field) (record.Value, *Error) {
	switch {
	case hasInitial(f):
		return b.initial(f)
	case !f.Type.IsRaw() || f.Transient:
		return b.absent(f.Type), nil
	}
	v, known := b.defaultOf(c, f)
	if !known {
		return 0, noValue(f.Type, "the key is missing from every record")
	}
	return v, nil
}

func (b *builder) markGiven(t *schema.Type, matches []matchQuality, found bool) {
	if found && (b.isRoot(t) || b.root.Kind == schema.Union && slices.Contains(b.root.Args, t)) {
		b.given[b.root] = true
	}
	for i, f := range t.Class.Fields {
		if matches[i] != unmatched && f.Type.IsRaw() {
			b.given[f.Type] = true
		}
	}
}

func (b *builder) isRoot(t *schema.Type) bool {
	return b.root != nil && (t == b.root || t == b.tuples[b.root] || hasParent(b.root) && t == b.root.Args[0])
}

// rootFits asks the file only once, since every record may need the answer.
func (b *builder) rootFits() bool {
	b.fits = b.fits || b.isEverGiven(b.root)
	return b.fits
}

func (b *builder) isEverGiven(t *schema.Type) bool {
	return b.file != nil && b.file.anyRecordHas(b.root, t)
}

// defaultOf returns the value of a primitive whose key is missing.
func (b *builder) defaultOf(c *schema.Class, f *schema.Field) (v record.Value, known bool) {
	if v, known = b.defaults[f]; known {
		return v, true
	}
	if f.Default == "" && !b.isEverGiven(f.Type) {
		return 0, false
	}
	v, fault := newBuilder(spelling{mark: '.'}).primitive(f.Type, []byte(f.Default))
	note := "Gave " + c.SimpleName() + "." + f.Name
	switch {
	case fault == nil:
		note += " its default, " + f.Default + ", where a record lacks the key."
	case f.Default == "":
		note += " zero where a record lacks the key, as Jackson does."
	default:
		note += " zero where a record lacks the key, since its default is no literal."
	}
	b.notes.add(note)
	b.defaults[f] = v
	return v, true
}
