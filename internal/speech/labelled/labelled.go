// Package labelled reads talks whose slides people have marked, and tunes and
// scores package speech on them.
//
// For each talk the folder holds NAME.pdf, NAME.srt and NAME.gold.tsv, which has
// a header and then the columns cue and slide, both from 1. A slide below 1 means
// that none is shown. docs/lectures.md says where such data comes from.
package labelled

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract"
	"github.com/slideseer/slideseer/internal/captions"
	"github.com/slideseer/slideseer/internal/speech"
	"github.com/slideseer/slideseer/textsim"
)

// A Talk is a talk with its labels.
type Talk struct {
	Name       string
	Deck       *slideseer.Deck
	Transcript *slideseer.Transcript
	Labels     []Label
	talk       *speech.Talk
	// wanted holds the labelled slides of each utterance.
	wanted map[int][]int
}

// A Label says which slide is shown at the middle of a cue.
type Label struct {
	Moment time.Duration
	Slide  int
}

// Load reads the talks in a folder.
func Load(ctx context.Context, folder string) ([]*Talk, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.gold.tsv"))
	if err != nil || len(paths) == 0 {
		return nil, errors.New("-data must name a folder with NAME.pdf, NAME.srt and NAME.gold.tsv")
	}
	var talks []*Talk
	for _, path := range paths {
		base := strings.TrimSuffix(path, ".gold.tsv")
		t, err := load(ctx, base)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", base, err)
		}
		talks = append(talks, t)
	}
	return talks, nil
}

func load(ctx context.Context, base string) (*Talk, error) {
	pdf, pdfErr := os.ReadFile(base + ".pdf")
	srt, srtErr := os.ReadFile(base + ".srt")
	gold, goldErr := os.ReadFile(base + ".gold.tsv")
	if err := errors.Join(pdfErr, srtErr, goldErr); err != nil {
		return nil, err
	}
	file, err := captions.Parse(ctx, string(srt))
	if err != nil {
		return nil, err
	}
	t := &Talk{Name: filepath.Base(base), Transcript: file.Transcript(), wanted: make(map[int][]int)}
	if t.Deck, err = extract.Deck(ctx, bytes.NewReader(pdf), &extract.Options{OmitPictureData: true}); err != nil {
		return nil, err
	}
	if t.talk, err = speech.NewTalk(ctx, t.Deck, t.Transcript, new(textsim.Analyzer)); err != nil {
		return nil, err
	}
	for _, line := range strings.Split(strings.TrimSpace(string(gold)), "\n")[1:] {
		var cue, slide int
		if _, err := fmt.Sscan(line, &cue, &slide); err != nil || cue < 1 || cue > len(file.Cues) || slide > len(t.Deck.Slides) {
			return nil, fmt.Errorf("the label %q is not a cue and a slide", line)
		}
		if c := file.Cues[cue-1]; slide >= 1 {
			label := Label{(c.Start + c.End) / 2, slide - 1}
			u := t.talk.UtteranceAt(label.Moment)
			t.Labels, t.wanted[u] = append(t.Labels, label), append(t.wanted[u], label.Slide)
		}
	}
	return t, nil
}

// Score returns the share of the labels that some segments get right, and the share that they miss by at most one slide.
func (t *Talk) Score(segments []slideseer.Segment) (exact, near float64) {
	timeline := slideseer.Timeline{Segments: segments}
	for _, l := range t.Labels {
		if slide, shown := timeline.SlideAt(l.Moment); shown && slide == l.Slide {
			exact++
			near++
		} else if shown && max(slide-l.Slide, l.Slide-slide) == 1 {
			near++
		}
	}
	return exact / float64(len(t.Labels)), near / float64(len(t.Labels))
}

// Segments aligns the talk with some parameters.
func (t *Talk) Segments(ctx context.Context, p *speech.Parameters) ([]slideseer.Segment, error) {
	return t.talk.Segments(ctx, p)
}

// fit is the mean logarithm of the probability of the labelled slides. The
// labels have mistakes, so no one of them may cost much.
func (t *Talk) fit(ctx context.Context, p *speech.Parameters) (float64, error) {
	const doubt = 0.1
	sum := 0.0
	err := t.talk.Posteriors(ctx, p, func(u int, slides []float64) {
		for _, slide := range t.wanted[u] {
			sum += math.Log(doubt + slides[slide]) // no slide of a PDF is hidden
		}
	})
	return sum / float64(len(t.Labels)), err
}

// Tune searches, one number at a time, for the parameters that best fit some
// talks. There are few talks, so it is held back from straying far.
func Tune(ctx context.Context, talks []*Talk) (*speech.Parameters, error) {
	const (
		restraint = 0.008
		// Small steps let all the numbers move together, where a large one would
		// leave the first number to make up for the rest.
		step   = 0.25
		rounds = 5
	)
	p, untuned := speech.Untuned(), speech.Untuned().Fields()
	objective := func() (float64, error) {
		sum := 0.0
		for _, t := range talks {
			fit, err := t.fit(ctx, p)
			if err != nil {
				return 0, err
			}
			sum += fit / float64(len(talks))
		}
		for i, field := range p.Fields() {
			sum -= restraint * (*field - *untuned[i]) * (*field - *untuned[i])
		}
		return sum, nil
	}
	best, err := objective()
	for range rounds {
		for _, field := range p.Fields() {
			for _, move := range []float64{step, -step} {
				*field += move
				var value float64
				if value, err = objective(); value > best && err == nil {
					best = value
					break
				}
				*field -= move
			}
		}
	}
	for _, field := range p.Fields() {
		*field = math.Round(*field*1e3) / 1e3
	}
	return p, err
}

// Without returns the talks but one.
func Without(talks []*Talk, i int) []*Talk { return slices.Delete(slices.Clone(talks), i, i+1) }
