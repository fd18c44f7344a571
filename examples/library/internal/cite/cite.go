// Package cite describes a record in the forms that other systems read: Highwire
// tags for Google Scholar, OpenURL for link resolvers, and DOI links.
package cite

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/slideseer/slideseer"
)

// DOIURL returns the address of a bare DOI, or "" for none.
func DOIURL(doi string) string {
	if doi == "" {
		return ""
	}
	return (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + doi}).String()
}

// InvertedName returns "Family, Given".
func InvertedName(p slideseer.Person) string { return strings.Trim(p.Family+", "+p.Given, ", ") }

func year(r slideseer.Record) string {
	if r.Year <= 0 {
		return ""
	}
	return strconv.Itoa(r.Year)
}

// pages splits a range such as "81–90" or "81--90".
func pages(r slideseer.Record) (first, last string) {
	ends := strings.FieldsFunc(r.Pages, func(c rune) bool { return strings.ContainsRune("-–— ", c) })
	switch len(ends) {
	case 1:
		return ends[0], ""
	case 2:
		return ends[0], ends[1]
	}
	return "", ""
}

func identifier(r slideseer.Record, scheme string) string {
	for _, id := range r.Identifiers {
		if id.Scheme == scheme {
			return id.Value
		}
	}
	return ""
}
