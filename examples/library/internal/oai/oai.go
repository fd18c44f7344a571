// Package oai answers harvesters by version 2.0 of the Open Archives Initiative's
// Protocol for Metadata Harvesting, in Dublin Core. Section numbers are those of
// https://www.openarchives.org/OAI/openarchivesprotocol.html.
package oai

import (
	"context"
	"encoding/xml"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/slideseer/slideseer/examples/library/internal/database"
)

const (
	dublinCorePrefix = "oai_dc"
	defaultPageSize  = 100
)

// A set is the works that have one kind of file. A work never leaves one.
type set struct {
	Spec    string `xml:"setSpec"`
	Name    string `xml:"setName"`
	holding database.Holding
	has     func(database.Work) bool
}

var sets = []set{
	{"papers", "Works with the full text", database.HasPaper, func(w database.Work) bool { return w.Paper.File.Present() }},
	{"slides", "Works with slides", database.HasDeck, func(w database.Work) bool { return w.Deck.File.Present() }},
	{"talks", "Works with a transcript", database.HasTalk, func(w database.Work) bool { return w.Talk.File.Present() }},
}

// A Repository is the [http.Handler] of the protocol.
type Repository struct {
	DB *database.DB
	// Name and Email are the library's and its administrator's.
	Name, Email string
	// Namespace is the domain name in each item's identifier, oai:Namespace:ID.
	Namespace string
	// BaseURL is the handler's own address, and WorkURL gives that of a work's page.
	BaseURL string
	WorkURL func(database.Work) string
	// PageSize is the most items in one reply. Zero means 100.
	PageSize int
	Log      *slog.Logger
}

// ServeHTTP answers a GET or a POST (3.1.1).
func (repo *Repository) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := newReply(repo.BaseURL, time.Now())
	err := r.ParseForm()
	if err != nil {
		err = &protocolError{badArgument, "the arguments are not well encoded"}
	} else {
		err = repo.answer(r.Context(), r.Form, reply)
	}
	if refusal, ok := errors.AsType[*protocolError](err); ok {
		reply.Error = refusal
	} else if err != nil {
		repo.Log.Error("answering a harvester", "error", err)
		http.Error(w, "The repository failed.", http.StatusInternalServerError)
		return
	}
	// A request that was not understood is not repeated (3.2).
	if reply.Error == nil || reply.Error.Code != badVerb && reply.Error.Code != badArgument {
		reply.repeat(r.Form)
	}
	w.Header().Set("Content-Type", "text/xml; charset=utf-8")
	_, _ = w.Write([]byte(xml.Header)) // a harvester that has gone needs no answer
	_ = xml.NewEncoder(w).Encode(reply)
}

func (repo *Repository) answer(ctx context.Context, args url.Values, reply *reply) error {
	if err := checkArguments(args); err != nil {
		return err
	}
	switch verb := args.Get("verb"); verb {
	case "Identify":
		reply.Identify = &identify{
			Name: repo.Name, BaseURL: repo.BaseURL, ProtocolVersion: "2.0", Email: repo.Email,
			Earliest: datestamp(time.Unix(0, 0)), Deleted: "persistent", Granularity: "YYYY-MM-DDThh:mm:ssZ",
		}
	case "ListMetadataFormats":
		if args.Has("identifier") {
			if _, err := repo.item(ctx, args.Get("identifier")); err != nil {
				return err
			}
		}
		reply.Formats = &formatList{[]format{{dublinCorePrefix, dublinCoreSchema, dublinCoreNamespace}}}
	case "ListSets":
		if args.Has("resumptionToken") {
			return &protocolError{badResumptionToken, "the list of sets has one part"}
		}
		reply.Sets = &setList{sets}
	case "GetRecord":
		w, err := repo.item(ctx, args.Get("identifier"))
		if err != nil {
			return err
		}
		if err := checkFormat(args); err != nil {
			return err
		}
		reply.Record = &list{Records: []record{repo.record(*w)}}
	case "ListIdentifiers":
		return repo.list(ctx, args, &reply.Identifiers, func(l *list, w database.Work) { l.Headers = append(l.Headers, repo.header(w)) })
	case "ListRecords":
		return repo.list(ctx, args, &reply.Records, func(l *list, w database.Work) { l.Records = append(l.Records, repo.record(w)) })
	}
	return nil
}

func (repo *Repository) identifier(id int64) string {
	return "oai:" + repo.Namespace + ":" + strconv.FormatInt(id, 10)
}

func (repo *Repository) item(ctx context.Context, identifier string) (*database.Work, error) {
	unknown := &protocolError{idDoesNotExist, "there is no such item"}
	id, err := strconv.ParseInt(identifier[strings.LastIndex(identifier, ":")+1:], 10, 64)
	if err != nil || identifier != repo.identifier(id) {
		return nil, unknown
	}
	w, err := repo.DB.Work(ctx, id)
	if errors.Is(err, database.ErrNotFound) {
		return nil, unknown
	}
	return w, err
}

func (repo *Repository) header(w database.Work) header {
	h := header{Identifier: repo.identifier(w.ID), Datestamp: datestamp(w.Changed)}
	if w.Removed {
		h.Status = "deleted"
	}
	for _, s := range sets {
		if s.has(w) {
			h.Sets = append(h.Sets, s.Spec)
		}
	}
	return h
}

func (repo *Repository) record(w database.Work) record {
	r := record{Header: repo.header(w)}
	if !w.Removed {
		r.Metadata = dublinCoreOf(w.Record, repo.WorkURL(w))
	}
	return r
}
