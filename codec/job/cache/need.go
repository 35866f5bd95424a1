package cache

// Need returns the least storage memory of one executor with which a first pass leaves every
// partition in memory. It ignores the shape's Limit, and is meaningless at DISK_ONLY.
func (s Shape) Need(level Level, partitions []Partition) int64 {
	var need int64
	for executor := range min(s.Executors, len(partitions)) {
		var stored, waveBytes int64
		wavePeak, tasks := JobBroadcast.Value, 0 // the first wave pins the job's code
		for i := executor; i < len(partitions); i += s.Executors {
			if tasks++; tasks > s.Cores {
				stored, waveBytes, wavePeak, tasks = stored+waveBytes, 0, 0, 1
			}
			waveBytes += partitions[i].Bytes
			wavePeak += level.peak(partitions[i].Profile)
			need = max(need, stored+wavePeak)
		}
	}
	return need
}

// NeedAlike is Need for count partitions that are all like p, at a cost independent of count.
func (s Shape) NeedAlike(level Level, p *Profile, count int) int64 {
	tasks, cores := int64((count+s.Executors-1)/s.Executors), int64(s.Cores)
	headroom := level.peak(p) - p.Bytes
	inFullWaves := tasks / cores * cores
	need := max(tasks*p.Bytes+(tasks-inFullWaves)*headroom, JobBroadcast.Value+min(tasks, cores)*level.peak(p))
	if inFullWaves > 0 {
		need = max(need, inFullWaves*p.Bytes+cores*headroom)
	}
	return need
}

// peak returns the room that a block needs to end in memory.
func (l Level) peak(p *Profile) int64 {
	if l.promotesBySize() {
		return p.Bytes
	}
	return p.Peak()
}
