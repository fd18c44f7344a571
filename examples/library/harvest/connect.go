package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"regexp"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/bucket"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/flow"
)

func bucketFlag(flags *flag.FlagSet) *string {
	return flags.String("bucket", cmp.Or(os.Getenv("SLIDESEER_BUCKET"), "harvested"),
		"the folder or s3:// `URL` that all workers share; SLIDESEER_BUCKET sets the default")
}

// parseFlags is for a command that takes no operands.
func parseFlags(env *cli.Env, flags *flag.FlagSet, usage string) error {
	operands, err := env.Parse(flags, usage)
	if len(operands) > 0 {
		return fmt.Errorf("%q is not a flag (try -h)", operands[0])
	}
	return err
}

func dial(ctx context.Context, logger *slog.Logger) (client.Client, error) {
	opts, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return nil, fmt.Errorf("the settings for Temporal: %w", err)
	}
	opts.Logger = log.NewStructuredLogger(logger)
	c, err := client.DialContext(ctx, opts)
	if err != nil {
		return nil, fmt.Errorf("no Temporal server at %s (see harvest -h): %w", cmp.Or(opts.HostPort, client.DefaultHostPort), err)
	}
	return c, nil
}

// A target is the harvest that a command's flags name.
type target struct{ name, bucket *string }

func targetFlags(flags *flag.FlagSet) target {
	return target{flags.String("name", "default", "the harvest's `name`, if there are several"), bucketFlag(flags)}
}

var validName = regexp.MustCompile(`^[\w-]{1,64}$`)

// with calls use while the harvest's server and bucket are open.
func (t target) with(ctx context.Context, use func(flow.Harvest) error) error {
	if !validName.MatchString(*t.name) {
		return errors.New("-name takes up to 64 letters, digits, hyphens and underscores")
	}
	c, err := dial(ctx, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer c.Close()
	store, err := bucket.Open(ctx, *t.bucket)
	if err != nil {
		return err
	}
	return errors.Join(use(flow.Harvest{Name: *t.name, Client: c, Store: store}), store.Close())
}
