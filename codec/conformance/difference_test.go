//go:build conformance

package conformance

import (
	"bytes"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// difference is a respect in which we are not as Spark is.
type difference struct {
	respect string
	detail  error
}

func (d *difference) String() string { return d.respect + ": " + d.detail.Error() }

// compare returns the first difference, or nil. It counts in compared what it could compare.
func (tr trial) compare(version conf.Version, compared map[string]int) (found *difference) {
	// A panic fails this case alone, which can then be shrunk.
	defer func() {
		if cause := recover(); cause != nil {
			found = &difference{"panic", fmt.Errorf("%v\n%s", cause, debug.Stack())}
		}
	}()
	d, err := tr.load(version)
	if err != nil {
		return &difference{"input", err}
	}
	tr.leeway = tr.leewayOf(d)
	for _, f := range []wire.Format{javaser.Format, kryo.Format, kryo.Registered} {
		if err := tr.compareBlock(d, f, compared); err != nil {
			return &difference{f.ID, err}
		}
	}
	if err := tr.compareClasses(d); err != nil {
		return &difference{"classes to register", err}
	}
	if !tr.inexactHeap {
		compared["heaps"]++
		if err := tr.compareHeaps(d); err != nil {
			return &difference{"heap", err}
		}
	}
	return nil
}

func (tr trial) compareBlock(d formattest.Data, f wire.Format, compared map[string]int) error {
	want := tr.spark.Blocks[f.ID]
	got, err := encodeBlock(d, f)
	switch {
	case err != nil || want.Error != "":
		compared["refusals"]++
		return tr.compareRefusal(err, want.Error)
	case !tr.tiedInTree && !bytes.Equal(got.Bytes, want.Bytes) && !differs(d, f):
		return fmt.Errorf("the codec says that its bytes are Spark's: %w", sameBytes(got.Bytes, want.Bytes))
	case tr.storedAddresses && f.ID == kryo.Registered.ID:
		compared["neither refuses"]++
		return nil
	case tr.unordered:
		compared["sizes alone"]++
		return sameSizes(d, f, got.Bytes, want.Bytes)
	}
	ours, theirs := maskUIDs(got.Bytes, tr.WithoutUID), maskUIDs(want.Bytes, tr.WithoutUID)
	err = sameBytes(ours, theirs)
	switch {
	case err == nil:
		compared["blocks"]++
	case f.ID == javaser.Format.ID && tr.storedHashes && sameButForStoredHashes(ours, theirs):
		compared["blocks but for stored hash codes"]++
	default:
		return err
	}
	if err := sameLists("flush", got.Flushes, want.Flushes); err != nil {
		return err
	}
	return sameLists("bytes emitted after record", got.Emitted, want.Emitted)
}

func differs(d formattest.Data, f wire.Format) bool {
	codec, err := f.Compile(d.Spec)
	return err == nil && codec.Facts().Differs
}

func encodeBlock(d formattest.Data, f wire.Format) (block trialBlock, err error) {
	codec, err := f.Compile(d.Spec)
	if err != nil {
		return block, err
	}
	var out wire.Output
	encoder := codec.NewEncoder()
	for _, b := range d.Batches {
		for _, v := range b.Records {
			if err := encoder.Encode(&out, b, v); err != nil {
				return block, err
			}
			block.Emitted = append(block.Emitted, out.Len()-int64(out.Held))
		}
	}
	encoder.Close(&out)
	block.Bytes, block.Flushes = out.Bytes, out.Flushes
	return block, nil
}

// sparkRefusal finds the cause in what Spark throws, and the class at fault.
var sparkRefusal = regexp.MustCompile(`(NotSerializableException|InvalidClassException|StackOverflowError|Class is not registered)(?:: ([\w.$]+\w))?`)

// recordRefusal is what Spark wraps Kryo's failure on a Java record in.
var recordRefusal = regexp.MustCompile(`Unable to create serializer|Failed to register classes with Kryo`)

func (tr trial) compareRefusal(ours error, thrown string) error {
	match := sparkRefusal.FindStringSubmatch(thrown)
	if ours != nil && strings.Contains(ours.Error(), "is a Java record") && tr.Has.Any(sample.JavaRecords) {
		// We name a record even where a missing registration would stop Spark before it.
		if recordRefusal.MatchString(thrown) || match != nil && tr.spark.Asked == nil {
			return nil
		}
	}
	if ours != nil && strings.Contains(ours.Error(), "InvalidClassException") && strings.Contains(thrown, "NotSerializableException") {
		return nil // Spark stops writing before it can fail to read.
	}
	if ours != nil && match != nil && strings.Contains(ours.Error(), match[1]) {
		class := match[2]
		// Of several classes that cannot be read back, we may name any.
		if namesClass := strings.Contains(class, ".") && match[1] != "InvalidClassException"; !namesClass || tr.unordered || strings.Contains(ours.Error(), class) {
			return nil
		}
	}
	return fmt.Errorf("we say %q, and Spark throws %.300q", fmt.Sprint(ours), thrown)
}

func (tr trial) compareClasses(d formattest.Data) error {
	if tr.spark.Asked == nil {
		return nil
	}
	census, err := kryo.NewCensus(d.Spec)
	if err != nil {
		return err
	}
	for _, b := range d.Batches {
		census.Add(b)
	}
	got, want := census.Needed(), slices.Clone(tr.spark.Asked)
	// Needed promises no order among those that only the others' registration brings in.
	ordered := min(len(census.Missing(nil)), len(want))
	if tr.unordered {
		ordered = 0
	}
	slices.Sort(got[ordered:])
	slices.Sort(want[ordered:])
	return sameLists("class", got, want)
}

func (tr trial) compareHeaps(d formattest.Data) error {
	for _, want := range tr.spark.Heaps {
		m := heap.New(d.Schema, d.Conf.Spark, want.CompressedOops)
		var got trialHeap
		partition := m.NewPartition()
		for _, b := range d.Batches {
			for _, v := range b.Records {
				got.Records = append(got.Records, m.Record(b, v))
				partition.Add(b, v)
			}
		}
		for _, slots := range tr.Slots {
			got.Arrays = append(got.Arrays, partition.Estimate(slots))
		}
		pointers := fmt.Sprintf("with compressed oops %t, ", want.CompressedOops)
		if err := sameLists(pointers+"record", got.Records, want.Records); err != nil {
			return err
		}
		if err := sameLists(pointers+"array", got.Arrays, want.Arrays); err != nil {
			return err
		}
	}
	return nil
}
