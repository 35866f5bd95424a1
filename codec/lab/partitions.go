package lab

// Partitions returns how many the job's cache would have, and measures nothing.
func (l *Lab) Partitions() (int, error) {
	if err := l.needsRecords(); err != nil {
		return 0, err
	}
	_, partitions, err := l.forecasts.Extent(l.work)
	return partitions, err
}
