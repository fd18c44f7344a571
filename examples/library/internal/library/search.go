package library

import (
	"context"

	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/search"
)

// Found is a work that a search found.
type Found struct {
	Work *database.Work
	search.Found
}

// Find returns a page of the works that match a query, and the number on all
// pages. A work that was removed a moment ago is left out.
func (x *Indexes) Find(ctx context.Context, q search.Query) (total int, page []Found, err error) {
	results, err := x.search.Search(ctx, q)
	if err != nil {
		return 0, nil, err
	}
	for _, found := range results.Works {
		w, err := x.library.DB.Work(ctx, found.ID)
		if err != nil {
			return 0, nil, err
		}
		if !w.Removed {
			page = append(page, Found{w, found})
		}
	}
	return results.Total, page, nil
}
