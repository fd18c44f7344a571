package api

import (
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/library"
	"github.com/slideseer/slideseer/examples/library/internal/problem"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/examples/library/internal/view"
	"github.com/slideseer/slideseer/reuse"
)

// A Work is a record with the files that the library has of it.
type Work struct {
	ID      int64            `json:"id"`
	URL     string           `json:"url"`
	Changed time.Time        `json:"changed"`
	Record  slideseer.Record `json:"record"`
	Paper   *File            `json:"paper,omitempty"`
	Deck    *File            `json:"deck,omitempty"`
	Talk    *File            `json:"captions,omitempty"`
}

// A File is one of a work's.
type File struct {
	URL    string           `json:"url"`
	Hash   slideseer.Hash   `json:"hash"`
	Format slideseer.Format `json:"format"`
	// Count is the number of pages, slides or cues.
	Count     int  `json:"count"`
	Generated bool `json:"generated,omitempty"`
}

func (a *API) describe(w *database.Work) Work {
	card := view.Card{Work: w}
	file := func(address string, f steps.File, read steps.Extract, generated bool) *File {
		if !f.Present() {
			return nil
		}
		return &File{a.BaseURL + address, f.Hash, read.Format, read.Count, generated}
	}
	return Work{
		ID: w.ID, URL: a.BaseURL + card.URL(), Changed: w.Changed, Record: w.Record,
		Paper: file(card.PaperURL(), w.Paper.File, w.Paper.Extract, false),
		Deck:  file(card.DeckURL(), w.Deck.File, w.Deck.Extract, w.Deck.Generated()),
		Talk:  file(card.URL()+"captions", w.Talk.File, w.Talk.Extract, false),
	}
}

// Works are a page of a list.
type Works struct {
	Works []Work `json:"works"`
	// Next is the address of the next page, if there may be one.
	Next string `json:"next,omitempty"`
}

func (a *API) listWorks(_ http.ResponseWriter, r *http.Request) (any, error) {
	params, n := r.URL.Query(), numbers{r: r}
	filter := database.Filter{Author: database.Key(params.Get("author")), Venue: database.Key(params.Get("venue")), Year: n.get("year", 0, 9999)}
	after, limit := n.get("after", 0, math.MaxInt32), n.get("limit", 100, 1000)
	if n.err != nil {
		return nil, n.err
	}
	works, err := a.Library.DB.After(r.Context(), filter, int64(after), limit)
	page := Works{Works: []Work{}}
	for _, w := range works {
		page.Works = append(page.Works, a.describe(&w))
	}
	if len(works) == limit && limit > 0 {
		params.Set("after", fmt.Sprint(works[limit-1].ID))
		page.Next = a.BaseURL + "/api/works?" + params.Encode()
	}
	return page, err
}

func (a *API) getWork(_ http.ResponseWriter, r *http.Request) (any, error) {
	w, err := a.work(r)
	if err != nil {
		return nil, err
	}
	return a.describe(w), nil
}

// SlideImages are the addresses of one slide's images.
type SlideImages struct {
	Large     string `json:"large"`
	Thumbnail string `json:"thumbnail"`
}

func (a *API) getPart(_ http.ResponseWriter, r *http.Request) (any, error) {
	w, err := a.work(r)
	if err != nil {
		return nil, err
	}
	c, err := a.Library.Content(r.Context(), w)
	if err != nil {
		return nil, err
	}
	switch part := r.PathValue("part"); {
	case part == "document" && c.Paper != nil:
		return c.Paper, nil
	case part == "deck" && c.Deck != nil:
		return c.Deck, nil
	case part == "alignment" && c.Links != nil:
		return c.Links.Alignment, nil
	case part == "transcript" && c.Transcript != nil:
		return c.Transcript, nil
	case part == "timeline" && c.Timeline != nil:
		return c.Timeline, nil
	case part == "images" && c.DeckImages != nil:
		var images []SlideImages
		for _, s := range c.DeckImages.Slides {
			images = append(images, SlideImages{a.imageURL(s.Large.Hash), a.imageURL(s.Thumbnail.Hash)})
		}
		return images, nil
	}
	return nil, problem.NotFound
}

func (a *API) imageURL(hash slideseer.Hash) string {
	if hash == "" {
		return ""
	}
	return a.BaseURL + view.ImageURL(hash)
}

// Reuse is where the elements of a work's deck appear. A file is named as in "12/deck".
type Reuse struct {
	Shares   []reuse.Share  `json:"shares"`
	Elements []reuse.Answer `json:"elements"`
}

func (a *API) getReuse(_ http.ResponseWriter, r *http.Request) (any, error) {
	w, err := a.work(r)
	if err != nil {
		return nil, err
	}
	id := library.FileID{Work: w.ID}.String()
	if w.Deck.Features == "" {
		return nil, problem.NotFound
	} else if !a.Indexes.Reuse.Has(id) {
		return nil, &problem.Problem{Status: http.StatusServiceUnavailable, Message: "The deck is not in the reuse index yet."}
	}
	shares, err := a.Indexes.Reuse.Shares(r.Context(), id)
	if err != nil {
		return nil, err
	}
	answers, err := a.Indexes.Reuse.QueryFile(r.Context(), id, nil)
	return Reuse{append([]reuse.Share{}, shares...), append([]reuse.Answer{}, answers...)}, err
}
