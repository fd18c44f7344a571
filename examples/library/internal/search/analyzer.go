package search

import (
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/registry"

	"github.com/slideseer/slideseer/textsim"
)

const analyzerName = "slideseer"

// english finds the terms of all text and of all queries. Words of other
// languages are found too, as they are spelled.
var english = textsim.NewAnalyzer("en")

// analyzer gives bleve the terms that the pages highlight.
type analyzer struct{}

func (analyzer) Analyze(text []byte) analysis.TokenStream {
	words := english.Tokens(string(text))
	tokens := make([]analysis.Token, 0, len(words))
	stream := make(analysis.TokenStream, 0, len(words))
	for _, w := range words {
		if !w.Stop {
			tokens = append(tokens, analysis.Token{Term: []byte(w.Stem), Start: w.Span.Start, End: w.Span.End, Position: len(tokens) + 1})
			stream = append(stream, &tokens[len(tokens)-1])
		}
	}
	return stream
}

func init() {
	construct := func(map[string]any, *registry.Cache) (analysis.Analyzer, error) { return analyzer{}, nil }
	if err := registry.RegisterAnalyzer(analyzerName, construct); err != nil {
		panic(err) // the name is taken, which is a mistake in the program
	}
}
