package report

// Remarks lists the notes on the shuffle, and then those on its rows and their failures, each once.
func (s *Shuffle) Remarks() []string {
	var remarks Notes
	remarks.Merge(s.Notes)
	for _, row := range s.Codecs {
		if row.Error != "" {
			remarks.Add(OfFormat, row.ID+" fails: "+row.Error)
		}
		for _, note := range row.Notes {
			if note.Code == SmallBlocks {
				note.Text = row.ID + ": " + note.Text
			}
			remarks.Add(note.Code, note.Text)
		}
	}
	return remarks.Texts()
}
