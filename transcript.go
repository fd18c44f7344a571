package slideseer

import (
	"fmt"
	"sort"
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

// Duration returns when the speech ends. It is zero if t has no times.
func (t *Transcript) Duration() time.Duration {
	var end time.Duration
	for _, c := range t.Cues {
		end = max(end, c.End)
	}
	return end
}

// CueAt returns the last cue that has started at a moment, which through a
// pause is the one before the pause. It returns false before the first cue, and
// if t has no times.
func (t *Transcript) CueAt(moment time.Duration) (cue int, ok bool) {
	if t == nil || len(t.Cues) == 0 || t.Cues[len(t.Cues)-1].End == 0 {
		return 0, false
	}
	started := sort.Search(len(t.Cues), func(i int) bool { return t.Cues[i].Start > moment })
	return max(started-1, 0), started > 0
}

// Fingerprint identifies the text of t's cues and their times, to the
// millisecond. It is the same in every release.
func (t *Transcript) Fingerprint() Hash {
	f := newFingerprint("transcript")
	for _, c := range t.Cues {
		f.text(c.Text)
		f.count(int(c.Start.Milliseconds()))
		f.count(int(c.End.Milliseconds()))
	}
	return f.sum()
}
