package textsim

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/versioned"
)

// corpusVersion is the version of the form that [Corpus.Save] writes.
const corpusVersion = 1

// A Corpus is a [Rarity] counted from the host's own texts. The zero Corpus is
// empty. Add must not run concurrently with any other method.
type Corpus struct {
	texts  int
	counts map[string]int // the number of texts that hold each term
}

// Add counts one text, given as its terms by [Analyzer.Terms].
func (c *Corpus) Add(terms []string) {
	if c.counts == nil {
		c.counts = make(map[string]int)
	}
	c.texts++
	for _, term := range slices.Compact(slices.Sorted(slices.Values(terms))) {
		c.counts[term]++
	}
}

// Len returns the number of texts counted.
func (c *Corpus) Len() int { return c.texts }

// IDF implements [Rarity]. It is smoothed as BM25's is, so that a term in every
// text still counts a little and one in none is finite.
func (c *Corpus) IDF(term string) float64 {
	return math.Log(float64(c.texts+1) / (float64(c.counts[term]) + 0.5))
}

type storedCorpus struct {
	FormatVersion int            `json:"format_version"`
	Texts         int            `json:"texts"`
	Counts        map[string]int `json:"counts"`
}

// Save writes c as JSON, for [LoadCorpus].
func (c *Corpus) Save(w io.Writer) error {
	return json.NewEncoder(w).Encode(storedCorpus{corpusVersion, c.texts, c.counts})
}

// LoadCorpus reads what [Corpus.Save] wrote. It returns a [slideseer.ErrVersion]
// if a newer release wrote it, and a [slideseer.ErrCorrupt] if it is damaged.
func LoadCorpus(r io.Reader) (*Corpus, error) {
	var s storedCorpus
	if err := versioned.Load(r, corpusVersion, &s); err != nil {
		return nil, fmt.Errorf("loading a corpus: %w", err)
	}
	if s.Texts < 0 || s.Texts > 0 && s.Counts == nil {
		return nil, fmt.Errorf("loading a corpus: %w: it is not a saved corpus", slideseer.ErrCorrupt)
	}
	for _, n := range s.Counts {
		if n < 0 || n > s.Texts {
			return nil, fmt.Errorf("loading a corpus: %w: a count is outside 0 to %d", slideseer.ErrCorrupt, s.Texts)
		}
	}
	return &Corpus{s.Texts, s.Counts}, nil
}
