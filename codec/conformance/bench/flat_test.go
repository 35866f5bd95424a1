//go:build conformance

package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/kryoscope/kryoscope/codec/internal/sample"
)

// flatCase returns a random class of the sort that most jobs have, and that package sample seldom
// makes: flat and regular. A bulky one has long texts and arrays, without which the fit could not
// tell the cost of a byte from that of a string.
func flatCase(seed uint64, bulky bool) sample.Case {
	r := rand.New(rand.NewPCG(seed, seed))
	repeat := func(n int, separator string, item func() string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = item()
		}
		return strings.Join(items, separator)
	}
	text := func(vocabulary string) func(int) string {
		all := strings.Fields(vocabulary)
		return func(n int) string {
			return `"` + repeat(n/2+1, " ", func() string { return all[r.IntN(len(all))] }) + `"`
		}
	}
	list := func(item func() string) func(int) string {
		return func(n int) string { return "[" + repeat(n, ",", item) + "]" }
	}
	ascii := text("the order was sent to a warehouse on 2024-05-17 by courier http://shop.example/item?id=4711 OK GET status")
	whole := func(limit int) func() string { return func() string { return fmt.Sprint(r.IntN(limit)) } }
	fraction := func() string { return fmt.Sprintf("%.4f", r.NormFloat64()) }
	kinds := []struct {
		declared string
		value    func(size int) string
	}{
		{"String", ascii}, {"String", ascii}, {"String", ascii}, {"String", text("订单 已经 发往 仓库 男 女 Größe")},
		{"Long", func(int) string { return whole(1e9)() }}, {"Double", func(int) string { return fraction() }},
		{"Array[Double]", list(fraction)}, {"Array[Int]", list(whole(1e5))}, {"Array[Byte]", list(whole(128))},
		{"Seq[String]", func(n int) string { return list(func() string { return ascii(1) })(n / 4) }},
	}
	mostFields, sizes := 6, 8
	if !bulky {
		const scalars = 6
		kinds, mostFields, sizes = kinds[:scalars], 12, 3
	}
	var fields []string
	var values []func() string
	for i := range 1 + r.IntN(mostFields) {
		kind, size := kinds[r.IntN(len(kinds))], 1<<r.IntN(sizes)
		fields = append(fields, fmt.Sprintf("f%d: %s", i, kind.declared))
		values = append(values, func() string { return fmt.Sprintf(`"f%d":%s`, i, kind.value(size/2+r.IntN(size))) })
	}
	var records strings.Builder
	for range raceRecords {
		members := make([]string, len(values))
		for i, value := range values {
			members[i] = value()
		}
		records.WriteString("{" + strings.Join(members, ",") + "}\n")
	}
	pkg := fmt.Sprint("com.acme.flat", seed)
	return sample.Case{Seed: seed, Root: pkg + ".Entry", Records: records.String(), Types: "package " + pkg + "\ncase class Entry(" + strings.Join(fields, ", ") + ")\n"}
}
