package lab

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// sampleFootprint bounds the records that stay in memory. Later ones are read again when needed.
const sampleFootprint = 24 << 20

// survey is what the first pass over the records found.
type survey struct {
	records int64
	// partial is set when the source goes on after these records.
	partial bool
	notes   []string
	nulls   record.Nulls

	// sample holds the first sampled records.
	sample  []*record.Batch
	sampled int64

	// census is nil where Kryo refuses the types, for the reason in censusErr.
	census    *kryo.Census
	censusErr error
}

var errEnough = errors.New("enough records were read")

func (l *Lab) takeSurvey(ctx context.Context) (*survey, error) {
	s := &survey{nulls: record.Nulls{}}
	s.startCensus(l)
	reader, err := l.file.Records(l.schema)
	if err != nil {
		return nil, problem(experiment.InRecords, err)
	}
	footprint := 0
	s.partial, err = l.read(ctx, "Reading the records", reader, func(b *record.Batch) error {
		if footprint >= sampleFootprint && l.options.CacheOnly && l.registrationsAreSettled() {
			return errEnough
		}
		if footprint < sampleFootprint {
			footprint += b.Footprint()
			s.sample, s.sampled = append(s.sample, b.Clone()), s.sampled+int64(len(b.Records))
		}
		s.records += int64(len(b.Records))
		for _, v := range b.Records {
			s.nulls.Observe(b, l.schema.Root, v)
		}
		return s.count(b)
	})
	if err != nil {
		return nil, err
	}
	if s.records == 0 {
		return nil, problemf(experiment.InRecords, "there are no records; give at least one row of data")
	}
	s.notes = reader.Notes()
	return s, nil
}

func (l *Lab) registrationsAreSettled() bool {
	return l.experiment.Register != nil || !slices.Contains(l.codecs, experiment.KryoRegistered) || isFlat(l.schema.Root)
}

// retakeCensus returns the survey with the census that the lab's present settings give.
func (l *Lab) retakeCensus(ctx context.Context) (*survey, error) {
	s := *l.survey
	s.startCensus(l)
	return &s, l.eachBatch(ctx, "Listing the classes", s.count)
}

func (s *survey) startCensus(l *Lab) {
	s.census, s.censusErr = kryo.NewCensus(wire.Spec{Schema: l.schema, Conf: kryoSettings(l.settings)})
}

// kryoSettings returns the part of s that the census depends on.
func kryoSettings(s conf.Settings) conf.Settings {
	return conf.Settings{Spark: s.Spark, KryoUnsafe: s.KryoUnsafe, ReferenceTracking: s.ReferenceTracking, RegistrationRequired: s.RegistrationRequired}
}

func (s *survey) count(b *record.Batch) error {
	if s.censusErr == nil {
		for _, v := range b.Records {
			s.census.Add(b, v)
		}
	}
	return nil
}

// read visits the reader's batches up to the lab's limit, or until visit returns errEnough. It
// reports whether records were left unread.
func (l *Lab) read(ctx context.Context, step string, reader *text.Reader, visit func(*record.Batch) error) (partial bool, err error) {
	var b record.Batch
	for seen := int64(0); ; {
		l.progress(step, reader.Offset(), l.source.Size())
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if err := reader.Next(&b); errors.Is(err, io.EOF) {
			return false, nil
		} else if err != nil {
			return false, problem(experiment.InRecords, err)
		}
		seen += int64(len(b.Records))
		if limit := l.options.Limit; limit > 0 && seen > limit {
			b.Records, partial = b.Records[:int64(len(b.Records))-(seen-limit)], true
		}
		if err := visit(&b); errors.Is(err, errEnough) {
			return true, nil
		} else if err != nil || partial {
			return partial, err
		}
	}
}

// eachBatch visits all the records in order. The batch is valid only during the call.
func (l *Lab) eachBatch(ctx context.Context, step string, visit func(*record.Batch) error) error {
	if l.survey.sampled == l.survey.records {
		return l.eachSampled(ctx, step, visit)
	}
	reader, err := l.file.Records(l.schema)
	if err == nil {
		_, err = l.read(ctx, step, reader, visit)
	}
	return err
}

// eachSampled visits the records that are in memory.
func (l *Lab) eachSampled(ctx context.Context, step string, visit func(*record.Batch) error) error {
	for i, b := range l.survey.sample {
		l.progress(step, int64(i), int64(len(l.survey.sample)))
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(b); errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// head returns the first of the sampled batches, up to about this footprint, and their records.
func (s *survey) head(footprint int) (batches []*record.Batch, records int) {
	for _, b := range s.sample {
		batches, records = append(batches, b), records+len(b.Records)
		if footprint -= b.Footprint(); footprint <= 0 {
			break
		}
	}
	return batches, records
}
