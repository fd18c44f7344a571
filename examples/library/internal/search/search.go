package search

import (
	"context"
	"encoding/gob"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
)

// Results are a page of the works that a query found, the best first.
type Results struct {
	// Total counts the works on all pages.
	Total int
	Works []Found
}

// Found is a work that a query found.
type Found struct {
	ID int64
	// Hits are its best places, the best first, and More counts the others.
	Hits []Hit
	More int
}

// Search answers a query. One that is too long gives a [slideseer.ErrLimit].
func (x *Index) Search(ctx context.Context, q Query) (*Results, error) {
	words, err := q.compile()
	if words == nil {
		return &Results{}, err
	}
	ranking := words
	if q.Work != 0 {
		ranking = within(words, strconv.FormatInt(q.Work, 10))
	}
	ranked, err := x.bleve.SearchInContext(ctx, bleve.NewSearchRequestOptions(ranking, q.Limit, q.Offset, false))
	if err != nil {
		return nil, err
	}
	results := &Results{Total: int(ranked.Total), Works: make([]Found, len(ranked.Hits))}
	if len(ranked.Hits) == 0 {
		return results, nil
	}
	var ids []string
	byID := make(map[string]*Found)
	for i, match := range ranked.Hits {
		if results.Works[i].ID, err = strconv.ParseInt(match.ID, 10, 64); err != nil {
			return nil, err
		}
		ids, byID[match.ID] = append(ids, match.ID), &results.Works[i]
	}

	locating := bleve.NewSearchRequestOptions(within(words, ids...), len(ids), 0, false)
	locating.IncludeLocations, locating.Fields = true, []string{outlineField}
	located, err := x.bleve.SearchInContext(ctx, locating)
	if err != nil {
		return nil, err
	}
	for _, match := range located.Hits {
		var o outline
		stored, _ := match.Fields[outlineField].(string)
		if err := gob.NewDecoder(strings.NewReader(stored)).Decode(&o); err != nil {
			return nil, err
		}
		found := byID[match.ID]
		found.Hits, found.More = choose(o.rank(match.Locations), q)
	}
	return results, nil
}

func within(words query.Query, ids ...string) query.Query {
	return bleve.NewConjunctionQuery(bleve.NewDocIDQuery(ids), words)
}
