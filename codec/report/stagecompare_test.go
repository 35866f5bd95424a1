package report

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatALogDoesNotTellIsUnknown(t *testing.T) {
	lead := Lead{Kind: CacheLead, ID: 3, Ran: Ran{Load: Load{Records: 10}}}
	row := CacheRow{Basis: Exact, Bytes: 300, Placement: Placement{InMemory: 2, SizeInMemory: 300, Blocks: []Block{{Bytes: 200}, {Bytes: 100}}}}
	c := lead.BesideCache(&Cache{Records: 20, Codecs: []CacheRow{row}})
	for _, f := range c.Figures {
		if known := f.Key == "records"; (f.Run != nil) != known || (f.RunText == "unknown") == known || (f.Ratio != 0) != known {
			t.Errorf("%+v", f)
		}
	}
	if got := c.Table()[2]; !slices.Equal(got, []string{"Records", "10", "20", "2.00×"}) {
		t.Errorf("the rows are %q", got)
	}
	row.Range = &Range{InMemory: Interval{1, 2}}
	if c := lead.BesideCache(&Cache{Codecs: []CacheRow{row}}); c.Figures[6].PredictionText != "≈ 2" || !strings.Contains(c.Notes[0], "1 to 2 may be in memory") {
		t.Errorf("a cluster's prediction passes for exact: %+v", c)
	}
	if lead.BesideShuffle(&Shuffle{Codecs: []ShuffleRow{{}}}) != nil {
		t.Error("a cache is compared with a shuffle")
	}
}

func TestBothSidesOfAShuffleTakeTheSameMedian(t *testing.T) {
	lead := Lead{Kind: ShuffleLead}
	lead.Ran.Largest, lead.Ran.Median = LargestAndMedian([]int64{0, 0, 70, 90})
	row := ShuffleRow{Basis: Exact, Reducers: []Load{{}, {Bytes: 90}, {}, {Bytes: 70}}}
	c := lead.BesideShuffle(&Shuffle{Codecs: []ShuffleRow{row}})
	if got := c.Table()[5]; !slices.Equal(got, []string{"Median reducer", "70 bytes", "70 bytes", "1.00×"}) {
		t.Errorf("the row is %q", got)
	}
	row.Reducers[3].Bytes = 0
	if c := lead.BesideShuffle(&Shuffle{Codecs: []ShuffleRow{row}}); c.Figures[len(c.Figures)-1].Key != "median_bytes" {
		t.Errorf("there is a ratio to a median of nothing: %+v", c.Figures)
	}
}
