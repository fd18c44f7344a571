package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
)

// SearXNG is the [discover.Searcher] that searches the web through an instance
// of that metasearch engine. The instance must have json among its search.formats.
type SearXNG struct {
	Client *Client
	// URL is the instance's address. It may hold a user name and a password.
	URL string
	// Pages is the most pages of results asked for a query. Zero means 1.
	Pages int
	// Delay is the pause between queries, which spares the engines behind the
	// instance. Zero means a second, and negative none.
	Delay time.Duration
}

// Service implements [discover.Searcher]. The name is "searxng".
func (SearXNG) Service() discover.Service { return discover.Service{Name: "searxng"} }

// Queries implements [discover.Searcher]: the title, once for each file type.
func (SearXNG) Queries(record slideseer.Record, kind discover.Kind) []string {
	return engineQueries(record, kind)
}

// Search implements [discover.Searcher]. No results while some engine is
// blocked are an error, since they do not show that nothing exists.
func (s SearXNG) Search(ctx context.Context, query string) ([]discover.Hit, error) {
	api := service{client: s.Client, base: s.URL, delay: orNone(s.Delay, time.Second)}
	return gather(s.Pages, func(page int) ([]discover.Hit, bool, error) {
		var reply struct {
			Results      []struct{ URL, Title, Content string }
			Unresponsive []json.RawMessage `json:"unresponsive_engines"`
		}
		err := api.get(ctx, "/search", url.Values{"q": {query}, "format": {"json"}, "pageno": {strconv.Itoa(page)}}, &reply)
		switch {
		case hasStatus(err, http.StatusForbidden):
			return nil, false, fmt.Errorf("%w: add json to search.formats in the instance's settings.yml", err)
		case err != nil:
			return nil, false, err
		case reply.Results == nil:
			return nil, false, errShape
		case len(reply.Results) == 0 && len(reply.Unresponsive) > 0 && page == 1:
			return nil, false, fmt.Errorf("no results, and %d of the engines did not answer", len(reply.Unresponsive))
		}
		var hits []discover.Hit
		for _, r := range reply.Results {
			hits = append(hits, discover.Hit{URL: r.URL, Title: r.Title, Snippet: r.Content})
		}
		return hits, len(hits) > 0, nil
	})
}
