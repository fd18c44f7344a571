package textsim

import (
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"
	"golang.org/x/text/language"
)

// rules are what is known of one language.
type rules struct {
	tag    string
	stem   func(word string, stemStopWords bool) string
	isStop func(word string) bool
}

// languages has English first, so that it wins a tie.
var languages = [...]rules{
	{"en", english.Stem, english.IsStopWord},
	{"fr", french.Stem, isFrenchStop},
	{"es", spanish.Stem, spanish.IsStopWord},
	{"ru", russian.Stem, russian.IsStopWord},
	{"sv", swedish.Stem, swedish.IsStopWord},
	{"no", norwegian.Stem, norwegian.IsStopWord},
	{"hu", hungarian.Stem, hungarian.IsStopWord},
}

// isFrenchStop adds three plurals whose singulars the library's list has.
func isFrenchStop(word string) bool {
	return word == "les" || word == "ils" || word == "elles" || french.IsStopWord(word)
}

// baseLanguage reduces a BCP 47 tag to its language, or "und" if it is no tag.
func baseLanguage(tag string) string {
	if tag == "" {
		return "en"
	}
	parsed, _ := language.Parse(tag) // a tag that is partly wrong still gives its language
	base, _, _ := parsed.Raw()
	if name := base.String(); name != "nb" && name != "nn" {
		return name
	}
	return "no"
}

const (
	guessWords = 2000 // enough to tell, and bounds the cost
	// In running text about two words in five are stop words of its language,
	// and up to one in five are those of a related one.
	guessMinShare = 0.25
)

// GuessLanguage returns the language whose stop words make up the most of some
// running text, among those that [NewAnalyzer] has stems for. It returns ""
// if none fits, as for German or for a list of keywords. The language that a
// file declares is often just that of the computer it was written on.
func GuessLanguage(text string) string {
	var stops [len(languages)]int
	words := 0
	for span := nextWord(text, 0); span.Len() > 0 && words < guessWords; span = nextWord(text, span.End) {
		if span.Len() == 1 {
			continue // variables, initials and bullets
		}
		words++
		word := lower(text[span.Start:span.End])
		for i, l := range languages {
			if l.isStop(word) {
				stops[i]++
			}
		}
	}
	best := 0
	for i, n := range stops {
		if n > stops[best] {
			best = i
		}
	}
	if words == 0 || float64(stops[best]) < guessMinShare*float64(words) {
		return ""
	}
	return languages[best].tag
}
