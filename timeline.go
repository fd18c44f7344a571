package slideseer

import (
	"encoding/json"
	"fmt"
	"sort"
	"time"
)

// A Timeline says which slide of a deck is shown at each moment of a talk.
// With an [Alignment] of the same deck, it ties the talk to its paper.
//
// Its methods never panic, but their answers only mean something for the deck
// and the transcript that it was made from. [Timeline.Validate] checks that.
type Timeline struct {
	// Method names the way it was made, and Version the revision of that way.
	Method  string `json:"method"`
	Version int    `json:"version"`
	// DeckFingerprint and TranscriptFingerprint identify what was aligned.
	DeckFingerprint       Hash `json:"deck_fingerprint"`
	TranscriptFingerprint Hash `json:"transcript_fingerprint"`
	// Segments are in order of time and do not overlap. A slide that the speaker
	// returns to has several, and one that is skipped has none.
	Segments []Segment `json:"segments"`
	Warnings []Warning `json:"warnings,omitempty"`
}

// A Segment is a stretch of a talk, from Start up to but not including End,
// during which one slide is shown.
type Segment struct {
	Slide int           `json:"slide"`
	Start time.Duration `json:"start_ns"`
	End   time.Duration `json:"end_ns"`
	// Confidence is from 0 to 1.
	Confidence float64 `json:"confidence"`
}

// SlideAt returns the slide that is shown at a moment, or false if none is.
func (t *Timeline) SlideAt(moment time.Duration) (slide int, shown bool) {
	if t == nil {
		return 0, false
	}
	i := sort.Search(len(t.Segments), func(i int) bool { return t.Segments[i].End > moment })
	if i == len(t.Segments) || t.Segments[i].Start > moment {
		return 0, false
	}
	return t.Segments[i].Slide, true
}

// Showing returns, in order of time, the segments in which any of the given
// slides is shown. To go from a paper to its talk, give it [Alignment.Slides].
func (t *Timeline) Showing(slides ...int) []Segment {
	if t == nil {
		return nil
	}
	wanted := make(map[int]bool, len(slides))
	for _, slide := range slides {
		wanted[slide] = true
	}
	var segments []Segment
	for _, s := range t.Segments {
		if wanted[s.Slide] {
			segments = append(segments, s)
		}
	}
	return segments
}

// LinkAt returns the link, in an alignment of the same deck, of the slide that
// is shown at a moment: the paragraphs that the speaker is presenting. The link
// is nil if no slide is shown or the slide has no counterpart.
func (t *Timeline) LinkAt(a *Alignment, moment time.Duration) Link {
	slide, shown := t.SlideAt(moment)
	if !shown || a == nil || slide < 0 || slide >= len(a.Links) {
		return Link{}
	}
	return a.Links[slide]
}

// Validate reports whether t fits deck and transcript. It returns an
// [ErrMismatch] if t was made from others, and an [ErrInvalid] if a value in
// any of the three is out of range.
func (t *Timeline) Validate(deck *Deck, transcript *Transcript) error {
	if err := transcript.Validate(); err != nil {
		return err
	}
	if err := t.validateDeck(deck); err != nil {
		return err
	}
	if t.TranscriptFingerprint != transcript.Fingerprint() {
		return fmt.Errorf("%w: the timeline was made from another transcript", ErrMismatch)
	}
	return nil
}

func (t *Timeline) validateDeck(deck *Deck) error {
	if t == nil {
		return fmt.Errorf("%w: nil Timeline", ErrInvalid)
	}
	if err := deck.Validate(); err != nil {
		return err
	}
	if t.DeckFingerprint != deck.Fingerprint() {
		return fmt.Errorf("%w: the timeline was made from another deck", ErrMismatch)
	}
	var last time.Duration
	for i, s := range t.Segments {
		switch {
		case s.Slide < 0 || s.Slide >= len(deck.Slides):
			return fmt.Errorf("%w: Segments[%d] shows slide %d, of %d", ErrInvalid, i, s.Slide, len(deck.Slides))
		case s.Start < last || s.End <= s.Start:
			return fmt.Errorf("%w: Segments[%d] runs from %v to %v, and may start at %v at the earliest", ErrInvalid, i, s.Start, s.End, last)
		case !(0 <= s.Confidence && s.Confidence <= 1):
			return fmt.Errorf("%w: Segments[%d] has confidence %v", ErrInvalid, i, s.Confidence)
		}
		last = s.End
	}
	return nil
}

// plainTimeline has the fields of a Timeline without its methods.
type plainTimeline Timeline

// MarshalJSON encodes t with its format version.
func (t Timeline) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		stamp
		plainTimeline
	}{stamp{formatVersion}, plainTimeline(t)})
}

// UnmarshalJSON decodes t, refusing a newer format with [ErrVersion].
func (t *Timeline) UnmarshalJSON(data []byte) error {
	return unmarshalStamped(data, (*plainTimeline)(t))
}
