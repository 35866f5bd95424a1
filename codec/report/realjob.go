package report

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// RealJob is what a log or pasted settings tell of a job. A zero field is not known, and taking the
// job leaves that input as it is.
type RealJob struct {
	// Spark is a release, such as 3.4.1.
	Spark string `json:"spark,omitempty"`
	// API and Level are named as in an Experiment.
	API   string `json:"api,omitempty"`
	Level string `json:"level,omitempty"`
	// Settings are as conf.Kept leaves them, since a value that is not taken may be a secret.
	Settings []conf.Setting `json:"settings,omitempty"`
	// Whole says that the job had no other settings, so that the rest have their defaults.
	Whole bool `json:"whole,omitempty"`
	// Unread has the settings whose value is a variable or an expression, with its name as Value.
	Unread []conf.Setting `json:"unread,omitempty"`
	// Registers says that the job's code calls registerKryoClasses, whose classes only the types can name.
	Registers bool     `json:"registers,omitempty"`
	Notes     []string `json:"notes,omitempty"`

	Rows       int64 `json:"rows,omitempty"`
	Partitions int   `json:"partitions,omitempty"`
	Reducers   int   `json:"reducers,omitempty"`
	// These three are what ran, and so overrule the settings. StorageBytes is one executor's.
	Executors    int   `json:"executors,omitempty"`
	Cores        int   `json:"cores,omitempty"`
	StorageBytes int64 `json:"storage_bytes,omitempty"`
}

// Takeover says what taking a RealJob did to an experiment.
type Takeover struct {
	Changed []Changed `json:"changed"`
	// Each of the job's settings is in one of these three lists.
	Taken       []conf.Setting  `json:"taken"`
	NoEffect    []string        `json:"no_effect"`
	NotModelled []UnmodelledKey `json:"not_modelled"`
	Notes       []string        `json:"notes,omitempty"`
}

// Paragraphs words it for a terminal: each list that is not empty, and then the notes.
func (t Takeover) Paragraphs() (paragraphs []string) {
	var changed, taken, notModelled []string
	for _, c := range t.Changed {
		changed = append(changed, c.Input+": "+c.From+" → "+c.To)
	}
	for _, s := range t.Taken {
		taken = append(taken, s.Key+"="+s.Value)
	}
	for _, u := range t.NotModelled {
		notModelled = append(notModelled, u.Key+": "+u.Effect)
	}
	headings := []string{"Taken:", "Without effect on these figures:", "With an effect that is not modelled:", "Changed:"}
	for i, list := range [][]string{taken, t.NoEffect, notModelled, changed} {
		if len(list) > 0 {
			paragraphs = append(paragraphs, headings[i]+"\n  "+strings.Join(list, "\n  "))
		}
	}
	return append(paragraphs, t.Notes...)
}

// Changed is one input, in words, with its value before and after.
type Changed struct {
	Input string `json:"input"`
	From  string `json:"from"`
	To    string `json:"to"`
}

// UnmodelledKey is a setting that acts on the figures in a way that they do not show.
type UnmodelledKey struct {
	Key    string `json:"key"`
	Effect string `json:"effect"`
}
