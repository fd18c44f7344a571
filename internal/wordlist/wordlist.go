// Package wordlist makes lists and sets of words.
package wordlist

import (
	"strings"

	"github.com/slideseer/slideseer/textsim"
)

// Of returns the words of a text, as [textsim.Words] gives them.
func Of(text string) []string {
	var words []string
	for word := range textsim.Words(text) {
		words = append(words, word)
	}
	return words
}

// Set returns the words of a list that has spaces between them, as they are written.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
