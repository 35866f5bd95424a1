// Package pageviews makes up the table of the Parquet example: a day of a small shop's page views.
package pageviews

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/parquet-go/parquet-go"
)

const rows, groupRows = 60_000, 10_000

type view struct {
	ID          int64     `parquet:"view_id,delta"`
	At          time.Time `parquet:"viewed_at,timestamp(microsecond),delta"`
	User        int64     `parquet:"user_id,dict"`
	Country     string    `parquet:"country,dict"`
	Path        string    `parquet:"path,dict"`
	Device      device    `parquet:"device"`
	Experiments []string  `parquet:"experiments,list"`
	Price       *float64  `parquet:"price,optional,dict"`
	Bought      bool      `parquet:"bought"`
	// Context differs in every row, and is mostly the same: zstd sees that, and Spark's cache does not.
	Context string `parquet:"context_json,plain"`
}

type device struct {
	System  string `parquet:"os,dict"`
	Browser string `parquet:"browser,dict"`
	Kind    string `parquet:"kind,dict"`
	Width   int32  `parquet:"screen_width,dict"`
}

var (
	countries = []string{"US", "DE", "GB", "FR", "BR", "IN", "JP", "CA", "ES", "NL"}
	sections  = []string{"kitchen", "garden", "lighting", "textiles", "storage", "tools"}
	referrers = []string{"direct", "search", "newsletter", "social", "partner"}
	trials    = []string{"new-checkout", "larger-photos", "free-returns", "sticky-basket"}
	devices   = []device{
		{"Android", "Chrome Mobile", "phone", 412}, {"iOS", "Mobile Safari", "phone", 390}, {"Windows", "Chrome", "desktop", 1920},
		{"macOS", "Safari", "desktop", 1440}, {"Windows", "Edge", "desktop", 1536}, {"iPadOS", "Mobile Safari", "tablet", 820}, {"Linux", "Firefox", "desktop", 2560},
	}
)

// Table returns the Parquet file, which is the same every time.
func Table() ([]byte, error) {
	random := rand.New(rand.NewPCG(2024, 3))
	// popular favours the first of so many.
	popular := func(n int) int { return random.IntN(1 + random.IntN(n)) }
	var views []view
	for at := time.Date(2024, time.March, 4, 0, 0, 0, 0, time.UTC); len(views) < rows; {
		visit := view{User: 100_000 + int64(popular(9000)), Country: countries[popular(len(countries))], Device: devices[popular(len(devices))]}
		for _, trial := range trials {
			if random.IntN(3) == 0 {
				visit.Experiments = append(visit.Experiments, trial)
			}
		}
		session, referrer := random.Uint32(), referrers[popular(len(referrers))]
		for step := range 1 + popular(16) {
			v, item := visit, popular(400)
			at = at.Add(time.Duration(random.IntN(2800)) * time.Millisecond)
			v.ID, v.At, v.Path = 8_200_000_000+int64(len(views)), at, "/"+sections[item%len(sections)]
			if random.IntN(3) > 0 {
				v.Path, v.Price, v.Bought = fmt.Sprint(v.Path, "/item-", 1000+item), new(float64(5+item*37%120)-0.01), random.IntN(30) == 0
			}
			v.Context = fmt.Sprintf(`{"session":"%08x","step":%d,"referrer":%q,"consent":{"analytics":true,"ads":%t},"release":"2024.03.1"}`,
				session, step+1, referrer, session%3 == 0)
			views = append(views, v)
		}
	}
	var file bytes.Buffer
	err := parquet.Write(&file, views[:rows], parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(groupRows))
	return file.Bytes(), err
}
