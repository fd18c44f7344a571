package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// RightToLeft reports whether r is a letter of Hebrew, Arabic or their kin.
func RightToLeft(r rune) bool {
	return (r >= 0x590 && r <= 0x8ff || r >= 0xfb1d && r <= 0xfdff || r >= 0xfe70 && r <= 0xfefc) && !unicode.IsDigit(r)
}

// unspaced reports whether r is of a script that has no spaces between words.
func unspaced(r rune) bool {
	return r >= 0x2e80 && r <= 0x312f || r >= 0x3190 && r <= 0x9fff || r >= 0xf900 && r <= 0xfaff ||
		r >= 0xff00 && r <= 0xff9f || r >= 0x20000 && r <= 0x3ffff || r >= 0xe00 && r <= 0xeff
}

// logical returns a line, given in the order shown, in the order read.
func logical(line string) string {
	// Each such letter starts with one of these bytes.
	if !slices.ContainsFunc([]byte(line), func(c byte) bool { return c >= 0xd6 && c <= 0xe0 }) {
		return line
	}
	runes := []rune(line)
	forwards := func(r rune) bool { return !RightToLeft(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	backwards := 0
	for _, r := range runes {
		if RightToLeft(r) {
			backwards++
		} else if unicode.IsLetter(r) {
			backwards--
		}
	}
	if backwards <= 0 {
		reverseStretches(runes, RightToLeft, forwards)
		return string(runes)
	}
	slices.Reverse(runes)
	reverseStretches(runes, forwards, RightToLeft)
	return string(runes)
}

// reverseStretches reverses each longest stretch that starts and ends with a
// member and holds no stranger.
func reverseStretches(runes []rune, member, stranger func(rune) bool) {
	for i := 0; i < len(runes); i++ {
		if !member(runes[i]) {
			continue
		}
		last := i
		for j := i; j < len(runes) && !stranger(runes[j]); j++ {
			if member(runes[j]) {
				last = j
			}
		}
		slices.Reverse(runes[i : last+1])
		i = last
	}
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// spaced returns the text of r as it is read, with spaces for its wide gaps.
func (r *run) spaced() string { return strings.ReplaceAll(logical(r.text), "\t", " ") }

// endsSentence reports whether r ends as a sentence or the lead-in to a list does.
func (r *run) endsSentence() bool {
	text := r.text
	if r.bare != "" && !strings.HasSuffix(text, ",") {
		text = strings.TrimRight(r.bare, ", ") // a footnote's mark
	}
	return strings.ContainsRune(".!?:。！？：．□■∎؟।", lastRune(strings.TrimRight(text, `)]"'”’»」`)))
}

func (r *run) startsLower() bool { return unicode.IsLower(firstRune(r.text)) && r.first&Math == 0 }

func (r *run) hyphenated() bool {
	stem, ok := strings.CutSuffix(r.text, "-")
	return ok && unicode.IsLetter(lastRune(stem))
}

// capitals reports whether r is words in capitals.
func (c *counts) capitals() bool { return c.spelled >= 4 && c.lower == 0 }

// compounds are the hyphenated words of a text, in lower case, as pairs of parts.
type compounds map[string]bool

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

func lastWord(s string) string {
	return s[len(strings.TrimRightFunc(s, unicode.IsLetter)):]
}

func firstWord(s string) string {
	if i := strings.IndexFunc(s, notLetter); i >= 0 {
		return s[:i]
	}
	return s
}

func findCompounds(sheets []*Sheet) compounds {
	found := compounds{}
	for _, s := range sheets {
		for i := range s.runs {
			for before, rest, ok := strings.Cut(s.runs[i].text, "-"); ok; before, rest, ok = strings.Cut(rest, "-") {
				if left, right := lastWord(before), firstWord(rest); left != "" && right != "" {
					found[compoundKey(left, right)] = true
				}
			}
		}
	}
	return found
}

// compoundKey is the same for a compound and its plural.
func compoundKey(left, right string) string {
	return strings.ToLower(left + "-" + strings.TrimSuffix(right, "s"))
}

// Words that English joins to others with a hyphen, and hardly ever without.
var (
	compoundHeads = []string{"self", "well", "half", "cross"}
	compoundTails = []string{"based", "driven", "specific", "dependent", "independent", "aware", "oriented", "dimensional", "defined", "known", "level", "scale"}
)

// keepsHyphen reports whether a hyphen that ends a line is part of the spelling.
func (c compounds) keepsHyphen(stem, next string) bool {
	left, right := lastWord(stem), firstWord(next)
	switch {
	case right == "" || utf8.RuneCountInString(left) < 2:
		return true
	case unicode.IsUpper(firstRune(right)) != unicode.IsUpper(lastRune(left)):
		return true // "non-Gaussian", "XML-based"
	case c[compoundKey(left, right)]:
		return true
	}
	// TeX does not divide a word that has a hyphen already, but Word does.
	chained := strings.HasPrefix(next[len(right):], "-") && c[compoundKey(right, firstWord(next[len(right)+1:]))] && len(right) <= 3
	return chained || slices.Contains(compoundHeads, strings.ToLower(left)) && len(right) > 3 ||
		slices.Contains(compoundTails, right) && len(left) > 3 && left != "inter"
}

// unwrap returns lines as one, with words that were divided made whole.
func (c compounds) unwrap(lines []run) string {
	if len(lines) == 1 {
		return lines[0].spaced()
	}
	size := 0
	for i := range lines {
		size += len(lines[i].text) + 1
	}
	var b strings.Builder
	b.Grow(size)
	next := lines[0].spaced()
	for i := 1; i < len(lines); i++ {
		text := next
		next = lines[i].spaced()
		stem, last := strings.TrimSuffix(text, "-"), lastRune(text)
		switch word := firstWord(next); {
		case last == '-' && unicode.IsLetter(lastRune(stem)) && (word == "and" || word == "or") && strings.HasPrefix(next[len(word):], " ") && strings.Contains(next, "-"):
			b.WriteString(text) // "pre- and post-"
			b.WriteByte(' ')
		case last == '-' && unicode.IsLetter(lastRune(stem)) && !c.keepsHyphen(stem, next):
			b.WriteString(stem)
		case strings.ContainsRune("-–—/", last) && !strings.HasSuffix(text[:len(text)-utf8.RuneLen(last)], " "), unspaced(last) && unspaced(firstRune(next)):
			b.WriteString(text)
		default:
			b.WriteString(text)
			b.WriteByte(' ')
		}
	}
	b.WriteString(next)
	return b.String()
}

const bullets = "•●○◦▪▫■□◆◇♦❖►▶▸▹▷➢➤➔✓✔✗❑❒★☆∙·‣⁃◮"

// bullet returns how many bytes of r are a bullet and the space after it.
func (r *run) bullet() int {
	c, size := utf8.DecodeRuneInString(r.text)
	rest := strings.TrimLeft(r.text[size:], " \t")
	apart := len(rest) < len(r.text)-size || rest == ""
	switch {
	case c < utf8.RuneSelf && r.first&Dingbat == 0 && c != '-' && c != '*' && c != 'o':
		return 0
	case strings.ContainsRune(bullets, c) && (c != '·' || apart),
		apart && (r.first&Dingbat != 0 || strings.ContainsRune("-–—−*∗⋆»◊⋄∘", c) || c == Unknown || unicode.Is(unicode.Co, c)),
		apart && c == 'o' && r.first != r.style:
		return len(r.text) - len(rest)
	}
	return 0
}

// enumerated reports whether r opens as "1.", "(a)", "iv)" or "[12]" do.
func (r *run) enumerated() bool {
	end := strings.IndexAny(r.text[:min(len(r.text), 12)], " \t")
	if end < 0 {
		end = len(r.text)
	}
	label := r.text[:end]
	if len(label) < 2 || len(label) > 11 {
		return false
	}
	if label[0] == '[' {
		return label[len(label)-1] == ']'
	}
	if last := label[len(label)-1]; last != ')' && (last != '.' || label[0] == '(') {
		return false
	}
	label = strings.TrimPrefix(label[:len(label)-1], "(")
	return len(label) == 1 && label[0] >= 'a' && label[0] <= 'z' || label != "" && len(label) <= 4 && strings.Trim(label, "ivx") == "" ||
		len(label) <= 3 && isNumber(label)
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
