package shuffle

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// The salt here is that of the code which export.Shuffling writes.

// saltType is a box, since generic code makes the tuple of key and salt, and so never a specialised one.
func saltType() *schema.Type { return &schema.Type{Kind: schema.Int, Boxed: true} }

func (r *Route) takeSalt(salt *experiment.Salt) error {
	if salt == nil || r.Combine || r.RoundRobin() {
		return nil
	}
	if min(salt.Ways, len(salt.Hashes)) < 1 || max(salt.Ways, len(salt.Hashes)) > experiment.MaxSalt {
		return fmt.Errorf("a salt cannot part %d keys %d ways; give from 1 to %d of each", len(salt.Hashes), salt.Ways, experiment.MaxSalt)
	}
	r.Salt = salt
	return nil
}

// firstRow returns the number of a task's first record: monotonically_increasing_id() in a Dataset.
func (r *Route) firstRow(task int) int64 {
	if r.Key.sql {
		return int64(task) << 33
	}
	return int64(task)
}

func (r *Router) salt(b *record.Batch, p *Pair) {
	if slices.Contains(r.Salt.Hashes, p.KeyHash) {
		p.Salt = int32(r.row % int64(r.Salt.Ways))
	}
	r.row++
	if salt := record.Int(int64(p.Salt)); r.Key.sql {
		var column [4]byte
		binary.LittleEndian.PutUint32(column[:], uint32(p.Salt))
		p.Key, p.Hash = salt, int32(jvm.Murmur3(column[:], uint32(p.KeyHash)))
	} else {
		p.Key = b.Add(p.Key, b.Add(salt))
		p.Hash = r.inspector.HashCode(r.model.Root.Items[0], b, p.Key)
	}
}

// Identify is Key.AppendID for the task's next record, with its salt. Pair may then be asked of that
// same record, and of no other.
func (r *Router) Identify(dst []byte, b *record.Batch, v record.Value) (_ []byte, hasNull bool) {
	if r.Salt != nil {
		r.row = r.identified
		p, _ := r.Pair(b, v) // The task that writes the record fails on it too.
		dst, r.row, r.identified = binary.AppendUvarint(dst, uint64(p.Salt)), r.identified, r.identified+1
	}
	return r.Key.AppendID(dst, b, v)
}

// KeyText is Key.Text, with the salt of a hot key.
func (r *Route) KeyText(b *record.Batch, v record.Value, keyHash, salt int32) string {
	if r.Salt == nil || !slices.Contains(r.Salt.Hashes, keyHash) {
		return r.Key.Text(b, v)
	}
	return fmt.Sprintf("%s with salt %d", r.Key.Text(b, v), salt)
}
