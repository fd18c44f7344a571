// Discover finds the paper and the slides of each record of a catalogue.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/discover"
	"github.com/slideseer/slideseer/discover/web"
	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/internal/input"
	"github.com/slideseer/slideseer/extract"
	"github.com/slideseer/slideseer/extract/catalog"
)

const usage = `[flags] RECORDS

Finds each record's paper and slides on the web, and checks them by their content.
RECORDS is a catalogue: DBLP XML, OAI-PMH, BibTeX, RIS, CSL-JSON, CSV or TSV. Run it
again with the same -dir, and it goes on where it stopped.

It asks the SearXNG that you name, and Brave if BRAVE_API_KEY is set. With neither,
or with -open, it asks OpenAlex and Zenodo, which allow a little without a key and
more with OPENALEX_API_KEY and ZENODO_TOKEN.`

func main() { cli.Main("discover", run) }

func run(ctx context.Context, env *cli.Env) error {
	var (
		flags   flag.FlagSet
		network web.Options
		opts    = discover.Options{Progress: env.Progress}
		reading catalog.Options
		out     = report{env: env}
		searxng = flags.String("searxng", "", "the `URL` of a SearXNG instance that has JSON switched on")
		open    = flags.Bool("open", false, "ask OpenAlex and Zenodo too, before any other searcher")
		method  = flags.String("method", "content", "check hits by `name`: content, or snippet for the SlideSeer paper's rule")
	)
	flags.BoolVar(&out.json, "json", false, "print the results as JSON")
	flags.BoolVar(&out.verbose, "v", false, "print every candidate with its verdict")
	flags.StringVar(&out.dir, "dir", "discovered", "the `folder` that keeps queries, downloads and answers")
	flags.BoolVar(&network.AllowPrivate, "allow-private", false, "download from private and loopback addresses too")
	flags.DurationVar(&network.Delay, "delay", time.Second, "the `pause` between requests to one site")
	flags.StringVar(&network.Contact, "contact", "", "your `email` address, which sites are told")
	flags.DurationVar(&opts.MaxAge, "max-age", 0, "ask again what was asked longer ago than this `age`, such as 720h (default: never)")
	input.EncodingFlag(&flags, &reading.Encoding)
	paths, err := env.Parse(&flags, usage)
	switch {
	case err != nil:
		return err
	case len(paths) != 1:
		return errors.New("name one catalogue (try -h)")
	case out.dir == "":
		return errors.New("-dir needs a folder")
	}

	network.Delay = cmp.Or(network.Delay, -1) // To the library, zero is the default.
	client, err := web.NewClient(&network)
	if err != nil {
		return err
	}
	opts.Method, opts.Archive = discover.Method(*method), discover.FolderArchive{Dir: out.dir}
	brave := os.Getenv("BRAVE_API_KEY")
	if *open || *searxng == "" && brave == "" {
		opts.Searchers = append(opts.Searchers,
			web.OpenAlex{Client: client, Key: os.Getenv("OPENALEX_API_KEY")},
			web.Zenodo{Client: client, Key: os.Getenv("ZENODO_TOKEN")})
	}
	if *searxng != "" {
		opts.Searchers = append(opts.Searchers, web.SearXNG{Client: client, URL: *searxng, Delay: network.Delay})
	}
	if brave != "" {
		opts.Searchers = append(opts.Searchers, web.Brave{Client: client, Key: brave})
	}

	finder, err := discover.NewFinder(client, func(ctx context.Context, r io.Reader) (slideseer.Content, error) {
		return extract.Read(ctx, r, &extract.Options{OmitPictureData: true, Workers: 1})
	}, &opts)
	if err != nil {
		return err
	}

	file, err := os.Open(paths[0])
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it is only read
	records := catalog.NewReader(file, &reading)
	for result, err := range finder.FindAll(ctx, records.Records(ctx)) {
		if err == nil {
			err = out.add(result)
		}
		if err != nil {
			out.cut()
			return fmt.Errorf("%s: %w", paths[0], err)
		}
	}
	env.Warnings(paths[0], records.Summary().Warnings)
	return out.finish()
}
