package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"

	"github.com/slideseer/slideseer"
)

// Limits on a [Query].
const (
	MaxBytes  = 1000
	MaxTerms  = 32
	MaxOffset = 1000
)

// A Query asks for the works that have all of some words.
type Query struct {
	// Text is words, in any inflection. Those between quotation marks must follow
	// each other. No other character has a meaning.
	Text string
	// In, if set, is the only kind of place to look in.
	In Kind
	// Work, if set, is the ID of the only work to look in. Its hits are not capped.
	Work int64
	// Offset and Limit choose a page of the works.
	Offset, Limit int
}

// phrases returns the terms of text: one at a time, or together if they were quoted.
func phrases(text string) [][]string {
	var all [][]string
	text = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(text)
	for i, part := range strings.Split(text, `"`) {
		terms := english.Terms(part)
		if quoted := i%2 == 1; quoted && len(terms) > 0 {
			all = append(all, terms)
		} else {
			all = slices.AppendSeq(all, slices.Chunk(terms, 1))
		}
	}
	return all
}

// compile returns nil for a query without a word to look for.
func (q Query) compile() (query.Query, error) {
	if !slices.Contains([]Kind{"", Record, Slide, Section, Speech}, q.In) {
		return nil, fmt.Errorf("%w: there is no kind of place called %q", slideseer.ErrInvalid, q.In)
	}
	if len(q.Text) > MaxBytes || len(english.Terms(q.Text)) > MaxTerms {
		return nil, fmt.Errorf("%w: a search has at most %d words and %d bytes", slideseer.ErrLimit, MaxTerms, MaxBytes)
	}
	if q.Offset > MaxOffset {
		return nil, fmt.Errorf("%w: only the first %d works of a search are listed", slideseer.ErrLimit, MaxOffset)
	}
	var all []query.Query
	for _, terms := range phrases(q.Text) {
		anywhere := bleve.NewDisjunctionQuery()
		for _, f := range fields {
			if q.In != "" && q.In != f.kind {
				continue
			}
			boost := query.Boost(f.boost)
			if len(terms) == 1 {
				anywhere.AddQuery(&query.TermQuery{Term: terms[0], FieldVal: f.name, BoostVal: &boost})
			} else {
				anywhere.AddQuery(&query.PhraseQuery{Terms: terms, FieldVal: f.name, BoostVal: &boost})
			}
		}
		all = append(all, anywhere)
	}
	if len(all) == 0 {
		return nil, nil
	}
	return bleve.NewConjunctionQuery(all...), nil
}

// Finder returns a function that gives the bytes of a text which match the words
// of a query, for a page to highlight.
func Finder(queryText string) func(text string) []slideseer.Span {
	terms := english.Terms(queryText[:min(len(queryText), MaxBytes)])
	return func(text string) (spans []slideseer.Span) {
		for _, token := range english.Tokens(text) {
			if !token.Stop && slices.Contains(terms, token.Stem) {
				spans = append(spans, token.Span)
			}
		}
		return spans
	}
}
