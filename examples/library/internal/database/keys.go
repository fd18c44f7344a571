package database

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

var apostrophes = strings.NewReplacer("'", "", "’", "")

// Key returns text as it stands in an address: its words in lower case and
// without accents or apostrophes, joined by hyphens. A long text is cut after a
// whole word.
func Key(text string) string {
	const enough = 60 // bytes
	var key strings.Builder
	for word := range textsim.Words(apostrophes.Replace(text)) {
		if key.Len() >= enough || len(word) > 2*enough {
			break
		}
		if key.Len() > 0 {
			key.WriteByte('-')
		}
		key.WriteString(word)
	}
	return key.String()
}

// AuthorKey returns the [Key] under which a person's works are listed.
func AuthorKey(p slideseer.Person) string { return Key(p.Family + " " + p.Given) }

// slugOf returns surname/year/title, as in Kan 2007.
func slugOf(r slideseer.Record) string {
	surname, year := "", "undated"
	if len(r.Authors) > 0 {
		surname = Key(r.Authors[0].Family)
	}
	if r.Year > 0 {
		year = strconv.Itoa(r.Year)
	}
	return path.Join(cmp.Or(surname, "anonymous"), year, cmp.Or(Key(r.Title), "untitled"))
}
