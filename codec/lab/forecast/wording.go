package forecast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/words"
)

func verdict(report *experiment.Cache, level cache.Level) string {
	var rows []*experiment.CacheRow
	for i := range report.Codecs {
		if report.Codecs[i].Error == "" {
			rows = append(rows, &report.Codecs[i])
		}
	}
	if len(rows) == 0 {
		return "Spark cannot cache these records with any of the chosen codecs."
	}
	smallest := slices.MinFunc(rows, func(a, b *experiment.CacheRow) int { return cmp.Compare(a.Bytes, b.Bytes) })
	if !level.Memory {
		return fmt.Sprintf("%s keeps nothing in memory. With %s the data takes %s on disk.", level.Name, smallest.Title, conf.FormatSize(smallest.Bytes))
	}
	fitting, shortages := outcomes(rows, level)
	switch {
	case len(shortages) == 0 && len(fitting) > 1:
		return fmt.Sprintf("Everything fits in memory, whichever of these you choose. With %s it takes %s.", subject(smallest, level), conf.FormatSize(smallest.Bytes))
	case len(shortages) == 0:
		return fmt.Sprintf("Everything fits in memory with %s, in %s.", fitting[0], conf.FormatSize(smallest.Bytes))
	case len(fitting) > 0:
		return fmt.Sprintf("Everything fits with %s. Memory runs short at task %s.", words.List(fitting), words.List(shortages))
	}
	sentence := fmt.Sprintf("It does not fit. Memory runs short at task %s.", words.List(shortages))
	switch {
	case smallest.SmallestHeap == "":
		return sentence
	case len(shortages) == 1:
		return fmt.Sprintf("%s It would fit a heap of %s.", sentence, smallest.SmallestHeap)
	default:
		return fmt.Sprintf("%s With %s it would fit a heap of %s.", sentence, subject(smallest, level), smallest.SmallestHeap)
	}
}

// outcomes names what fits, and says where the rest runs short.
func outcomes(rows []*experiment.CacheRow, level cache.Level) (fitting, shortages []string) {
	var seen []string
	for _, row := range rows {
		switch name := subject(row, level); {
		case slices.Contains(seen, name):
		case row.Fits:
			seen, fitting = append(seen, name), append(fitting, name)
		default:
			seen, shortages = append(seen, name), append(shortages, fmt.Sprintf("%d with %s", *row.FirstShortage, name))
		}
	}
	return fitting, shortages
}

// subject names what a row keeps in memory. Without serialization, the serializers are all alike.
func subject(row *experiment.CacheRow, level cache.Level) string {
	if !level.Serialized && row.ID != experiment.Columnar {
		return objectsTitle
	}
	return row.Title
}

const objectsTitle = "plain objects"

func notes(d *Data, j *job) (notes []string) {
	if !j.level.Serialized && slices.ContainsFunc(d.Codecs, func(c Codec) bool { return !c.Dataset }) {
		notes = append(notes, fmt.Sprintf("At %s memory holds plain objects, whichever the serializer. Choose %[1]s_SER to compare serializers in memory.", j.level.Name))
	}
	if !j.shape.Exact() {
		notes = append(notes, "Only one task at a time is exactly predictable, so places are estimates here. "+
			"They assume that executors take partitions in turn, and that an executor's tasks unroll in step.")
	}
	if d.Settings.RDDCompress && (j.level.Serialized || j.level.Disk) {
		notes = append(notes, fmt.Sprintf("Sizes under %s are estimates, usually within %s of Spark's.",
			d.Settings.CompressionCodec, words.Percent(compress.ErrorBound)))
	}
	if d.Settings.TestingMemory > 0 && j.inputs.StorageBytes == 0 {
		notes = append(notes, conf.TestingMemory+" is set, and stands in for the heap.")
	}
	if !j.compressedOops && j.level.Memory {
		notes = append(notes, "From a heap of 32g up, references take 8 bytes, so plain objects are larger.")
	}
	return notes
}

func rowNotes(row plan) (notes []string) {
	switch {
	case row.id == experiment.Objects && row.level.Disk:
		notes = append(notes, "What spills is written with "+row.disk.codec.Title+".")
	case row.memory.isDataset() && row.level != cache.MemoryAndDisk:
		notes = append(notes, "Dataset.cache() uses MEMORY_AND_DISK; this is Dataset.persist at "+row.level.Name+".")
	}
	if c := row.disk.codec; c != nil && c.Note != "" {
		notes = append(notes, c.Note)
	}
	return notes
}
