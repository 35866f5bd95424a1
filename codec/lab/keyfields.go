package lab

import "github.com/kryoscope/kryoscope/codec/job/shuffle"

// KeyFields lists fields that a shuffle's key can be made of, whatever the key now is.
func (l *Lab) KeyFields() ([]string, error) {
	if err := l.needsRecords(); err != nil {
		return nil, err
	}
	return shuffle.Paths(l.work.Data.Schema().Root, l.work.API.SQL), nil
}
