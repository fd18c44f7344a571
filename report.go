package slideseer

// A Warning reports a part of the input that could not be used. The rest of
// the result is sound.
type Warning struct {
	// Place is where it happened, for people: "slide 4", "line 120". It is
	// empty if the warning is about the whole input.
	Place   string `json:"place,omitempty"`
	Message string `json:"message"`
}

// String returns the place and the message on one line.
func (w Warning) String() string {
	if w.Place == "" {
		return w.Message
	}
	return w.Place + ": " + w.Message
}

// Progress is what a long job tells the Progress callback in its options. A
// job never calls the callback concurrently with itself, and waits for it.
type Progress struct {
	// Stage names the step under way, for people: "reading pages".
	Stage string `json:"stage"`
	// Done counts the finished units of this stage.
	Done int `json:"done"`
	// Total is the number of units in this stage, or 0 if it is not known.
	Total int `json:"total"`
}
