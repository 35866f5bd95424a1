package advice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/export"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// worthEvening is the share of the largest reducer's bytes or records that a change must save.
const worthEvening = 0.2

const combineID = "combine"

// saltWays are primes, so that a key that comes every few records still meets each salt.
var saltWays = []int{7, 31, 127, 509}

// tryRoutes changes where the records go, in a shuffle that runs.
func (a *adviser) tryRoutes() {
	if own := &a.shuffle.Codecs[0]; own.Error == "" {
		a.tryCombining()
		a.tryReducers(own)
		a.trySalt(own)
	}
}

// reroute returns the step to other inputs, which have their defaults filled in.
func (a *adviser) reroute(in experiment.ShuffleInputs, title, cost string) step {
	return step{title: title, cost: cost, code: a.shuffling(in).Shuffle(), routes: true, edit: func(e *experiment.Experiment) {
		if e.Shuffle.Combine, e.Shuffle.Salt = in.Combine, in.Salt; in.Reducers == a.shuffle.Inputs.Reducers {
			return
		}
		if e.Shuffle.Reducers = in.Reducers; a.API.SQL && len(in.Key) > 0 {
			e.Conf[conf.ShufflePartitions] = strconv.Itoa(in.Reducers) // A join goes by this.
		}
	}}
}

func (a *adviser) shuffling(in experiment.ShuffleInputs) export.Shuffling {
	s := export.Shuffling{Caching: a.caching(a.Level), ShuffleInputs: in, SQL: a.API.SQL, SaltColumn: "salt"}
	if !s.SQL {
		return s
	}
	route, _ := shuffle.NewRoute(a.Work, a.shuffle.Tasks) // It has been predicted.
	s.Paths = route.Columns()
	for _, path := range s.Paths {
		for i := range path {
			path[i] = a.inFiles(path[i])
		}
	}
	for slices.ContainsFunc(a.shuffle.Fields, func(name string) bool { return strings.EqualFold(a.inFiles(name), s.SaltColumn) }) {
		s.SaltColumn += "_"
	}
	return s
}

func (a *adviser) tryCombining() {
	if in := a.shuffle.Inputs; len(in.Key) > 0 && !in.Combine && !a.API.SQL {
		in.Combine, in.Salt = true, nil
		a.offer(combineID, nil, a.try(a.reroute(in, "combine first, with reduceByKey in place of groupByKey",
			"This holds only where the job reduces each key's values to one of about the same size, such as a sum: not for a join, or where it needs them all.")))
	}
}

// tryReducers goes to the sensible number, or past a pattern in the keys' hash codes to a prime.
// Fewer are tried only where the cluster is known, since they could leave its cores idle.
func (a *adviser) tryReducers(own *report.ShuffleRow) {
	now, sensible := a.shuffle.Inputs.Reducers, own.SensibleReducers
	to := func(n int, evens bool, cost string) *trial {
		in := a.shuffle.Inputs
		in.Reducers = n
		s := a.reroute(in, "shuffle to "+words.Count(n, "reducer"), cost+" The other side of a join needs the same number.")
		s.evens = evens
		return a.try(s)
	}
	counts := []int{max(now, sensible)}
	if own.Skewed {
		counts = append(counts, primeFrom(counts[0]))
	}
	var variants []*trial
	for _, n := range slices.Compact(counts) {
		if n == now || n > experiment.MaxReducers {
			continue
		}
		if t := to(n, true, "More reducers make more and smaller blocks."); t != nil {
			t.variant, variants = words.Count(n, "reducer"), append(variants, t)
		}
	}
	a.offer("reducers", nil, variants...)
	if cluster := a.Experiment.Cache; sensible < now && !own.Skewed && cluster.Executors+cluster.Cores > 0 {
		a.offer("fewer-reducers", nil, to(sensible, false, "Each reducer reads more, and fewer tasks share the work that follows."))
	}
}

func mostRecords(row *report.ShuffleRow) (most int64) {
	for _, reducer := range row.Reducers {
		most = max(most, reducer.Records)
	}
	return most
}

func primeFrom(n int) int {
	for divisor := 2; divisor*divisor <= n; divisor++ {
		if n%divisor == 0 {
			n, divisor = n+1, 1
		}
	}
	return n
}

// trySalt parts the keys that are more than a reducer's share. Parts meet in reducers by chance, so
// it goes down to half a share each, or as a variant not so far.
func (a *adviser) trySalt(own *report.ShuffleRow) {
	const leastOfHottest = 10
	in := a.shuffle.Inputs
	if !own.Skewed {
		return
	}
	if in.Salt != nil {
		unsalted := a.try(step{edit: func(e *experiment.Experiment) { e.Shuffle.Salt = nil }})
		if unsalted == nil {
			return
		}
		own = unsalted.moved
	}
	share := own.Records / int64(in.Reducers)
	var hashes []int32
	var names []string
	for _, k := range own.Keys {
		if k.Records > share && k.Records*leastOfHottest >= own.Keys[0].Records {
			if names = append(names, k.Text); !slices.Contains(hashes, k.Hash) {
				hashes = append(hashes, k.Hash)
			}
		}
	}
	if hashes == nil {
		return
	}
	enough, _ := slices.BinarySearch(saltWays, int(2*own.Keys[0].Records/max(share, 1)))
	enough = min(max(enough, 1), len(saltWays)-1)
	var variants []*trial
	for _, ways := range saltWays[enough-1 : enough+1] {
		in.Salt = &experiment.Salt{Ways: ways, Hashes: hashes}
		s := a.reroute(in, fmt.Sprintf("salt %s %d ways", hotKeys(names), ways), fmt.Sprintf(
			"Every record carries a salt. A grouping then has up to %[1]d groups for a hot key, which a second shuffle by the key alone must merge. "+
				"A join's other side must copy each hot key's records %[1]d times, so the join must be inner, or keep only this side's unmatched records.", ways))
		s.evens = true
		if t := a.try(s); t != nil {
			t.variant, variants = fmt.Sprintf("%d ways", ways), append(variants, t)
		}
	}
	a.offer("salt", nil, variants...)
}

func hotKeys(names []string) string {
	if len(names) == 1 {
		return "the key " + names[0]
	}
	return "the " + strconv.Itoa(len(names)) + " most frequent keys"
}
