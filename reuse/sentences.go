package reuse

import (
	"context"
	"iter"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// Sentences is the default [Kind] for sentences of five words or more.
type Sentences struct {
	// Language is the BCP 47 tag of the language whose stems and stop words to
	// use in every file. Empty means English.
	Language string
	// Joiner proposes the pairs. Nil means [Sieve].
	Joiner Joiner
}

// Info implements [Kind].
func (s Sentences) Info() KindInfo {
	analyzer := textsim.NewAnalyzer(s.Language)
	return KindInfo{Name: sentenceKind, Version: textVersion("stems-1/"+analyzer.Language(), stemsBy(analyzer))}
}

// Extract implements [Kind].
func (s Sentences) Extract(ctx context.Context, file File, _ int) ([]Item, []slideseer.Warning, error) {
	reader := textReader{sentenceKind, bySentence, stemsBy(textsim.NewAnalyzer(s.Language))}
	items, err := reader.read(ctx, passagesOf(file, isProse))
	return markTemplates(file, dropSteps(file, items)), nil, err
}

// NewMatcher implements [Kind].
func (s Sentences) NewMatcher() Matcher { return s.rule().newMatcher() }

// Links implements [Linker].
func (s Sentences) Links(ctx context.Context, features [][]byte, workers int) iter.Seq2[Link, error] {
	return s.rule().links(ctx, features, workers)
}

func (s Sentences) rule() *wordRule {
	return &wordRule{measure: Cosine, threshold: 0.75, floor: 3, joiner: s.Joiner}
}

func isProse(role slideseer.Role) bool {
	switch role {
	case slideseer.RoleFooter, slideseer.RoleTable, slideseer.RoleEquation, slideseer.RoleFigure, slideseer.RoleChart, slideseer.RoleReference:
		return false
	}
	return true
}

// stemsBy returns the function that gives a sentence's features.
func stemsBy(analyzer *textsim.Analyzer) func(string) []byte {
	return func(text string) []byte {
		tokens := analyzer.Tokens(text)
		if len(tokens) < minWords {
			return nil
		}
		features := make([]byte, 0, len(text))
		for _, t := range tokens {
			if t.Stop {
				features = append(features, stopMark)
			}
			features = append(append(features, t.Stem...), ' ')
		}
		return features
	}
}
