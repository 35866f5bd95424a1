package cache

// Splits is how textFile cuts one file.
type Splits struct {
	Count int64
	// Size is the length of each split but the last, which takes the rest of the file.
	Size, FileBytes int64
}

// TextFile cuts a file as sc.textFile(file, requested) does. Count may exceed requested.
func TextFile(fileBytes int64, requested int, blockSize int64) Splits {
	const slack = 1.1 // Hadoop lets the last split run over, rather than leave a sliver
	size := max(1, min(fileBytes/int64(requested), blockSize))
	count := max(1, fileBytes/size)
	if last := fileBytes - (count-1)*size; float64(last)/float64(size) > slack {
		count++
	}
	return Splits{Count: count, Size: size, FileBytes: fileBytes}
}

// At returns the range of the i-th split.
func (s Splits) At(i int) (start, length int64) {
	start = int64(i) * s.Size
	if int64(i) == s.Count-1 {
		return start, s.FileBytes - start
	}
	return start, s.Size
}

// Owner returns the split that reads the line starting at offset. A split skips the line that
// starts on its first byte, and reads the one that starts just past its end.
func (s Splits) Owner(offset int64) int { return int(min(max(offset-1, 0)/s.Size, s.Count-1)) }
