package catalog

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/slideseer/slideseer/internal/bibfield"
	"github.com/slideseer/slideseer/internal/names"
)

// An OAIError is a repository's refusal of a request. The code noRecordsMatch
// is not one: it is read as a list without records.
type OAIError struct {
	// Code is one of OAI-PMH's, such as "badResumptionToken".
	Code    string
	Message string
}

// Error returns the code and the repository's message.
func (e *OAIError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the repository answered %s: %s", e.Code, e.Message), ": ")
}

func readOAI(in *input, out *sink) error {
	x := &xmlReader{in: in}
	isRecord := func(name string) bool { return name == "record" }
	isWrapper := func(name string) bool { return name == "header" || name == "metadata" || name == "dc" }
	return x.walk("OAI-PMH", out, func(start xml.StartElement, line int) error {
		switch start.Name.Local {
		case "record":
			children, err := x.children("record", isRecord, isWrapper)
			if err != nil {
				return err
			}
			return addOAI(children, line, out)
		case "resumptionToken":
			token, err := x.content(start, "OAI-PMH")
			out.summary.ResumptionToken = strings.TrimSpace(token.text)
			return err
		case "error":
			message, err := x.content(start, "OAI-PMH")
			if code := attribute(start, "code"); err == nil && code != "noRecordsMatch" {
				return &OAIError{Code: bibfield.Line(code), Message: bibfield.Line(message.text)}
			}
			return err
		}
		return nil
	})
}

var dublinCore = newVocabulary(`keyword=subject licence=rights abstract=description`)

func addOAI(children []element, line int, out *sink) error {
	b := &builder{}
	var dates, related []string
	deleted, inMetadata := false, false
	for _, e := range children {
		switch name := e.Name.Local; {
		case name == "header":
			deleted = attribute(e.StartElement, "status") == "deleted"
		case name == "dc":
			inMetadata = true
		case name == "identifier" && !inMetadata:
			b.set("id", e.text)
		case name == "datestamp" || name == "setSpec":
			b.set(fieldName(name), e.text)
		case name == "date" && inMetadata:
			dates = append(dates, bibfield.Line(e.text))
		case name == "relation" && inMetadata && bibfield.DOI(e.text) != "":
			related = append(related, e.text) // It may be another work's, so an identifier comes first.
		case inMetadata && name != "about":
			setDublinCore(b, fieldName(name), e.text)
		}
	}
	switch {
	case deleted:
		out.summary.Deleted = append(out.summary.Deleted, b.record.ID)
		return nil
	case !inMetadata:
		out.warn(line, fmt.Sprintf("record %.80q skipped: it has no Dublin Core; ask for metadataPrefix=oai_dc", b.record.ID))
		return nil
	}
	for _, text := range related {
		setDublinCore(b, "relation", text)
	}
	setPublicationDate(b, dates)
	return out.add(b, line)
}

var (
	isAddress = regexp.MustCompile(`^\s*(?:https?|ftp)://\S+\s*$`)
	isISSN    = regexp.MustCompile(`(?i)^\s*(?:(?:urn:)?issn:? ?)?\d{4}-\d{3}[\dX]\s*$`)
	isISBN    = regexp.MustCompile(`(?i)^\s*(?:(?:urn:)?isbn:? ?[\dX-]{10,17}|97[89](?:-?\d){10})\s*$`)
)

func setDublinCore(b *builder, name, text string) {
	locates := name == "identifier" || name == "source"
	switch {
	case name == "creator":
		b.addAuthor(names.Parse(text))
	case name == "type":
		// Vocabularies write types as addresses, such as info:eu-repo/semantics/article.
		b.record.Type = cmp.Or(b.record.Type, looseType(path.Base(bibfield.Line(text))))
		b.set("entry-type", text)
	case (locates || name == "relation") && b.record.DOI == "" && bibfield.DOI(text) != "":
		b.set("doi", text)
	case locates && isAddress.MatchString(text):
		b.set("url", text)
	case locates && (isISSN.MatchString(text) || isISBN.MatchString(text)):
		b.set("standard-number", text)
	case name == "rights" && isAddress.MatchString(text) && !isAddress.MatchString(b.record.Licence):
		// A licence's address says more than its name.
		worded := b.record.Licence
		b.record.Licence = bibfield.Line(text)
		b.set("licence", worded)
	default:
		b.set(dublinCore.read(name), text)
	}
}

// setPublicationDate picks among dates that Dublin Core does not label: those of
// deposit, of the last change, of submission and of publication. Repositories
// stamp their own with a day or a time, and give that of publication before any
// other vague one. Where all have a day, it is the earliest.
func setPublicationDate(b *builder, dates []string) {
	dates = slices.DeleteFunc(dates, func(text string) bool { return bibfield.ParseDate(text).Year == 0 })
	if len(dates) == 0 {
		return
	}
	best := slices.IndexFunc(dates, func(text string) bool { return bibfield.ParseDate(text).Day == 0 })
	if best < 0 {
		best = slices.Index(dates, slices.MinFunc(dates, func(a, b string) int {
			return cmp.Compare(bibfield.ParseDate(a).String(), bibfield.ParseDate(b).String())
		}))
	}
	b.set("date", dates[best])
	b.set("other-date", strings.Join(slices.Delete(dates, best, best+1), "; "))
}
