package linkage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/linkage"
)

func TestMergeKeepsEverything(t *testing.T) {
	records := recs("Aligning lecture… | Author, A. et al. | 2007 | N/A | | | 81", "<T> | AB | 2008 | J Ex | 3 | | 81-90 | 10.1000/x")
	records[0].Authors[0].ORCID = "0000-0000-0000-0001"
	records[0].URLs, records[1].URLs = []string{"u"}, []string{"u", "v"}
	records[1].Extra = []slideseer.Field{{Name: "note", Value: "kept"}}
	merged := linkage.Merge(linkage.Member{Source: "one", Record: records[0]}, linkage.Member{Source: "two", Record: records[1]})

	want := rec("<T> | AB | 2007 | J Ex | 3 | | 81-90 | 10.1000/x")
	want.ID, want.URLs, want.Extra, want.Authors[0].ORCID = "a", []string{"u", "v"}, records[1].Extra, "0000-0000-0000-0001"
	assert.Equal(t, want, merged.Record)
	assert.Empty(t, records[1].Authors[0].ORCID, "a member is not changed")
	assert.Subset(t, merged.Origins, []linkage.Origin{
		{Field: "year", Value: "2007", Source: "one", ID: "a", Used: true},
		{Field: "year", Value: "2008", Source: "two", ID: "b"},
		{Field: "venue", Value: "J Ex", Source: "two", ID: "b", Used: true},
	})
	assert.Subset(t, merged.Flatten().Extra, []slideseer.Field{
		{Name: "other-id", Value: "b"}, {Name: "other-year", Value: "2008"},
		{Name: "sources", Value: "one a (id, orcid, year, urls); two b (title, authors, venue, volume, pages, doi, urls, note)"},
	})
	assert.Equal(t, records[0], linkage.Merge(linkage.Member{Record: records[0]}).Flatten())
}

func TestResultMerge(t *testing.T) {
	a, b := recs("Cats | AB", "<T> | AB"), recs("<T> | AB | 2007", "Dogs | AB")
	result, err := linkage.Link(t.Context(), a, b, nil)
	require.NoError(t, err)
	works, err := result.Merge(linkage.Source{Name: "a", Records: a}, linkage.Source{Name: "b", Records: b})
	require.NoError(t, err)
	require.Len(t, works, 3)
	assert.Equal(t, a[0], works[0].Record)
	assert.Equal(t, 2007, works[1].Record.Year)
	assert.Equal(t, b[1], works[2].Record)

	_, err = result.Merge(linkage.Source{Records: a})
	assert.ErrorIs(t, err, slideseer.ErrMismatch)
}
