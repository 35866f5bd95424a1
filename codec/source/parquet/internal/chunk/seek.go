package chunk

import (
	"sort"

	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// Advance goes forward from the start of one row to that of another. With the chunk's offset index,
// which may be nil, it reads no page between them.
func (c *Cursor) Advance(from, to int64, index []byte) {
	if index != nil {
		from = c.jump(from, to, index)
	}
	for rows := to - from; rows > 0; {
		switch {
		case c.at == c.count && c.left == 0:
			rows -= c.passPage(rows)
		case c.at == c.count && c.leaf.Rep == 0 && rows >= int64(c.left):
			rows, c.left = rows-int64(c.left), 0
		case c.at == c.count && rows >= step:
			rows -= c.passUndecoded()
		default:
			rows -= c.passRows(rows)
		}
	}
	for c.leaf.Rep > 0 && c.Rep() > 0 { // The rest of the last row
		c.Skip()
	}
}

// jump goes to the page that holds a row, unless it is there, and returns the row that it is at.
func (c *Cursor) jump(from, to int64, data []byte) int64 {
	var index struct {
		Pages []format.PageLocation `thrift:"1,required"`
	}
	if _, err := footer.Decode(data, &index); err != nil {
		c.pages.corrupt("has an offset index that cannot be read (%v)", err)
	}
	p := &c.pages
	i := sort.Search(len(index.Pages), func(i int) bool { return index.Pages[i].FirstRowIndex > to }) - 1
	if i < 0 || index.Pages[i].FirstRowIndex <= from {
		return from
	}
	page := index.Pages[i]
	if page.Offset < p.chunk.Start || page.Offset >= p.chunk.End {
		p.corrupt("has an offset index that points outside it")
	}
	c.at, c.count, c.left, p.following, p.entries = 0, 0, 0, page.Offset, 0
	p.from(page.Offset, min(int64(page.CompressedPageSize), MaxPageBytes))
	return page.FirstRowIndex
}

// passPage leaves the next page packed if its header shows that it has no more than so many rows.
func (c *Cursor) passPage(most int64) (passed int64) {
	p := &c.pages
	if !p.next() {
		p.corrupt("has fewer values than its rows")
	}
	switch {
	case c.leaf.Rep == 0:
		passed = int64(p.header.entries())
	case p.header.Type == format.DataPageV2:
		passed = int64(p.header.V2.V.Rows)
	}
	if passed > 0 && passed <= most {
		return passed
	}
	c.startPage()
	return 0
}

// passUndecoded takes the next step of a page by its levels, and counts the rows that start in it.
func (c *Cursor) passUndecoded() (passed int64) {
	if present := c.nextLevels(); present > 0 {
		c.discard(present)
	}
	if c.at = c.count; c.leaf.Rep == 0 {
		return int64(c.count)
	}
	for _, rep := range c.reps[:c.count] {
		if rep == 0 {
			passed++
		}
	}
	return passed
}

// passRows takes decoded entries, until so many of them have started a row.
func (c *Cursor) passRows(most int64) (passed int64) {
	for c.Def(); c.at < c.count && passed < most; c.Skip() {
		if c.reps[c.at] == 0 {
			passed++
		}
	}
	return passed
}
