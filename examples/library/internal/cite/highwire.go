package cite

import (
	"cmp"

	"github.com/slideseer/slideseer"
)

// A Tag is the name and content of an HTML meta element.
type Tag struct{ Name, Content string }

// venueTags name a record's venue, by its type. Any other's is a journal.
var venueTags = map[string]string{
	"paper-conference": "citation_conference_title",
	"chapter":          "citation_inbook_title",
	"thesis":           "citation_dissertation_institution",
	"report":           "citation_technical_report_institution",
}

// Highwire returns the tags of Google Scholar's inclusion guidelines for a record
// whose own page is at pageURL. By those guidelines pdfURL, which may be empty, is
// absolute and in the same folder as the page.
func Highwire(r slideseer.Record, pageURL, pdfURL string) []Tag {
	var tags []Tag
	add := func(name, content string) {
		if content != "" {
			tags = append(tags, Tag{name, content})
		}
	}
	add("citation_title", r.Title)
	for _, p := range r.Authors {
		add("citation_author", InvertedName(p))
	}
	add("citation_publication_date", year(r))
	add(cmp.Or(venueTags[r.Type], "citation_journal_title"), r.Venue)
	add("citation_volume", r.Volume)
	add("citation_issue", r.Issue)
	first, last := pages(r)
	add("citation_firstpage", first)
	add("citation_lastpage", last)
	add("citation_doi", r.DOI)
	add("citation_issn", identifier(r, "issn"))
	add("citation_isbn", identifier(r, "isbn"))
	add("citation_language", r.Language)
	add("citation_abstract_html_url", pageURL)
	add("citation_pdf_url", pdfURL)
	return tags
}
