package advice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/reshape"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/codec/words"
)

// A selection is tried if the sample says that it saves this share of the cache.
const worthSelecting = 0.02

// mostDropped is the most columns that one change gives up.
const mostDropped = 5

// columnCost is what the sample says of a column that the job selects.
type columnCost struct {
	name     string
	isStruct bool
	// share is its part of the cache, and flat what it would come to flattened.
	share, flat float64
}

// trySelections chooses columns by the sample, so it reads the records for three trials at most.
func (a *adviser) trySelections() {
	if a.err != nil || a.now.failed || a.Columns == nil {
		return
	}
	costs := a.columnCosts()
	var structs []string
	var saved float64
	for _, c := range costs {
		if c.isStruct && !a.isKey(c.name) && c.flat < 0.9*c.share {
			structs, saved = append(structs, c.name), saved+c.share-c.flat
		}
	}
	if saved >= worthSelecting {
		a.cards = append(a.cards, []*trial{a.reopen("flatten", a.flattening(structs))})
	}
	a.tryDropping(costs)
}

// columnCosts returns nil if Spark would fail on the sample's flattened columns.
func (a *adviser) columnCosts() (costs []columnCost) {
	spec, blockRows := a.Spec(), a.rows/int64(max(a.partitions, 1))
	var structs []string
	for _, c := range a.Columns {
		if c.Struct && !c.Dropped && !c.Flattened {
			structs = append(structs, c.Name)
		}
	}
	now, err := forecast.ColumnBytes(spec, a.sample.Batches, blockRows)
	flat, flatErr := reshape.Select(spec.Schema, nil, structs)
	then := now
	if err = cmp.Or(err, flatErr); err == nil && structs != nil {
		batches := flat.Copies(spec.Schema, a.sample.Batches)
		spec.Schema = flat.Schema
		then, err = forecast.ColumnBytes(spec, batches, blockRows)
	}
	if err != nil {
		return nil
	}
	var total float64
	for _, bytes := range now {
		total += float64(bytes)
	}
	for i, selected := range report.Selection(a.Columns) {
		if from := selected.Path[0]; i == 0 || costs[len(costs)-1].name != from {
			costs = append(costs, columnCost{name: from, isStruct: flat.Columns[i].Flattened})
		}
		c, width := &costs[len(costs)-1], len(report.Selection(flat.Columns[i:i+1]))
		c.share += float64(now[i]) / total
		for _, bytes := range then[:width] {
			c.flat += float64(bytes) / total
		}
		then = then[width:]
	}
	return costs
}

func (a *adviser) flattening(structs []string) step {
	s := a.selecting(nil, structs)
	s.title = "flatten " + some(structs, "struct")
	s.cost = "Code must name the new columns, and a struct that is null can no longer be told from one whose fields all are."
	return s
}

// shuffledCosts weighs each column alone, in the rows and the compression of the shuffle.
func (a *adviser) shuffledCosts() (costs []columnCost) {
	const footprint = 256 << 10
	s, some, format := a.Data.Schema(), a.sample.Draw(footprint), shuffle.Own(a.Job)
	selected := report.Selection(a.Columns)
	names := make([]string, len(selected))
	for i, c := range selected {
		names[i] = c.Name
	}
	var total float64
	for i, c := range selected {
		alone, err := reshape.Select(s, slices.Concat(names[:i], names[i+1:]), nil)
		if err != nil {
			return nil
		}
		form := measure.Form{Spec: a.Spec()}
		form.Spec.Schema = alone.Schema
		codec, err := format.Compile(form.Spec)
		if err != nil {
			return nil
		}
		if form.NewEncoder = codec.NewEncoder; a.Settings.ShuffleCompress {
			form.Compression = a.Settings.CompressionCodec
		}
		var weights []measure.Weight
		if weights, a.err = measure.Weigh(a.Data.Over(a.ctx, "Weighing the columns", measure.Sample{Batches: alone.Copies(s, some.Batches)}), form); a.err != nil {
			return nil
		}
		if i == 0 || costs[len(costs)-1].name != c.Path[0] {
			costs = append(costs, columnCost{name: c.Path[0]})
		}
		costs[len(costs)-1].share += float64(weights[0].Bytes)
		total += float64(weights[0].Bytes)
	}
	for i := range costs {
		costs[i].share /= total
	}
	return costs
}

// isKey reports whether the shuffle's key needs a column, or one that the job has flattened it into.
func (a *adviser) isKey(column string) bool {
	i := slices.IndexFunc(a.Columns, func(c report.Selectable) bool { return c.Name == column })
	for _, c := range report.Selection(a.Columns[i : i+1]) {
		for _, key := range a.Experiment.Shuffle.Key {
			if strings.HasPrefix(strings.ToLower(key)+".", strings.ToLower(c.Name)+".") {
				return true
			}
		}
	}
	return false
}

// tryDropping makes one card of the costliest column, and of the few that take half the cache, or
// as much of it as does not fit.
func (a *adviser) tryDropping(costs []columnCost) {
	order.Sort(costs, func(x, y columnCost) int { return cmp.Compare(y.share, x.share) })
	wanted := 0.5
	if row := a.now.row; row != nil && !row.Fits && a.Level.Memory {
		wanted = max(wanted, 1-0.95*float64(row.MostRows)/float64(a.rows))
	}
	var card []*trial
	var names []string
	var share float64
	most := min(mostDropped, len(costs)-1)
	costs = slices.DeleteFunc(costs, func(c columnCost) bool { return a.isKey(c.name) })
	for i := 0; i < min(most, len(costs)) && share < wanted && costs[i].share >= worthSelecting; i++ {
		names, share = append(names, costs[i].name), share+costs[i].share
	}
	for _, n := range slices.Compact([]int{min(1, len(names)), len(names)}) {
		if n > 0 && a.err == nil {
			card = append(card, a.dropping(names[:n]))
		}
	}
	a.cards = append(a.cards, card)
}

func (a *adviser) dropping(names []string) *trial {
	id, them, what := "drop", "it", some(names, "column")
	if len(names) > 1 {
		id, them = "drop-"+strconv.Itoa(len(names)), "them"
	}
	s := a.selecting(names, nil)
	s.title = "drop " + what
	subject := "cache"
	if a.shuffle != nil {
		subject = "shuffle"
	}
	s.cost = "The " + subject + " loses the values of " + words.List(clipped(names)) + ". Do this only if nothing that reads the " + subject + " uses " + them + "."
	t := a.reopen(id, s)
	if t != nil {
		t.drops, t.variant = what, what+" dropped"
	}
	return t
}

// selecting returns the step that adds to the job's own choice of columns.
func (a *adviser) selecting(drop, flatten []string) step {
	columns := slices.Clone(a.Columns)
	for i := range columns {
		c := &columns[i]
		c.Dropped = c.Dropped || slices.Contains(drop, c.Name)
		c.Flattened = c.Flattened || slices.Contains(flatten, c.Name)
	}
	caching := a.caching(a.Level)
	caching.Columns = a.namedAsInFiles(columns)
	code := caching.Persist()
	if a.shuffle != nil {
		shuffling := a.shuffling(a.shuffle.Inputs)
		shuffling.Caching = caching
		code = shuffling.Shuffle()
	}
	return step{code: code, edit: func(e *experiment.Experiment) { e.Dropped, e.Flattened = report.Choices(columns) }}
}

// inFiles returns a column's name as Spark reads it, which an inferred class may spell otherwise.
func (a *adviser) inFiles(name string) string {
	if a.Types == job.Inferred {
		return text.KeyOf(name)
	}
	return name
}

func (a *adviser) namedAsInFiles(columns []report.Selectable) (named []report.Selectable) {
	for _, c := range columns {
		c.Name, c.Fields = a.inFiles(c.Name), slices.Clone(c.Fields)
		for i, f := range c.Fields {
			c.Fields[i] = report.StructField{Name: a.inFiles(f.Name), Column: a.inFiles(f.Column)}
		}
		named = append(named, c)
	}
	return named
}

// some names a few things, and counts more.
func some(names []string, noun string) string {
	const mostNamed = 3
	if len(names) > mostNamed {
		return words.Count(len(names), noun)
	}
	return words.List(clipped(names))
}

func clipped(names []string) (short []string) {
	for _, name := range names {
		short = append(short, words.Clip(name, 60))
	}
	return short
}
