package schema

import (
	"fmt"
	"slices"
)

// Share marks just these fields as Shared. Each is named by its ID, or by its own name if no other
// class has a field of that name. After an error, no field has changed.
func (s *Schema) Share(fieldIDs []string) error {
	byID, byName := map[string][]*Field{}, map[string][]*Field{}
	for _, c := range s.Classes {
		for _, f := range c.Fields {
			if !f.Synthetic {
				byID[f.ID()], byName[f.Name] = append(byID[f.ID()], f), append(byName[f.Name], f)
			}
		}
	}
	shared := map[*Type]bool{} // which the copies of an inherited field have in common
	for _, id := range fieldIDs {
		fields := byID[id]
		if fields == nil {
			fields = byName[id]
			if i := slices.IndexFunc(fields, func(f *Field) bool { return f.Type != fields[0].Type }); i >= 0 {
				return fmt.Errorf("cannot share %q: it could be %s or %s; name one of them", id, fields[0].ID(), fields[i].ID())
			}
		}
		if fields == nil {
			return fmt.Errorf("cannot share %q: there is no such field; name one as Class.field", clip(id))
		}
		for _, f := range fields {
			if f.Type.IsRaw() {
				return fmt.Errorf("cannot share %s: a %s is a primitive, not an object", f.ID(), f.Type)
			}
			shared[f.Type] = true
		}
	}
	for _, c := range s.Classes {
		for _, f := range c.Fields {
			f.Shared = shared[f.Type]
		}
	}
	return nil
}
