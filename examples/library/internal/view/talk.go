package view

import (
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/slideseer/slideseer/examples/library/internal/marks"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/extract/lecture"
)

// turnBytes is about the longest that a paragraph of speech gets.
const turnBytes = 700

// A Talk is a recording beside its transcript and the slide of the moment.
type Talk struct {
	// Media is the address of the recording if the library has it, from the moment.
	// IsVideo is set unless it is sound alone.
	Media   string
	IsVideo bool
	// Elsewhere leads to the moment in a recording that another site has.
	Elsewhere Anchor
	// Slide is the one shown at the moment, if there are slides.
	Slide *Thumbnail
	Turns []Turn
}

// A Turn is a stretch of speech over one slide.
type Turn struct {
	// Start leads to its first moment. It has no text if the captions have no times.
	Start Anchor
	Slide *Thumbnail
	// Opens is set unless the turn before was over the same slide.
	Opens bool
	Cues  []Cue
}

// A Cue is a line of the captions.
type Cue struct {
	Number  int
	Seconds float64
	Text    marks.Text
	Current bool
}

// TalkAt returns the talk at a moment, and the place of its slide.
func (w *Work) TalkAt(moment time.Duration) (*Talk, Place) {
	v := &Talk{Elsewhere: w.Elsewhere(moment)}
	if recording := w.Talk.Recording; recording.Present() {
		v.Media = fmt.Sprintf("%srecording#t=%s", w.URL(), seconds(moment))
		v.IsVideo = strings.HasPrefix(MediaType(recording), "video/")
	}
	var place Place
	transcript := w.Content.Transcript
	current, timed := transcript.CueAt(moment)
	length := 0
	for i, cue := range transcript.Cues {
		slide := w.shownAt(cue.Start)
		opens := i == 0 || number(slide) != number(v.Turns[len(v.Turns)-1].Slide)
		ended := i > 0 && strings.ContainsAny(transcript.Cues[i-1].Text[max(len(transcript.Cues[i-1].Text)-1, 0):], ".?!")
		if opens || length > turnBytes || length > turnBytes/2 && ended {
			turn := Turn{Slide: slide, Opens: opens}
			if transcript.Duration() > 0 {
				turn.Start = Anchor{Clock(cue.Start), w.MomentURL(cue.Start, i)}
			}
			v.Turns, length = append(v.Turns, turn), 0
		}
		last := &v.Turns[len(v.Turns)-1]
		last.Cues = append(last.Cues, Cue{i + 1, cue.Start.Seconds(), w.highlight(cue.Text, nil), timed && i == current})
		length += len(cue.Text)
		if slide != nil && (v.Slide == nil || i <= current) {
			v.Slide, place = slide, w.AtSlide(slide.Number-1)
		}
	}
	return v, place
}

func number(slide *Thumbnail) int {
	if slide == nil {
		return 0
	}
	return slide.Number
}

func (w *Work) shownAt(moment time.Duration) *Thumbnail {
	if w.Content.Timeline != nil {
		if slide, shown := w.Content.Timeline.SlideAt(moment); shown {
			return new(w.Thumbnail(slide))
		}
	}
	return nil
}

// spoken leads to the first cue that starts while a slide is shown, if there is one.
func (w *Work) spoken(slide int) Anchor {
	if w.Content.Timeline == nil {
		return Anchor{}
	}
	for _, segment := range w.Content.Timeline.Showing(slide) {
		for i, cue := range w.Content.Transcript.Cues {
			if cue.Start >= segment.Start && cue.Start < segment.End {
				return Anchor{Clock(cue.Start), w.MomentURL(cue.Start, i)}
			}
		}
	}
	return Anchor{}
}

// Elsewhere leads to a moment of the recording if only another site has it.
func (c Card) Elsewhere(moment time.Duration) Anchor {
	if recording := c.Talk.Recording; !recording.Present() && recording.URL != "" {
		if address, err := lecture.VideoLink(recording.URL, moment); err == nil {
			return Anchor{Clock(moment), address}
		}
	}
	return Anchor{}
}

var mediaTypes = map[string]string{
	".webm": "video/webm", ".ogv": "video/ogg", ".mov": "video/quicktime",
	".m4a": "audio/mp4", ".mp3": "audio/mpeg", ".opus": "audio/ogg", ".ogg": "audio/ogg", ".wav": "audio/wav",
}

// MediaType returns the type of a recording by its name. It is always one of video or sound.
func MediaType(recording steps.File) string {
	if known, ok := mediaTypes[strings.ToLower(path.Ext(recording.Name))]; ok {
		return known
	}
	return "video/mp4"
}
