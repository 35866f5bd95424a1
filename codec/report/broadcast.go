package report

// Broadcast says what it takes to send all the records to every executor, in place of a shuffle.
type Broadcast struct {
	Verdict
	Notes Notes `json:"notes,omitempty"`
	// Error gives the cause and the remedy where Spark cannot broadcast so. It is then the verdict too.
	Error string `json:"error,omitempty"`
	// Records counts those that are collected.
	Records int64 `json:"records"`
	// Fits reports whether everything is surely within its limit.
	Fits  bool            `json:"fits"`
	Sizes []BroadcastSize `json:"sizes"`
}

// The IDs of a broadcast's sizes.
const (
	TaskResults     = "task_results" // what spark.driver.maxResultSize counts
	BroadcastBlocks = "blocks"       // an RDD's records, as each executor fetches them
	BroadcastHeap   = "heap"         // the same as objects
	DataSize        = "data_size"    // the metric of a Dataset's BroadcastExchange
)

// BroadcastSize is the records at one step of their way.
type BroadcastSize struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Basis Basis  `json:"basis"`
	// Bytes lies from Low to High, which are equal to it where it is exact.
	Bytes int64 `json:"bytes"`
	Low   int64 `json:"low_bytes"`
	High  int64 `json:"high_bytes"`
	// Limit is 0 where there is none. LimitTitle names it inside a sentence.
	Limit      int64  `json:"limit_bytes,omitempty"`
	LimitTitle string `json:"limit,omitempty"`
}

// Table has a heading, and then a line for each size. It is nil where there are none.
func (b *Broadcast) Table() (table [][]string) {
	for i, s := range b.Sizes {
		if i == 0 {
			table = [][]string{{"Broadcast", "Size", "Basis", "Range", "Limit"}}
		}
		line := []string{s.Title, s.Basis.Mark(Amount(s.Bytes)), string(s.Basis), None, None}
		if low, high := Amount(s.Low), Amount(s.High); low != high {
			line[3] = low + " to " + high
		} else if s.Low != s.High {
			line[3] = "within the rounding"
		}
		if s.Limit > 0 {
			line[4] = Amount(s.Limit) + ", " + s.LimitTitle
		}
		table = append(table, line)
	}
	return table
}
