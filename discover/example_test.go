package discover_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
	"github.com/slideseer/slideseer/discover/web"
	"github.com/slideseer/slideseer/extract"
)

func read(ctx context.Context, r io.Reader) (slideseer.Content, error) {
	return extract.Read(ctx, r, nil)
}

// This example asks the live services, so it is compiled but not run.
func Example() {
	ctx, record := context.Background(), slideseer.Record{DOI: "10.1145/1255175.1255192", Title: "SlideSeer: a digital library of aligned document and presentation pairs"}

	client, err := web.NewClient(&web.Options{Contact: "library@example.org"})
	if err != nil {
		log.Fatal(err)
	}
	finder, err := discover.NewFinder(client, read, &discover.Options{
		Searchers: []discover.Searcher{web.OpenAlex{Client: client}, web.Zenodo{Client: client}},
		Archive:   discover.FolderArchive{Dir: "archive"},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := finder.Find(ctx, record)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.DocumentStatus, result.DeckStatus)
}

// mirror is a host's own Fetcher.
type mirror map[string]string

func (m mirror) Fetch(_ context.Context, url string) (discover.Download, error) {
	if data, ok := m[url]; ok {
		return discover.Download{Data: []byte(data)}, nil
	}
	return discover.Download{}, discover.ErrNotFound
}

func ExampleFetcher() {
	files := mirror{
		"https://example.org/tides":     `<meta name="citation_pdf_url" content="/tides.pdf"> <a href="/tides.pptx">Slides</a>`,
		"https://example.org/tides.pdf": "<html>Checking your browser",
	}
	finder, err := discover.NewFinder(files, read, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := finder.Find(context.Background(), slideseer.Record{Title: "Forecasting Harbour Tides", URLs: []string{"https://example.org/tides"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range result.Candidates {
		fmt.Printf("%s %s: %s\n", c.Verdict, c.URL, c.Reason)
	}
	// Output:
	// followed https://example.org/tides: it is a landing page
	// rejected https://example.org/tides.pdf: it is a web page, and not a file
	// missing https://example.org/tides.pptx: not found
}
