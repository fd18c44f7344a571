package slideseer

// A Span is the run of indexes from Start up to but not including End. What it
// counts (paragraphs, slides, bytes of text) is said where it is used.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Len returns the number of indexes in s.
func (s Span) Len() int { return max(s.End-s.Start, 0) }

// Contains reports whether i is in s.
func (s Span) Contains(i int) bool { return s.Start <= i && i < s.End }

// Overlaps reports whether s and t share an index.
func (s Span) Overlaps(t Span) bool { return max(s.Start, t.Start) < min(s.End, t.End) }

// within reports whether s is a run of at least one of n items.
func (s Span) within(n int) bool { return 0 <= s.Start && s.Start < s.End && s.End <= n }
