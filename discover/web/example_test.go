package web_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
	"github.com/slideseer/slideseer/discover/web"
)

func ExampleClient_Fetch() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "User-agent: *\nDisallow: /drafts/")
	}))
	defer site.Close()

	client, err := web.NewClient(&web.Options{Contact: "library@example.org", AllowPrivate: true})
	if err != nil {
		log.Fatal(err)
	}
	_, err = client.Fetch(context.Background(), site.URL+"/drafts/talk.pptx")
	fmt.Printf("%.28s\n", err)
	// Output: disallowed by the robots.txt
}

func ExampleSearXNG_Queries() {
	record := slideseer.Record{Title: "To Cache OR NOT to Cache?"}
	for _, query := range (web.SearXNG{}).Queries(record, discover.KindDeck) {
		fmt.Println(query)
	}
	// Output:
	// to cache or not to cache filetype:ppt
	// to cache or not to cache filetype:pptx
	// to cache or not to cache slides filetype:pdf
	// to cache or not to cache filetype:odp
}
