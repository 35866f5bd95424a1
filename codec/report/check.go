package report

// Check is the answer for a project's CI.
type Check struct {
	Job    Job  `json:"job"`
	Passed bool `json:"passed"`
	// Findings has one for each sort of check, made or not.
	Findings []Finding `json:"checks"`
	// Measured is nil without records, and where Spark would throw.
	Measured *Baseline `json:"measured,omitempty"`
	Notes    Notes     `json:"notes,omitempty"`
}

// Status is how one check ended.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Finding is the result of one check.
type Finding struct {
	// ID is "registrations", "throws", "budget" or "baseline".
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Message says what was found, and Details has a line for each of Classes or Fields.
	Message string   `json:"message"`
	Details []string `json:"details,omitempty"`
	// Classes names those that are missing, and Fields those that are largest or that grew.
	Classes []string `json:"classes,omitempty"`
	Fields  []string `json:"fields,omitempty"`
}

// Baseline is a size to hold later ones to. It is also the content of a baseline's file.
type Baseline struct {
	// Form is as in Held.
	Form      string  `json:"form"`
	Records   int64   `json:"records"`
	Bytes     int64   `json:"bytes"`
	PerRecord float64 `json:"bytes_per_record"`
	Basis     Basis   `json:"basis"`
	// Fields has the uncompressed bytes a record in the job's codec, by field. The key of those
	// outside any field is empty.
	Fields  map[string]float64 `json:"fields"`
	LeftOut []string           `json:"left_out,omitempty"`
}
