package catalog_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract/catalog"
)

func TestFinePointsOfTheFormats(t *testing.T) {
	for text, want := range map[string]slideseer.Record{
		"TY  - BOOK\nBT  - Tides\nER  - ":                            {Type: "book", Title: "Tides"},
		"TY  - CHAP\nBT  - Tides\nTI  - Neaps\nER  - ":               {Type: "chapter", Title: "Neaps", Venue: "Tides"},
		"TY  - GEN\nUR  - http://a.test/1;2;https://b.test/\nER  - ": {URLs: []string{"http://a.test/1;2", "https://b.test/"}},
		`<OAI-PMH><ListRecords><record><metadata><dc><title>Tides</title><relation>doi:10.1000/data</relation>
		<identifier>doi:10.1000/own</identifier></dc></metadata></record></ListRecords></OAI-PMH>`: {
			Title: "Tides", DOI: "10.1000/own", Extra: extra{{Name: "relation", Value: "doi:10.1000/data"}},
		},
	} {
		c, err := catalog.Read(t.Context(), strings.NewReader(text), nil)
		require.NoError(t, err, text)
		assert.Equal(t, []slideseer.Record{want}, c.Records, text)
	}
}

func TestCSLNamesKeepToTheSchema(t *testing.T) {
	records := []slideseer.Record{{ID: "a", Type: "book", Authors: people{{Family: "Author", Given: "Ann", ORCID: "0000-0000-0000-0001"}}}}
	var text strings.Builder
	require.NoError(t, catalog.Write(t.Context(), &text, records, catalog.FormatCSLJSON, nil))
	assert.Contains(t, text.String(), `"author": [{"family":"Author","given":"Ann"}]`)
	c, err := catalog.Read(t.Context(), strings.NewReader(text.String()), nil)
	require.NoError(t, err)
	assert.Equal(t, records, c.Records)
}
