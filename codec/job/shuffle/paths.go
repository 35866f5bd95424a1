package shuffle

import "github.com/kryoscope/kryoscope/codec/schema"

// Paths is Fields, followed by the fields inside those, level by level while the list stays short.
func Paths(root *schema.Type, sql bool) []string {
	const deepest, most = 3, 300
	paths := Fields(root, sql)
	for i := 0; i < len(paths) && len(paths) < most; i++ {
		f, err := findField(root, paths[i], sql)
		if err != nil || len(f.steps) >= deepest {
			continue
		}
		inner, _ := choices(f.places[0], sql)
		for _, c := range inner {
			paths = append(paths, f.name+"."+c[0].name)
		}
	}
	return paths
}
