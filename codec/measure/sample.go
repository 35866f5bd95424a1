package measure

import "github.com/kryoscope/kryoscope/codec/record"

// Sample is some records in memory, in the order of their source.
type Sample struct {
	Batches []*record.Batch
	Records int
	// Footprint is the mean memory of one record.
	Footprint float64
}

// keeper keeps every stride-th batch, and doubles the stride whenever memory is full.
type keeper struct {
	batches                    []*record.Batch
	offered, stride, footprint int
}

func (k *keeper) offer(b *record.Batch) {
	if k.offered++; (k.offered-1)%k.stride != 0 {
		return
	}
	k.batches, k.footprint = append(k.batches, b.Clone()), k.footprint+b.Footprint()
	if k.footprint <= keptFootprint || len(k.batches) < 3 {
		return
	}
	all := k.batches
	k.batches, k.footprint, k.stride = nil, 0, 2*k.stride
	for i := 0; i < len(all); i += 2 {
		k.batches, k.footprint = append(k.batches, all[i]), k.footprint+all[i].Footprint()
	}
}

func (k *keeper) sample() Sample {
	s := Sample{Batches: k.batches}
	for _, b := range k.batches {
		s.Records += len(b.Records)
	}
	s.Footprint = float64(k.footprint) / float64(max(s.Records, 1))
	return s
}

// Slice returns the records from one number up to another.
func (s Sample) Slice(from, to int) Sample {
	part := Sample{Footprint: s.Footprint}
	for _, b := range s.Batches {
		if start, end := max(from, 0), min(to, len(b.Records)); start < end {
			view := *b
			view.Records = b.Records[start:end]
			part.Batches, part.Records = append(part.Batches, &view), part.Records+end-start
		}
		from, to = from-len(b.Records), to-len(b.Records)
	}
	return part
}

// At returns one record by its number.
func (s Sample) At(i int) (*record.Batch, record.Value) {
	batches := s.Batches
	for ; i >= len(batches[0].Records); batches = batches[1:] {
		i -= len(batches[0].Records)
	}
	return batches[0], batches[0].Records[i]
}

// Split cuts the records into so many even parts, none of them empty.
func (s Sample) Split(parts int) []Sample {
	all := make([]Sample, min(parts, s.Records))
	for i := range all {
		all[i] = s.Slice(i*s.Records/len(all), (i+1)*s.Records/len(all))
	}
	return all
}

// Draw is Take for records of about this footprint.
func (s Sample) Draw(footprint int) Sample {
	return s.Take(max(int(float64(footprint)/s.Footprint), 1))
}

// Take returns so many records from all through s. They come in a few long runs, since neighbours
// are what compression and encodings work on.
func (s Sample) Take(wanted int) Sample {
	const runs = 16
	if wanted >= s.Records {
		return s
	}
	drawn, parts := Sample{Footprint: s.Footprint}, s.Split(min(runs, wanted))
	for i, part := range parts {
		length := (i+1)*wanted/len(parts) - i*wanted/len(parts)
		run := part.Slice((part.Records-length)/2, (part.Records+length)/2)
		drawn.Batches, drawn.Records = append(drawn.Batches, run.Batches...), drawn.Records+run.Records
	}
	return drawn
}
