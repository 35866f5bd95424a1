// Package parquet reads Parquet files as Spark's file source does.
//
// Three schemas meet here. The table's columns are those of its first file. A plan binds the user's
// root to them, as Dataset.as does, and a reader binds that plan to the layout of each file in turn.
package parquet

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
	"github.com/kryoscope/kryoscope/codec/words"
)

const (
	// keptChunks limits the footers that stay in memory, by the column chunks that they list.
	keptChunks    = 200_000
	footersAtOnce = 8
	// mostNamed bounds the columns that a message names.
	mostNamed = 12
)

type table struct {
	folder  *folder.Folder
	files   []file
	columns []source.Column
	// row is a struct of the columns.
	row    *schema.Type
	layout *footer.Layout
	rows   int64
	bytes  int64
	// working is the most memory that reading all of one row group is likely to take.
	working int64
	codecs  []string
	notes   []string
}

// file is what is remembered of a part.
type file struct {
	*folder.Part
	groups []group
	// footer is nil if it has to be read again.
	footer *footer.Footer
}

type group struct {
	rows, middle int64
	// passing is what it costs to pass over all the group's rows.
	passing cost
}

// Open reads the footers of all the parts.
func Open(f *folder.Folder) (source.Table, error) {
	t := &table{folder: f, files: make([]file, len(f.Parts))}
	for i := range f.Parts {
		t.files[i].Part, t.bytes = &f.Parts[i], t.bytes+f.Parts[i].Size
	}
	first, err := t.readFooter(0)
	if err != nil {
		return nil, err
	}
	if err := t.findColumns(first); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Parts[0].Path, err)
	}
	t.layout = first.Layout
	s := survey{table: t, byName: map[string]*source.Column{}, unread: map[string]bool{}}
	for i, c := range t.columns {
		s.byName[strings.ToLower(c.Name)] = &t.columns[i]
	}
	s.add(0, first)
	err = inParallel(len(t.files)-1, footersAtOnce, func() func(int) error {
		return func(i int) error {
			found, err := t.readFooter(i + 1)
			if err == nil {
				s.add(i+1, found)
			}
			return err
		}
	})
	if err != nil {
		return nil, err
	}
	s.finish()
	return t, nil
}

func (t *table) readFooter(i int) (found *footer.Footer, err error) {
	part := t.files[i].Part
	defer blame(&err, part)
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return footer.Read(content, part.Size, t.layout)
}

// survey sums up the footers, in any order.
type survey struct {
	*table
	mu     sync.Mutex
	byName map[string]*source.Column
	kept   int
	// unread has the columns that only later files have.
	unread map[string]bool
}

func (s *survey) add(i int, found *footer.Footer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f, weight := &s.files[i], len(found.Groups)*len(found.Layout.Leaves)
	if found.Layout != s.layout {
		weight += 8 * len(found.Layout.Leaves)
	}
	if found.SparkSchema = ""; s.kept+weight <= keptChunks {
		f.footer, s.kept = found, s.kept+weight
	}
	for _, g := range found.Groups {
		f.groups, s.rows = append(f.groups, group{g.Rows, g.Middle, passingCost(found.Layout, g)}), s.rows+g.Rows
		s.working = max(s.working, workingMemory(g))
		if name := chunk.CodecName(g.Chunks[0].Codec); !slices.Contains(s.codecs, name) {
			s.codecs = append(s.codecs, name)
		}
	}
	for _, top := range found.Layout.Root.Children {
		switch column := s.byName[strings.ToLower(top.Name)]; {
		case column == nil:
			s.unread[top.Name] = true
		case !column.Partition:
			for leaf := range top.Leaves {
				for _, g := range found.Groups {
					column.Bytes += g.Chunks[leaf.Leaf].Len()
				}
			}
		}
	}
}

func (s *survey) finish() {
	slices.Sort(s.codecs)
	if unread := slices.Sorted(maps.Keys(s.unread)); unread != nil {
		s.notes = append(s.notes, fmt.Sprintf("Left out %s, as Spark does without mergeSchema: it takes the columns of the first file, %s.",
			words.Few(unread, mostNamed), s.files[0].Path))
	}
}

func (t *table) Columns() []source.Column { return slices.Clone(t.columns) }

func (t *table) Describe() (read string, notes []string) {
	facts := []string{"Parquet", words.Count(len(t.files), "file")}
	if t.codecs != nil {
		facts = append(facts, words.List(t.codecs))
	}
	return strings.Join(facts, ", "), slices.Concat(t.folder.Notes, t.notes)
}

func (t *table) Source(s *schema.Schema) (source.Source, error) {
	root, err := t.plan(s)
	if err != nil {
		return nil, err
	}
	return &typedTable{t, s, root}, nil
}
