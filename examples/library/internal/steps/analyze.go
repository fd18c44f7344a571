package steps

import (
	"bytes"
	"context"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/reuse"
	"github.com/slideseer/slideseer/reuse/visual"
)

// ReuseKinds returns the kinds of element that [Runner.Analyze] looks for. An
// index of its features needs the same.
func ReuseKinds() []reuse.Kind {
	return []reuse.Kind{reuse.Sentences{}, reuse.Tables{}, visual.Pictures{}}
}

// Analyze stores the reuse features of the paper and the deck. It follows
// [Runner.Render], whose PDF shows what their drawings look like. The ID of the
// features is the hash of the text, for the library to replace.
func (r *Runner) Analyze(ctx context.Context, m Manifest) (_ Manifest, err error) {
	if m.Paper.Text != "" && m.Paper.Features == "" {
		m.Paper.Features, err = r.analyze(ctx, m.Paper.Text, m.Paper.PDF, func(file *reuse.File) (err error) {
			file.Document, err = r.wholePaper(ctx, m)
			return err
		})
		if err != nil {
			return m, err
		}
	}
	// A generated deck repeats its paper by design.
	if m.Deck.Text != "" && m.Deck.Features == "" && !m.Deck.Generated() {
		m.Deck.Features, err = r.analyze(ctx, m.Deck.Text, m.Deck.PDF, func(file *reuse.File) (err error) {
			file.Deck, err = r.wholeDeck(ctx, m)
			return err
		})
	}
	return m, err
}

func (r *Runner) analyze(ctx context.Context, text, pdf slideseer.Hash, fill func(*reuse.File) error) (slideseer.Hash, error) {
	opts := &reuse.Options{Kinds: ReuseKinds()}
	input := []any{text, pdf}
	for _, kind := range opts.Kinds {
		input = append(input, kind.Info())
	}
	return remembered(ctx, r, "analyze", input, func() (slideseer.Hash, error) {
		r.report("looking at sentences and pictures", 0, 1)
		file := reuse.File{ID: string(text)}
		if err := fill(&file); err != nil {
			return "", err
		}
		if pdf != "" {
			pages, err := r.openPDF(ctx, pdf)
			if err != nil {
				return "", err
			}
			defer pages.Close() //nolint:errcheck // it only frees memory
			file.Render = pages.Region
		}
		features, err := reuse.Analyze(ctx, file, opts)
		if err != nil {
			return "", err
		}
		var saved bytes.Buffer
		if err := features.Save(&saved); err != nil {
			return "", err
		}
		return blobs.AddBytes(ctx, r.Blobs, saved.Bytes())
	})
}
