// Package marks divides text into the parts to highlight and the parts between,
// so that a template or a client can escape each by itself.
package marks

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/slideseer/slideseer"
)

// A Part is a stretch of text.
type Part struct {
	Text   string `json:"text"`
	Marked bool   `json:"marked,omitempty"`
}

// Text is text with some parts marked.
type Text []Part

// String returns the text without its marks.
func (t Text) String() string {
	var whole strings.Builder
	for _, part := range t {
		whole.WriteString(part.Text)
	}
	return whole.String()
}

// Split marks the given bytes of text. The spans may be in any order and may
// overlap, and what lies outside the text is ignored. Words that have only a
// space between them share a mark.
func Split(text string, spans []slideseer.Span) Text {
	var parts Text
	done := 0
	for _, span := range sorted(spans) {
		start, end := max(span.Start, done), min(span.End, len(text))
		if start >= end {
			continue
		}
		if gap := text[done:start]; len(parts) > 0 && (gap == "" || gap == " ") {
			parts[len(parts)-1].Text += text[done:end]
		} else {
			if gap != "" {
				parts = append(parts, Part{Text: gap})
			}
			parts = append(parts, Part{Text: text[start:end], Marked: true})
		}
		done = end
	}
	if done < len(text) {
		parts = append(parts, Part{Text: text[done:]})
	}
	return parts
}

// Snippet is [Split] for the stretch of about width bytes that has the most
// marks, with an ellipsis where text is left out.
func Snippet(text string, spans []slideseer.Span, width int) Text {
	spans = sorted(spans)
	start, most := 0, 0
	for first, last := 0, 0; first < len(spans); first++ {
		for last < len(spans) && (last <= first || spans[last].End-spans[first].Start <= width*2/3) {
			last++
		}
		if last-first > most {
			start, most = spans[first].Start-width/4, last-first
		}
	}
	start = boundary(text, min(start, len(text)-width))
	end := boundary(text, start+width)
	for i := range spans {
		spans[i].Start -= start
		spans[i].End -= start
	}
	parts := Split(text[start:end], spans)
	if start > 0 {
		parts = slices.Insert(parts, 0, Part{Text: "…"})
	}
	if end < len(text) {
		parts = append(parts, Part{Text: " …"})
	}
	return parts
}

// boundary returns the space shortly before a byte of text, or else the start of
// its character.
func boundary(text string, at int) int {
	const longestWord = 30
	if at <= 0 || at >= len(text) {
		return min(max(at, 0), len(text))
	}
	if space := strings.LastIndexAny(text[:at+1], " \n\t"); space >= 0 && at-space <= longestWord {
		return space
	}
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func sorted(spans []slideseer.Span) []slideseer.Span {
	return slices.SortedFunc(slices.Values(spans), func(a, b slideseer.Span) int { return cmp.Compare(a.Start, b.Start) })
}
