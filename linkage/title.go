package linkage

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A genre is a kind of work that repeats the title of another.
type genre uint8

const (
	original genre = iota
	erratum
	reply
	review
)

type title struct {
	// words are all but the notes that databases add, with numerals in digits.
	words []string
	// letters are the words run together, which hyphens and spaces do not change.
	letters string
	// content counts the words that tell one work from another.
	content float64
	genre   genre
	// part is the number of a part or an edition, or "".
	part, edition string
	cut           bool
}

var (
	functionWords = wordSet(`a an the of for in on to and or with by from at as its is are via into s der die das und von zu zur im
		le la les de des du et en el los y`)
	// genericWords make up the titles that recur in every issue or volume.
	genericWords = wordSet(`editorial editorials editor editors guest introduction preface foreword note notes comment comments
		letter letters message chair chairs chairman president book books review reviews index author authors subject contents
		table front back matter cover news announcement announcements call papers erratum errata correction corrections corrigendum
		reply response discussion conclusion conclusions abstract abstracts obituary memoriam acknowledgement acknowledgements
		acknowledgment acknowledgments reviewers referees board this issue special section column report keynote address panel
		session title page welcome about our remarks commentary correspondence bibliography references appendix glossary chief
		vice treasurer calendar events summary overview program committee information contributors publisher s`)
	numerals = func() map[string]string {
		table := map[string]string{}
		for _, list := range []string{
			"one two three four five six seven eight nine ten",
			"first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
			"i ii iii iv v vi vii viii ix x xi xii xiii xiv xv",
		} {
			for i, word := range strings.Fields(list) {
				table[word] = strconv.Itoa(i + 1)
			}
		}
		return table
	}()
	greek = func() map[string]string {
		table := map[string]string{}
		for pair := range strings.FieldsSeq("α:alpha β:beta γ:gamma δ:delta ε:epsilon κ:kappa λ:lambda μ:mu π:pi σ:sigma τ:tau ω:omega") {
			letter, name, _ := strings.Cut(pair, ":")
			table[letter] = name
		}
		return table
	}()

	// databaseNote is what MEDLINE and Embase append: "[Review] [45 refs]",
	// "[Spanish]", "[Erratum appears in …]".
	databaseNote = regexp.MustCompile(`(\S)[ .]*\[(?:(?:published )?(?:erratum|correction|retraction) (?:appears )?in\b.*|[^\[\]]{1,20}\])[ .]*$`)
	genreOpeners = regexp.MustCompile(`^\W*(?:` +
		`((?:errat(?:um|a)|corrigend(?:um|a)|addendum|expression of concern)\b|(?:(?:author|publisher) )?(?:corrections?|retraction)(?: note| notice)?(?: to\b| ?[:.-] | ?:| (?:of|for) ?["“‘']))|` +
		`((?:a |in )?(?:(?:the )?authors?\W{0,3}s?\W{0,2} )?(?:reply|rejoinder|response ?:|response to (?:["“‘']|the (?:letter|comment)|letter|comment))|re ?:|(?:a )?comment(?:s|ary)? ?(?:on\b|to\b|:)|discussion (?:of|on) ?["“‘':]|letter (?:to the editor )?(?:regarding|re\b))|` +
		`(book review\b|review (?:of ?["“‘':]|-)))`)
	genreClosers = regexp.MustCompile(`(?:` +
		`([-–—:.(\[] ?(?:erratum|correction|corrigendum|addendum)|\(vol \d+, pg \w+, \d{4}|\(\d{4}\) \d+[^a-z]*\d\)?)|` +
		`([-–—:.(\[?] ?(?:a |in )?(?:(?:the )?authors?\W{0,3}s?\W{0,2} )?(?:(?:reply|rejoinder|response to)\b.{0,40}|response|comments?|discussion))|` +
		`([-–—:.(\[] ?book review))\W*$`)
	genreWords = wordSet(`erratum errata corrigendum corrigenda addendum concern correction corrections retraction reply rejoinder
		response re comment comments commentary discussion letter review pg`)
)

func newTitle(text string) title {
	text = strings.TrimSpace(plain(text))
	var t title
	if strings.HasSuffix(text, "+") || strings.Contains(text, "++") || strings.Contains(text, "#") {
		text = strings.NewReplacer("c++", "cpp", "c#", "csharp").Replace(text)
	}
	t.words = split(text)
	t.genre = genreOf(text, t.words)
	if strings.Contains(text, "[") {
		for range 3 {
			text = databaseNote.ReplaceAllString(text, "$1")
		}
		t.words = split(text)
	}
	t.cut = strings.HasSuffix(strings.TrimRight(text, " ])"), "...")
	t.letters = strings.Join(t.words, "")
	for i, word := range t.words {
		t.words[i] = standard(word)
		if !genericWords[word] {
			t.content += wordWeight(word)
		}
	}
	t.findPart()
	return t
}

func genreOf(text string, words []string) genre {
	if !strings.HasSuffix(strings.TrimRight(text, ". "), "))") && !slices.ContainsFunc(words, func(word string) bool { return genreWords[word] }) {
		return original
	}
	for _, pattern := range []*regexp.Regexp{genreOpeners, genreClosers} {
		for kind, found := range pattern.FindStringSubmatch(text) {
			if kind > 0 && found != "" {
				return genre(kind)
			}
		}
	}
	return original
}

// standard spells numerals in digits and Greek letters by name.
func standard(word string) string {
	if isDigit(word[0]) && len(word) > 2 && strings.Contains("st nd rd th", word[len(word)-2:]) {
		return word[:len(word)-2]
	}
	if digits := numerals[word]; digits != "" {
		return digits
	}
	if name := greek[word]; name != "" {
		return name
	}
	return word
}

func (t *title) findPart() {
	for i := 1; i < len(t.words); i++ {
		before, word := t.words[i-1], t.words[i]
		switch {
		case (before == "part" || before == "pt" || before == "teil" || before == "partie") && (isDigit(word[0]) || len(word) == 1):
			t.part = word
		case (word == "edition" || word == "ed" || word == "edn" || word == "auflage") && (isDigit(before[0]) || before == "revised"):
			t.edition = before
		}
	}
}

// wordWeight is 1 for a word of content. A character of Chinese or Japanese is
// about half of one.
func wordWeight(word string) float64 {
	switch {
	case functionWords[word]:
		return 0
	case len(word) <= 2 || utf8.RuneCountInString(word) == 1:
		return 0.5
	}
	return 1
}

// A cover says how much of one title stands in another.
type cover struct {
	// found and lost weigh the words that do and do not. inner is the part of
	// lost that lies between found words.
	found, lost, inner float64
	// number is set if a lost word is a number or has one.
	number bool
	// sequel is set if all that is lost is a small number, as in "Foo II".
	sequel bool
}

// coverOf looks for each word of t in the title of other. Words that a citation
// spilled into the title, such as the authors' names, count neither way.
func coverOf(t *title, other *profile) cover {
	var c cover
	pending := 0.0
	for i, word := range t.words {
		weight := wordWeight(word)
		switch {
		case weight == 0:
		case other.title.has(t, i):
			if c.found > 0 {
				c.inner += pending
			}
			c.found, pending = c.found+weight, 0
		case other.explains(word):
		default:
			c.sequel = c.lost == 0 && c.found > 0 && len(word) == 1 && word > "1" && word <= "9"
			c.lost, pending = c.lost+weight, pending+weight
			c.number = c.number || hasDigit(word) || len(word) == 1
		}
	}
	return c
}

// has reports whether t has the ith word of another title, however it is
// spelled, inflected, divided or abbreviated.
func (t *title) has(other *title, i int) bool {
	word := other.words[i]
	if slices.Contains(t.words, word) {
		return true
	}
	if t.joins(word) || i > 0 && t.hasJoined(other.words[i-1], word) || i+1 < len(other.words) && t.hasJoined(word, other.words[i+1]) {
		return true
	}
	if hasDigit(word) {
		return false
	}
	last := i == len(other.words)-1
	for j, own := range t.words {
		cutHere := last && strings.HasPrefix(own, word) && (other.cut || len(word) > 2) || t.cut && j == len(t.words)-1 && strings.HasPrefix(word, own)
		if (cutHere || misspelt(own, word) || sameStem(own, word)) && !opposites(own, word) && !slices.Contains(other.words, own) {
			return true
		}
	}
	return t.spellsOut(word) || other.abbreviatedIn(t, i)
}

// joins reports whether word is several of t's words run together.
func (t *title) joins(word string) bool {
	for start := range t.words {
		rest := word
		for _, next := range t.words[start:] {
			var ok bool
			if rest, ok = strings.CutPrefix(rest, next); !ok {
				break
			} else if rest == "" {
				return true
			}
		}
	}
	return false
}

// hasJoined reports whether t has two words run together.
func (t *title) hasJoined(first, second string) bool {
	return slices.ContainsFunc(t.words, func(own string) bool {
		at := strings.Index(own, first)
		return at >= 0 && strings.HasPrefix(own[at+len(first):], second) && (len(own) == len(first)+len(second) || len(first)+len(second) > 5)
	})
}

// spellsOut reports whether word is the initials of three or more of t's words.
func (t *title) spellsOut(word string) bool {
	for start := range t.words {
		if t.initialsAt(start, word) {
			return true
		}
	}
	return false
}

// abbreviatedIn reports whether t's ith word is part of an acronym in other.
func (t *title) abbreviatedIn(other *title, i int) bool {
	for _, acronym := range other.words {
		for start := max(0, i-len(acronym)+1); start <= i; start++ {
			if t.initialsAt(start, acronym) {
				return true
			}
		}
	}
	return false
}

func (t *title) initialsAt(start int, acronym string) bool {
	if len(acronym) < 3 || start+len(acronym) > len(t.words) {
		return false
	}
	for i := range len(acronym) {
		if t.words[start+i][0] != acronym[i] {
			return false
		}
	}
	return !functionWords[acronym]
}

// sameStem reports whether two words differ only in a short ending.
func sameStem(a, b string) bool {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n >= 4 && len(a)+len(b)-2*n <= min(n, 5) && !hasDigit(a[n:]) && !hasDigit(b[n:])
}

// contraries are beginnings that are a typing error apart, and mean the opposite.
var contraries = [][2]string{
	{"", "a"}, {"", "un"}, {"", "in"}, {"", "im"}, {"", "ir"}, {"", "ab"}, {"hyper", "hypo"}, {"inter", "intra"}, {"micro", "macro"},
	{"in", "de"}, {"in", "ex"}, {"en", "de"}, {"endo", "exo"}, {"im", "ex"}, {"ea", "we"}, {"nor", "sou"}, {"ma", "mi"}, {"mi", "ri"},
}

func opposites(a, b string) bool {
	return slices.ContainsFunc(contraries, func(pair [2]string) bool {
		differ := func(a, b string) bool {
			return strings.HasPrefix(a, pair[0]) && strings.HasPrefix(b, pair[1]) && a[len(pair[0]):] == b[len(pair[1]):]
		}
		return differ(a, b) || differ(b, a)
	})
}
