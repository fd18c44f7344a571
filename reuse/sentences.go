package reuse

import (
	"context"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// Sentences is the default [Kind] for sentences of five words or more. It finds
// those that were lightly reworded, or that gained or lost a clause, and tells
// apart short ones that differ in one telling word. A freer rewording is
// found if its slide shares another sentence too: see [Likeness.Weak].
//
// It rejoins lines that were wrapped, and passes over footers, formulas, labels
// and references. What the steps of an animated slide repeat is taken from the
// last step only, and text that stands on a third of a file's slides is marked
// as its template's.
type Sentences struct {
	// Analyzer finds the stems and the stop words, in every file. Nil means
	// English. One that is kept for many files is quicker than nil.
	Analyzer *textsim.Analyzer
	// Joiner proposes the pairs. Nil means [Sieve].
	Joiner Joiner
}

// Info implements [Kind].
func (s Sentences) Info() KindInfo {
	l := s.language()
	return KindInfo{Name: sentenceKind, Version: textVersion("stems-1/"+l.Language(), l.features)}
}

// Extract implements [Kind].
func (s Sentences) Extract(ctx context.Context, file File, _ int) ([]Item, []slideseer.Warning, error) {
	l := s.language()
	items, err := textReader{sentenceKind, l.sentences, l.features}.read(ctx, passagesOf(file, isProse))
	return markTemplates(file, dropSteps(file, items)), nil, err
}

// NewMatcher implements [Kind].
func (s Sentences) NewMatcher() Matcher { return rewordingRule(s.Joiner).newMatcher() }

// Links implements [Linker].
func (s Sentences) Links(ctx context.Context, features [][]byte, workers int) iter.Seq2[Link, error] {
	return rewordingRule(s.Joiner).links(ctx, features, workers)
}

func isProse(role slideseer.Role) bool {
	switch role {
	case slideseer.RoleFooter, slideseer.RoleTable, slideseer.RoleEquation, slideseer.RoleFigure, slideseer.RoleChart, slideseer.RoleReference:
		return false
	}
	return true
}

type language struct{ *textsim.Analyzer }

func (s Sentences) language() language {
	if s.Analyzer == nil {
		return language{new(textsim.Analyzer)}
	}
	return language{s.Analyzer}
}

// features returns a sentence's stems, or nil if it is short or is mostly
// symbols and numbers, as a formula or an axis is.
func (l language) features(text string) []byte {
	tokens, telling := l.Tokens(text), 0
	features := make([]byte, 0, len(text))
	for _, t := range tokens {
		if t.Stop {
			features = append(features, stopMark)
		} else if isWordOfLanguage(t.Word) {
			telling++
		}
		features = append(append(features, t.Stem...), ' ')
	}
	if len(tokens) < minWords || telling < 2 {
		return nil
	}
	return features
}

// isWordOfLanguage is false of a number, and of a symbol such as "x" or "T1".
// Its length is in bytes, which lets in a single Chinese character.
func isWordOfLanguage(word string) bool {
	return len(word) >= 3 && !strings.ContainsFunc(word, unicode.IsDigit)
}

// sentences returns a passage's text with a space for each line break that
// only wraps a sentence, and its sentences.
func (l language) sentences(p passage) (string, []slideseer.Span) {
	lines := strings.Split(p.Text, "\n")
	depth := func(line int) int {
		if line < len(p.indents) {
			return p.indents[line]
		}
		return 0
	}
	var text strings.Builder
	for i, line := range lines {
		text.WriteString(line)
		switch {
		case i+1 == len(lines):
		case depth(i) == depth(i+1) && l.wraps(line, lines[i+1]):
			text.WriteByte(' ')
		default:
			text.WriteByte('\n')
		}
	}
	return text.String(), textsim.Sentences(text.String())
}

// wraps reports whether a line cannot be the end of a sentence, and the next
// does not look like the start of one.
func (l language) wraps(line, next string) bool {
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(next)); !unicode.IsLower(first) {
		return false
	}
	line = strings.TrimSpace(line)
	if strings.HasSuffix(line, ",") {
		return true
	}
	last := line[strings.LastIndexByte(line, ' ')+1:]
	tokens := l.Tokens(last)
	return len(tokens) == 1 && tokens[0].Stop && tokens[0].Span.End == len(last)
}
