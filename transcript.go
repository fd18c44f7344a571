package slideseer

import (
	"fmt"
	"time"
)

// A Transcript is what was said in a talk or a lecture.
type Transcript struct {
	Title string `json:"title,omitempty"`
	// Language is a BCP 47 tag such as "en" or "de-CH", or empty if not known.
	Language string `json:"language,omitempty"`
	// Cues are in the order in which they start.
	Cues     []Cue     `json:"cues"`
	Source   Source    `json:"source,omitzero"`
	Warnings []Warning `json:"warnings,omitempty"`
}

// A Cue is a stretch of speech. Its times count from the start of the
// recording, and are zero in a transcript that has no times.
type Cue struct {
	Text  string        `json:"text"`
	Start time.Duration `json:"start_ns"`
	End   time.Duration `json:"end_ns"`
}

// Validate reports, as an [ErrInvalid], the first cue whose times are out of order.
func (t *Transcript) Validate() error {
	if t == nil {
		return fmt.Errorf("%w: nil Transcript", ErrInvalid)
	}
	var last time.Duration
	for i, c := range t.Cues {
		if c.Start < last || c.End < c.Start {
			return fmt.Errorf("%w: Cues[%d] runs from %v to %v, and may start at %v at the earliest", ErrInvalid, i, c.Start, c.End, last)
		}
		last = c.Start
	}
	return nil
}
