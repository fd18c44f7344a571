package library

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/extract/lecture"
)

// Details are what a person types about a work, in a form or as flags. Any may be empty.
type Details struct {
	Title, Venue, Year, DOI string
	// Authors are divided by semicolons or by "and".
	Authors string
	// Video is the address of a recording on another site.
	Video string
}

var (
	betweenAuthors = regexp.MustCompile(`;|\n|\s+(and|&)\s+`)
	typedDOI       = regexp.MustCompile(`(?i)^(?:(?:https?://)?(?:dx\.)?doi\.org/|doi:\s*)?(10\.\d+(?:\.\d+)*/\S+)$`)
)

// Apply puts the details that were given into m, in place of what it has.
func (d Details) Apply(m *steps.Manifest) error {
	typed := slideseer.Record{Title: strings.TrimSpace(d.Title), Venue: strings.TrimSpace(d.Venue)}
	for _, name := range betweenAuthors.Split(d.Authors, -1) {
		typed.Authors = append(typed.Authors, people(name)...)
	}
	if year := strings.TrimSpace(d.Year); year != "" {
		var err error
		if typed.Year, err = strconv.Atoi(year); err != nil || typed.Year < 1000 || typed.Year > 9999 {
			return fmt.Errorf("%w: the year %q is not four digits", slideseer.ErrInvalid, year)
		}
	}
	if doi := strings.TrimSpace(d.DOI); doi != "" {
		found := typedDOI.FindStringSubmatch(doi)
		if found == nil {
			return fmt.Errorf("%w: %q is not a DOI, such as 10.1145/1255175.1255192", slideseer.ErrInvalid, doi)
		}
		typed.DOI = found[1]
	}
	if video := strings.TrimSpace(d.Video); video != "" {
		if _, err := lecture.VideoLink(video, 0); err != nil || !IsWebAddress(video) {
			return fmt.Errorf("%w: the video's address %q is not http or https", slideseer.ErrInvalid, video)
		}
		m.Talk.Recording = steps.File{URL: video}
	}
	m.Record = overwrite(m.Record, typed)
	return nil
}

// people reads one name, or several with commas between: "A. Author, B. Author"
// is two, and "Author, A." is one.
func people(names string) (all []slideseer.Person) {
	parts := strings.Split(strings.Trim(names, ", \t\r"), ",")
	for _, part := range parts {
		if len(strings.Fields(part)) < 2 {
			parts = []string{strings.Join(parts, ",")}
			break
		}
	}
	for _, part := range parts {
		if p := steps.PersonOf(part); p != (slideseer.Person{}) {
			all = append(all, p)
		}
	}
	return all
}

// IsWebAddress reports whether an address is http or https.
func IsWebAddress(address string) bool {
	address = strings.ToLower(address)
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}
