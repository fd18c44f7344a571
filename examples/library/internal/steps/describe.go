package steps

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract/lecture"
)

// describe fills the gaps in the record of m from its files.
func (r *Runner) describe(ctx context.Context, m Manifest) (Manifest, error) {
	texts, err := LoadTexts(ctx, r.Blobs, m)
	if err != nil {
		return m, err
	}
	record := &m.Record
	if doc := texts.Paper; doc != nil {
		record.Title = cmp.Or(record.Title, doc.Title)
		record.Abstract = cmp.Or(record.Abstract, abstract(doc))
		if len(record.Authors) == 0 {
			for _, name := range doc.Authors {
				record.Authors = append(record.Authors, PersonOf(name))
			}
		}
	}
	if deck := texts.Deck; deck != nil {
		record.Title = cmp.Or(record.Title, deck.Slides[0].Title(), deck.Title)
	}
	if texts.Transcript != nil {
		record.Title = cmp.Or(record.Title, texts.Transcript.Title)
	}
	record.Title = cmp.Or(record.Title, lecture.TitleOf(cmp.Or(m.Paper.File.Name, m.Deck.File.Name, m.Talk.File.Name)))
	return m, nil
}

// runInAbstract is the word that opens an abstract without a heading, as Springer and the IEEE set it.
var runInAbstract = regexp.MustCompile(`^(?i:abstract)\s*(?:[.:—–]|- )\s*`)

// abstract returns the first paragraph under the heading "Abstract", or the
// first that opens with that word, if there is one.
func abstract(doc *slideseer.Document) string {
	headed := false
	for _, p := range doc.Paragraphs {
		switch cmp.Or(p.Role, slideseer.RoleBody) {
		case slideseer.RoleHeading:
			headed = strings.EqualFold(strings.Trim(p.Text, ".: "), "abstract")
		case slideseer.RoleBody:
			if label := runInAbstract.FindString(p.Text); headed || label != "" && label != p.Text {
				return p.Text[len(label):]
			}
		}
	}
	return ""
}

// PersonOf splits a name written as "Family, Given" or as "Given Family".
func PersonOf(name string) slideseer.Person {
	if family, given, ok := strings.Cut(name, ","); ok {
		return slideseer.Person{Family: strings.TrimSpace(family), Given: strings.TrimSpace(given)}
	}
	words := strings.Fields(name)
	last := max(len(words)-1, 0)
	for last > 1 && words[last-1] == strings.ToLower(words[last-1]) { // a particle, as in "van der Berg"
		last--
	}
	return slideseer.Person{Family: strings.Join(words[last:], " "), Given: strings.Join(words[:last], " ")}
}
