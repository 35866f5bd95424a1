// Package parquettest writes large Parquet tables for benchmarks.
package parquettest

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/parquet-go/parquet-go"
)

type order struct {
	ID       int64             `parquet:"id"`
	Customer string            `parquet:"customer,dict"`
	Status   string            `parquet:"status,dict"`
	Total    int64             `parquet:"total,decimal(2:12)"`
	Placed   int64             `parquet:"placed,timestamp(microsecond)"`
	Weight   float64           `parquet:"weight"`
	Note     *string           `parquet:"note,optional"`
	Items    []item            `parquet:"items,list"`
	Tags     map[string]string `parquet:"tags"`
}

type item struct {
	SKU   string `parquet:"sku,dict"`
	Count int32  `parquet:"count,dict"`
}

const (
	parts = 8
	// rowBytes is a little less than a row takes in the file.
	rowBytes = 64
)

var statuses = []string{"new", "paid", "shipped", "returned"}

// Write writes at least so many bytes of orders below dir, laid out as Spark would: eight files in
// four partitions, each one row group in snappy. To save time, the files hold the same rows.
func Write(dir string, bytes int64) (rows int64, err error) {
	rows = bytes/parts/rowBytes + 1
	var first string
	for i := 0; i < parts && err == nil; i++ {
		path := filepath.Join(dir, "year="+strconv.Itoa(2020+i/2), fmt.Sprintf("part-%05d.snappy.parquet", i%2))
		if i == 0 {
			first, err = path, create(path, func(w io.Writer) error { return writeOrders(w, rows) })
		} else {
			err = create(path, func(w io.Writer) error { return copyFile(w, first) })
		}
	}
	return rows * parts, err
}

func create(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}

func copyFile(w io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

func writeOrders(out io.Writer, rows int64) error {
	w := parquet.NewGenericWriter[order](out, parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1),
		parquet.PageBufferSize(512<<10), parquet.DictionaryMaxBytes(1<<20))
	random, batch := rand.New(rand.NewPCG(1, 2)), make([]order, 0, 1000)
	for id := range rows {
		if batch = append(batch, newOrder(random, id)); len(batch) == cap(batch) || id == rows-1 {
			if _, err := w.Write(batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return w.Close()
}

func newOrder(random *rand.Rand, id int64) order {
	o := order{
		ID: id, Customer: "customer-" + strconv.Itoa(random.IntN(20_000)), Status: statuses[random.IntN(len(statuses))],
		Total: random.Int64N(100_000), Placed: 1_600_000_000_000_000 + id*10_000_000 + random.Int64N(10_000_000), Weight: random.Float64() * 30,
		Tags: map[string]string{"session": strconv.FormatUint(random.Uint64(), 16)},
	}
	if random.IntN(3) > 0 {
		o.Note = new(fmt.Sprintf("leave at door %d, code %x%x", random.IntN(100), random.Uint64(), random.Uint32()))
	}
	for range 1 + random.IntN(4) {
		o.Items = append(o.Items, item{"sku-" + strconv.Itoa(random.IntN(5000)), 1 + random.Int32N(5)})
	}
	return o
}
