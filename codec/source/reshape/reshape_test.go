package reshape_test

import (
	"context"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/reshape"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

const (
	columns = "id BIGINT, at STRUCT<x: INT NOT NULL, y: STRING>, AT_X DECIMAL(9,2), tags MAP<STRING, ARRAY<BINARY>>"
	classes = "case class Record(id: Long, at: Option[At], AT_X: Option[Double], to: At)\ncase class At(x: Int, y: Option[String])"
)

func parse(t *testing.T, types, root string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse(types, root)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func open(t *testing.T, s *schema.Schema, records string) source.Source {
	t.Helper()
	file, err := text.OpenEncoded(io.NewSectionReader(strings.NewReader(records), 0, int64(len(records))), text.Options{}, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file.Source(s, text.Help{})
}

// printer is a Sink.
type printer struct {
	root *schema.Type
	rows []string
}

func (*printer) Start(int) {}
func (*printer) Finish()   {}
func (p *printer) Add(b *record.Batch, records []record.Value) {
	for _, v := range records {
		p.rows = append(p.rows, show(b, p.root, v))
	}
}

func drain(t *testing.T, s *schema.Schema, open func() (source.Reader, error)) []string {
	t.Helper()
	r, err := open()
	p, b := printer{root: s.Root}, new(record.Batch)
	for err == nil {
		err = r.Next(b)
		p.Add(b, b.Records)
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return p.rows
}

// indexed draws all of a source.
type indexed struct{ source.Source }

type wholeIndex struct {
	source.Index
	of source.Source
}

func (s indexed) Index() source.Index                  { return wholeIndex{of: s.Source} }
func (x wholeIndex) Draw(int64) (source.Reader, error) { return x.of.Records() }

func TestEveryWayOfReadingGivesTheSelectedRows(t *testing.T) {
	const records = `{"id":1,"at":{"x":0,"y":"a"},"to":{"x":5}}` + "\n" + `{"id":2,"at":null,"to":{"x":6,"y":"b"}}` + "\n"
	const flat = `{"at_x_2":0,"at_y":"a"}` + "\n" + `{"at_x_2":null,"at_y":null}` + "\n"
	for _, c := range []struct {
		types, root        string
		dropped, flattened []string
		ddl, want          string
	}{
		{columns, "Record", []string{"id", "AT_X", "tags"}, []string{"at"}, "at_x_2 INT,\nat_y STRING\n", flat},
		{columns, "Row", []string{"id", "AT_X", "tags"}, []string{"at"}, "at_x_2 INT,\nat_y STRING\n", flat},
		{columns, "Record", []string{"at", "AT_X", "tags"}, []string{"at"}, "id BIGINT\n", `{"id":1} {"id":2}`},
		{classes, "Record", []string{"id", "AT_X", "to"}, []string{"at"}, "at_x_2 INT,\nat_y STRING\n", flat},
		{classes, "Record", []string{"at", "AT_X"}, []string{"to"}, "id BIGINT,\nto_x INT,\nto_y STRING\n", `{"id":1,"to_x":5} {"id":2,"to_x":6,"to_y":"b"}`},
	} {
		s := parse(t, c.types, c.root)
		selection, err := reshape.Select(s, c.dropped, c.flattened)
		if err != nil {
			t.Fatal(err)
		}
		if ddl := schema.DDL(selection.Schema.Root); ddl != c.ddl {
			t.Errorf("the columns are %q, want %q", ddl, c.ddl)
		}
		want := drain(t, selection.Schema, open(t, selection.Schema, strings.ReplaceAll(c.want, "} {", "}\n{")).Records)
		for _, read := range []*schema.Schema{s, selection.Read} {
			src := selection.Apply(indexed{open(t, read, records)})
			scanned := printer{root: src.Schema().Root}
			parts, err := src.Partitions(source.Cut{Requested: 1, Largest: 1 << 20})
			if err == nil {
				_, err = parts.Scan(context.Background(), func() source.Sink { return &scanned }, func(int64) {})
			}
			drawn := drain(t, src.Schema(), func() (source.Reader, error) { return src.Index().Draw(2) })
			for _, got := range [][]string{drain(t, src.Schema(), src.Records), drawn, scanned.rows} {
				if err != nil || len(got) != 2 || !reflect.DeepEqual(got, want) {
					t.Errorf("%s less %v: got %q (%v), want %q", c.root, c.dropped, got, err, want)
				}
			}
		}
	}
}

func TestNoChoiceLeavesTheSourceAndListsItsColumns(t *testing.T) {
	s := parse(t, columns, "")
	selection, err := reshape.Select(s, nil, nil)
	if src := open(t, s, `{"id":1}`); err != nil || selection.Schema != s || selection.Apply(src) != src {
		t.Errorf("the source or its schema was replaced (%v)", err)
	}
	want := []report.Selectable{
		{Name: "id", Type: "bigint"},
		{Name: "at", Type: "struct<x:int,y:string>", Struct: true, Fields: []report.StructField{{Name: "x", Column: "at_x_2"}, {Name: "y", Column: "at_y"}}},
		{Name: "AT_X", Type: "decimal(9,2)"},
		{Name: "tags", Type: "map<string,array<binary>>"},
	}
	if !reflect.DeepEqual(selection.Columns, want) {
		t.Errorf("got %+v", selection.Columns)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		types, root        string
		dropped, flattened []string
		want               string
	}{
		{columns, "", []string{"ID"}, nil, `cannot drop "ID": there is no such column; choose from "id", "at"`},
		{columns, "", nil, []string{"at.x"}, `cannot flatten "at.x": there is no such column`},
		{columns, "", nil, []string{"id"}, `cannot flatten "id": it is bigint`},
		{columns, "", []string{"id", "at", "AT_X", "tags"}, nil, "every column is dropped"},
		{"", "String", []string{"value"}, nil, "String has no columns"},
		{"case class Tree(id: Int, left: Tree, right: Tree)", "", []string{"id"}, nil, "Tree has no columns"},
	} {
		if _, err := reshape.Select(parse(t, c.types, c.root), c.dropped, c.flattened); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func show(b *record.Batch, t *schema.Type, v record.Value) string {
	if t.Kind.IsScalar() || v == record.Null {
		return b.Text(t, v)
	}
	var items []string
	for i, item := range b.Items(v) {
		items = append(items, show(b, t.Item(i), item))
	}
	return "(" + strings.Join(items, ",") + ")"
}
