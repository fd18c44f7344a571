// Package plaintext reads papers and decks from plain text, in which a blank
// line ends a paragraph and a form feed ends a slide.
package plaintext

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/reading"
)

// maxSlideWords parts slides from the pages of a paper, which converters also
// end with form feeds. A full page has 300 words or more; a slide rarely 100.
const maxSlideWords = 200

// IsDeck reports whether text is slides: it has form feeds, and little text
// between them.
func IsDeck(text string) bool {
	breaks := strings.Count(strings.TrimRight(text, "\f \n"), "\f")
	words := 0
	for range strings.FieldsSeq(text) {
		words++
	}
	return breaks > 0 && words <= (breaks+1)*maxSlideWords
}

var heading = regexp.MustCompile(`^(\d{1,2}(\.\d+)*\.?\s+[A-Z][^.]{2,90}|ABSTRACT|APPENDIX.*|REFERENCES)$`)

// Document reads text as a paper. Its paragraphs are never joined or split.
func Document(ctx context.Context, text string) (*slideseer.Document, error) {
	d := &slideseer.Document{Paragraphs: []slideseer.Paragraph{}}
	var lines []string
	for line := range strings.SplitSeq(text+"\n\n", "\n") {
		if line = reading.Line(line); line != "" {
			lines = append(lines, line)
		} else if len(lines) > 0 {
			p := slideseer.Paragraph{Text: strings.Join(lines, " "), Role: slideseer.RoleBody}
			if heading.MatchString(p.Text) && strings.Count(p.Text, " ") < 12 {
				number, _, _ := strings.Cut(p.Text, " ")
				p.Role, p.Level = slideseer.RoleHeading, 1+strings.Count(strings.TrimSuffix(number, "."), ".")
			}
			d.Paragraphs, lines = append(d.Paragraphs, p), nil
		}
	}
	return d, ctx.Err()
}

// Deck reads text as slides. A form feed at the very end starts no further one.
func Deck(ctx context.Context, job *reading.Job, text string) (*slideseer.Deck, error) {
	pages := strings.Split(text, "\f")
	if strings.TrimSpace(pages[len(pages)-1]) == "" {
		pages = pages[:len(pages)-1]
	}
	if err := job.CheckPages(len(pages)); err != nil {
		return nil, err
	}
	d := &slideseer.Deck{Slides: make([]slideseer.Slide, len(pages))}
	for i, page := range pages {
		lines := strings.Split(page, "\n")
		for j := range lines {
			lines[j] = reading.Line(lines[j])
		}
		lines = slices.DeleteFunc(lines, func(s string) bool { return s == "" })
		if len(lines) > 1 {
			d.Slides[i].Elements = []slideseer.Element{{Text: lines[0], Role: slideseer.RoleTitle}}
			lines = lines[1:]
		}
		if len(lines) > 0 {
			d.Slides[i].Elements = append(d.Slides[i].Elements, slideseer.Element{Text: strings.Join(lines, "\n"), Role: slideseer.RoleBody})
		}
	}
	return d, ctx.Err()
}
