// Package web is the only part of SlideSeer that uses the network.
//
// A [Client] is a polite [discover.Fetcher]: it obeys robots.txt, keeps a delay
// for each site, says who it is, and goes to public addresses only. [SearXNG],
// [OpenAlex], [Zenodo] and [Brave] are searchers that send through one:
//
//	client, err := web.NewClient(&web.Options{Contact: "library@example.org"})
//	searchers := []discover.Searcher{web.OpenAlex{Client: client}, web.Zenodo{Client: client}}
//
// Share one Client in a process, since it is what keeps the delays.
package web
