package catalog

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/bibtex"
)

// A Format is a kind of catalogue file.
type Format string

// The formats. All are read, and all but DBLP and OAI are written.
const (
	DBLP    Format = "dblp"     // the XML dump of dblp.org
	OAI     Format = "oai-dc"   // an OAI-PMH reply with Dublin Core metadata
	BibTeX  Format = "bibtex"   // BibTeX or BibLaTeX
	RIS     Format = "ris"      // the tagged format of reference managers
	CSLJSON Format = "csl-json" // items of the Citation Style Language
	CSV     Format = "csv"      // a table divided by commas, semicolons or bars
	TSV     Format = "tsv"      // a table divided by tabs
)

var parsers = map[Format]func(*input, *sink) error{
	DBLP: readDBLP, OAI: readOAI, BibTeX: readBibTeX, RIS: readRIS, CSLJSON: readCSL, CSV: readTable, TSV: readTable,
}

var (
	xmlRoot    = regexp.MustCompile(`<(?:[\w.-]+:)?(dblp|OAI-PMH)[\s>/]`)
	jsonOpener = regexp.MustCompile(`^(?:(?://|#|\x60{3}).*\n\s*)*(?:\[\s*(?:\]\s*$|\{)|\{\s*")`) // after comments or a code fence
)

// detect tells the format from the beginning of the text.
func detect(head string) (Format, error) {
	start := strings.TrimSpace(head)
	if root := xmlRoot.FindStringSubmatch(start); root != nil && start[0] == '<' {
		if root[1] == "dblp" {
			return DBLP, nil
		}
		return OAI, nil
	}
	if jsonOpener.MatchString(start) {
		return CSLJSON, nil
	}
	header := findHeader(head)
	for i, line := range strings.Split(head, "\n") {
		tag, _, _ := risLine(line)
		switch {
		case tag == "TY" || tag == "ER":
			return RIS, nil
		case bibtex.Opener.MatchString(line):
			return BibTeX, nil
		case i+1 == header.line && header.known > 1:
			return header.format(), nil
		}
	}
	if header.line > 0 {
		return header.format(), nil
	}
	return "", fmt.Errorf("%w: not DBLP XML, OAI-PMH, BibTeX, RIS or CSL-JSON, nor a table with a Title or DOI column",
		slideseer.ErrUnknownFormat)
}
