package compiler

import "fmt"

var shuffleFigures = []string{"moved", "pairs", "tasks", "blocks", "largest", "median"}

func (r *run) shuffleFigure(codec, name string) (float64, error) {
	shuffle, err := r.lab.Shuffle(r.ctx)
	if err != nil {
		return 0, err
	}
	for _, row := range shuffle.Codecs {
		if row.ID == codec && row.Error == "" {
			return float64(map[string]int64{
				"moved": row.Bytes, "pairs": row.Records, "tasks": int64(shuffle.Tasks), "blocks": row.Blocks,
				"largest": row.Reducers[row.Largest].Records, "median": row.Median.Records,
			}[name]), nil
		}
	}
	return 0, fmt.Errorf("the shuffle has no row for %s", codec)
}
