package text_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

func section(written string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(written), 0, int64(len(written)))
}

// parse takes declarations, or just the type of the root. It returns nil for "". Last lines such as
// "root A" and "without A.b" choose the root and the fields to leave out.
func parse(t testing.TB, types string) *schema.Schema {
	t.Helper()
	if types == "" {
		return nil
	}
	var c schema.Choices
	types, leftOut, _ := strings.Cut(types, "\nwithout ")
	source, root, chosen := strings.Cut(types, "\nroot ")
	if !chosen && !strings.Contains(types, "class ") {
		source, root = "", types
	}
	c.Root, c.LeftOut = root, strings.Fields(leftOut)
	s, err := schema.ParseWith(source, c)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// result is all that a user sees of a file.
type result struct {
	read, types, root string
	records           []string
	notes             []string
}

func (r result) joined() string { return strings.Join(r.records, " ") }

func unwatched(int64) {}

// load reads text as the playground does, inferring types where s is nil.
func load(written string, o text.Options, s *schema.Schema) (r result, err error) {
	f, err := text.OpenEncoded(section(written), o, s, charset.Decode)
	if err != nil {
		return r, err
	}
	r.read, r.notes = f.Describe()
	if s == nil {
		inferred, err := f.Infer(context.Background(), 0, text.Help{}, unwatched)
		if err != nil {
			return r, err
		}
		r.types, r.root, r.notes = inferred.Classes, inferred.Root, append(r.notes, inferred.Notes...)
		if s, err = schema.Parse(r.types, r.root); err != nil {
			return r, err
		}
	}
	reader, err := f.Records(s)
	if err != nil {
		return r, err
	}
	r.records, _, err = drain(reader, s)
	r.notes = append(r.notes, reader.Notes()...)
	return r, err
}

func drain(r *text.Reader, s *schema.Schema) (records []string, starts []int64, err error) {
	var b record.Batch
	for err = r.Next(&b); err == nil; err = r.Next(&b) {
		for _, v := range b.Records {
			records = append(records, spell(&b, s.Root, v))
		}
		starts = append(starts, r.Starts()...)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return records, starts, err
}

// spell writes any composite as (a,b), a string as 'a', and None as (). A variant has its class first.
func spell(b *record.Batch, t *schema.Type, v record.Value) string {
	switch {
	case v == record.Null && !t.IsRaw():
		return "null"
	case t.Kind == schema.Union:
		t, v = b.Open(t, v)
		if t.Kind.IsPrimitive() {
			return (&schema.Type{Kind: t.Kind}).String() + ":" + spell(b, t, v)
		} else if t.Kind == schema.Object {
			return t.Class.SimpleName() + spell(b, t, v)
		}
		return spell(b, t, v)
	case t.Kind == schema.String:
		return "'" + b.Text(t, v) + "'"
	case t.Kind.IsScalar():
		return b.Text(t, v)
	}
	items := make([]string, v.Len())
	for i, item := range b.Items(v) {
		items[i] = spell(b, t.Item(i), item)
	}
	return "(" + strings.Join(items, ",") + ")"
}

// example is a file, and the records or the error that it should give.
type example struct {
	name, types, written string
	options              text.Options
	want                 string
	// These need only be contained in the notes or the error.
	note, fault string
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			got, err := load(e.written, e.options, parse(t, e.types))
			var fault *text.Error
			switch {
			case e.fault != "":
				if !errors.As(err, &fault) || !strings.Contains(err.Error(), e.fault) {
					t.Errorf("got %.200s (%s) and the error %v, want an error with %q", got.joined(), got.read, err, e.fault)
				}
			case err != nil:
				t.Errorf("%s: %v", got.read, err)
			case got.joined() != e.want:
				t.Errorf("%s:\n got %s\nwant %s", got.read, got.joined(), e.want)
			case !strings.Contains(strings.Join(got.notes, "\n"), e.note):
				t.Errorf("the notes %q lack %q", got.notes, e.note)
			}
		})
	}
}
