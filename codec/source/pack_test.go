package source

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestPack(t *testing.T) {
	for _, c := range []struct {
		name       string
		cut        Cut
		sizes      []int64
		whole      []bool
		want, note string
	}{
		{"small files share", Cut{Largest: 128 * mib, OpenCost: 4 * mib, Cores: 2}, []int64{82827, 84158, 80573}, nil, "[[{1 0 84158} {0 0 82827}] [{2 0 80573}]]", ""},
		{"remainders share", Cut{Largest: 100, OpenCost: 10, Cores: 1}, []int64{140, 0, 150, 1}, nil, "[[{0 0 100}] [{2 0 100}] [{2 100 50} {0 100 40}] [{3 0 1}]]", ""},
		{"gzip", Cut{Largest: 100, Cores: 1}, []int64{20, 250}, []bool{true, true}, "[[{1 0 250}] [{0 0 20}]]", ""},
		{"minPartitionNum", Cut{Requested: 2, Largest: 1000, Cores: 64}, []int64{100}, nil, "[[{0 0 50}] [{0 50 50}]]", ""},
		{"too small for that", Cut{Requested: 2, Largest: 1000, OpenCost: 500, Cores: 1}, []int64{100}, nil, "[[{0 0 100}]]", "Spark makes 1 partition, not 2: it aims at no less than"},
		{"textFile", Cut{Requested: 2, Largest: 1000}, []int64{5, 0, 55, 40}, nil, "[[{0 0 5}] [{2 0 55}] [{3 0 40}]]", "never joins two"},
	} {
		p, err := c.cut.Pack(c.sizes, c.whole)
		if notes := strings.Join(p.Notes, ""); err != nil || fmt.Sprint(p.Partitions) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: %v, %v", c.name, p, err)
		}
	}
	if _, err := (Cut{Largest: 1, Cores: 1}).Pack([]int64{1 << 50}, nil); !errors.As(err, new(*TooManyError)) {
		t.Errorf("a byte a partition: %v", err)
	}
}

func BenchmarkPack(b *testing.B) {
	sizes := make([]int64, 100_000)
	for i := range sizes {
		sizes[i] = int64(i) * 7919 % 1000 * 200_000
	}
	for b.Loop() {
		if _, err := (Cut{Largest: 128 * mib, OpenCost: 4 * mib, Cores: 8}).Pack(sizes, nil); err != nil {
			b.Fatal(err)
		}
	}
}
