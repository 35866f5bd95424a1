package measure

import (
	"errors"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// ErrNoRecords is the error of whatever needs a record, where there is none.
var ErrNoRecords = errors.New("there are no records; give at least one row of data")

// Empty returns types without records. Nothing can be measured on them.
func Empty(s *schema.Schema, o Options) *Data {
	return &Data{Source: typesAlone{s}, Options: o, Nulls: record.Nulls{}}
}

type typesAlone struct{ schema *schema.Schema }

func (t typesAlone) Schema() *schema.Schema { return t.schema }

func (typesAlone) Index() source.Index { return nil }

func (typesAlone) Bytes() (all, headers int64) { return 0, 0 }

func (typesAlone) Records() (source.Reader, error) { return nil, ErrNoRecords }

func (typesAlone) Partitions(source.Cut) (source.Partitions, error) { return nil, ErrNoRecords }
