package web

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
	"github.com/slideseer/slideseer/internal/bibfield"
)

// Brave takes 400 characters and 50 words. These leave room for what is added.
const (
	maxQueryBytes = 360
	maxQueryWords = 45
)

var (
	possessive = regexp.MustCompile(`['’]s\b`)
	queryWord  = regexp.MustCompile(`\d+(?:\.\d+)+|[\pL\pN][\pL\pN\pM]*`)
)

// plainWords returns a title as words in lower case and nothing else. Between
// them the services give a meaning to nearly all punctuation, and to AND, OR
// and NOT.
func plainWords(title string) string {
	title = norm.NFC.String(bibfield.Untagged(title))
	text := strings.Join(queryWord.FindAllString(possessive.ReplaceAllString(strings.ToLower(title), ""), maxQueryWords), " ")
	if len(text) > maxQueryBytes {
		text = strings.ToValidUTF8(text[:maxQueryBytes], "")
		if i := strings.LastIndexByte(text, ' '); i > 0 {
			text = text[:i]
		}
	}
	return text
}

// engineQueries are the queries for a general search engine: the unquoted title
// with a file type, as in Kan 2007, which asked for PDF and PPT only.
func engineQueries(record slideseer.Record, kind discover.Kind) []string {
	title := plainWords(record.Title)
	switch {
	case title == "":
		return nil
	case kind == discover.KindDocument:
		return []string{title + " filetype:pdf"}
	}
	return []string{title + " filetype:ppt", title + " filetype:pptx", title + " slides filetype:pdf", title + " filetype:odp"}
}
