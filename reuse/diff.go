package reuse

import (
	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// Diff returns the bytes of the words that a has and b lacks, and the reverse,
// for a host to highlight. Neighbouring words share a span. Letter case,
// accents, punctuation and the order of words make no difference.
func Diff(a, b string) (onlyA, onlyB []slideseer.Span) {
	wordsA, wordsB := wordsOf(a), wordsOf(b)
	return unmatched(wordsA, wordsB), unmatched(wordsB, wordsA)
}

type word struct {
	text string
	span slideseer.Span
}

func wordsOf(text string) []word {
	var words []word
	for w, span := range textsim.Words(text) {
		words = append(words, word{w, span})
	}
	return words
}

// unmatched returns the spans of the words that others lack. Of a word that
// stands several times, those beside the same neighbours are matched first.
func unmatched(words, others []word) []slideseer.Span {
	matched, taken := make([]bool, len(words)), make([]bool, len(others))
	for _, context := range [][2]bool{{true, true}, {true, false}, {false, true}, {false, false}} {
		free := make(map[[3]string][]int)
		for i := range others {
			if key := inContext(others, i, context); !taken[i] {
				free[key] = append(free[key], i)
			}
		}
		for i := range words {
			if key := inContext(words, i, context); !matched[i] && len(free[key]) > 0 {
				matched[i], taken[free[key][0]], free[key] = true, true, free[key][1:]
			}
		}
	}
	var spans []slideseer.Span
	for i, w := range words {
		switch {
		case matched[i]:
		case i > 0 && !matched[i-1]:
			spans[len(spans)-1].End = w.span.End
		default:
			spans = append(spans, w.span)
		}
	}
	return spans
}

// inContext returns a word with, as asked, the one before and the one after.
func inContext(words []word, i int, context [2]bool) (key [3]string) {
	key[1] = words[i].text
	if context[0] && i > 0 {
		key[0] = words[i-1].text
	}
	if context[1] && i+1 < len(words) {
		key[2] = words[i+1].text
	}
	return key
}
