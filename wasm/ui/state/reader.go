package state

// reader is what the App knows of the Parquet reader, which the first engine lacks. That engine
// goes on answering for other records while the reader is on its way.
type reader struct {
	// neededAt is the revision of the records that wait for it, or -1.
	neededAt int
	fetching bool
	// failure says why the last download failed.
	failure string
}

// AwaitsReader reports whether nothing can be answered until the Parquet reader is there, and why
// it is not on its way, if so.
func (a *App) AwaitsReader() (waiting bool, failure string) {
	if a.reader.neededAt != a.revisions.source {
		return false, ""
	}
	return true, a.reader.failure
}

// FetchReader downloads the reader, and starts an engine that has it.
func (a *App) FetchReader() {
	if a.reader.fetching {
		return
	}
	a.reader.fetching, a.reader.failure = true, ""
	a.host.FetchReader(func(err error) {
		if a.reader.fetching = false; err != nil {
			a.reader.failure = err.Error()
			return
		}
		a.reader.neededAt = -1
		a.StartEngine()
	})
}
