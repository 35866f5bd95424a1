// Package folder lists a data set's files as Spark does, and reads the columns that the names of
// its folders hold.
package folder

import (
	"fmt"
	"path"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// MaxFiles is the most files that matter in a folder. A walker may stop at one more.
const MaxFiles = 100_000

// Folder is the files that Spark would read of a source.Folder.
type Folder struct {
	Name string
	// Parts are in the order of their paths. There is at least one.
	Parts []Part
	// Columns are the partition columns, outermost first.
	Columns []source.Column
	// Notes say what Spark passes over that a user might not expect.
	Notes []string
	// Parquet is true even if the first part is cut short or encrypted.
	Parquet bool
}

// Part is a file of records.
type Part struct {
	source.File
	// Values has one for each of the Folder's Columns.
	Values []Value
}

// Open refuses what Spark would refuse, and what it would read in a way that is not modelled. It
// reads only the start of the first part. A file that came alone, under the folder's own name, is
// taken even if it is hidden or empty.
func Open(given source.Folder) (*Folder, error) {
	f := &Folder{Name: given.Name}
	if len(given.Files) == 1 && given.Files[0].Path == given.Name {
		f.Parts = []Part{{File: given.Files[0]}}
	} else if err := f.list(given.Files); err != nil {
		return nil, err
	}
	if err := f.sniff(); err != nil {
		return nil, err
	}
	return f, nil
}

// Sizes has the length of each part.
func (f *Folder) Sizes() []int64 {
	sizes := make([]int64, len(f.Parts))
	for i, p := range f.Parts {
		sizes[i] = p.Size
	}
	return sizes
}

// Matters reports whether a walker needs a file or a subfolder, given its path below the folder.
// Of what is hidden, only the marks of a table format matter.
func Matters(path string) bool { return !isHidden(path) || tableFormatOf(path) != nil }

func isHidden(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") && !strings.Contains(name, "=") || strings.HasSuffix(name, "._COPYING_") {
			return true
		}
	}
	return false
}

func (f *Folder) list(files []source.File) error {
	for _, file := range files {
		if format := tableFormatOf(file.Path); format != nil {
			return format.refuse(f.Name)
		}
		if !isHidden(file.Path) {
			f.Parts = append(f.Parts, Part{File: file})
		}
	}
	if len(f.Parts) > MaxFiles {
		return fmt.Errorf("the folder %s has over %s, which is the limit; open one of its folders or files, and give the size of the whole", f.Name, words.Count(MaxFiles, "file"))
	}
	order.Sort(f.Parts, func(a, b Part) int { return strings.Compare(a.Path, b.Path) })
	leaves, err := f.discover()
	if err != nil {
		return err
	}
	f.keep(leaves)
	switch {
	case len(f.Parts) > 0:
		return nil
	case len(f.Notes) > 0:
		return fmt.Errorf("the folder %s has files only in folders that are not named key=value, where Spark does not look; open one of those folders", f.Name)
	default:
		return fmt.Errorf("the folder %s has no file with records; Spark skips empty files, and those whose names start with _ or a dot", f.Name)
	}
}

// keep drops the empty parts, and those outside the folders that Spark reads.
func (f *Folder) keep(leaves map[string]*leaf) {
	kept, skipped, example := f.Parts[:0], 0, ""
	for _, p := range f.Parts {
		switch l := leaves[path.Dir(p.Path)]; {
		case p.Size == 0:
		case len(l.values) == len(f.Columns) && (len(f.Columns) > 0 || l.path == "."):
			kept = append(kept, Part{p.File, l.values})
		default:
			if skipped++; skipped == 1 {
				example = p.Path
			}
		}
	}
	if f.Parts = kept; skipped > 0 {
		where := "in folders that are not named key=value"
		if len(f.Columns) > 0 {
			where = "beside the key=value folders"
		}
		f.Notes = append(f.Notes, fmt.Sprintf("Skipped %s %s, as Spark does, such as %s.", words.Count(skipped, "file"), where, example))
	}
}
