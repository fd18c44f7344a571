package slideseer

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"
)

// WriteChapters writes t as a WebVTT file for a video player's
// <track kind="chapters">. Each segment is a chapter, named by its slide's
// number from 1 and its title in deck.
func (t *Timeline) WriteChapters(w io.Writer, deck *Deck) error {
	if w == nil {
		return fmt.Errorf("%w: nil Writer", ErrInvalid)
	}
	if err := t.validateDeck(deck); err != nil {
		return err
	}
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\x00", "")
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "WEBVTT\n")
	for _, s := range t.Segments {
		if s.Start.Milliseconds() == s.End.Milliseconds() {
			continue // the format has no shorter time, and a cue must have a length
		}
		name := fmt.Sprintf("Slide %d", s.Slide+1)
		if title := deck.Slides[s.Slide].Title(); title != "" {
			name += ": " + escape.Replace(strings.ToValidUTF8(title, "\ufffd"))
		}
		fmt.Fprintf(out, "\n%s --> %s\n%s\n", webVTTTime(s.Start), webVTTTime(s.End), name)
	}
	return out.Flush()
}

func webVTTTime(t time.Duration) string {
	ms := t.Milliseconds()
	return fmt.Sprintf("%02d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
}
