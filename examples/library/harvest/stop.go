package main

import (
	"context"
	"flag"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/flow"
)

const stopUsage = `[flags]

Stops a harvest. What it has downloaded and worked out is kept, and start goes on from there.`

func runStop(ctx context.Context, env *cli.Env) error {
	var flags flag.FlagSet
	target := targetFlags(&flags)
	if err := parseFlags(env, &flags, stopUsage); err != nil {
		return err
	}
	return target.with(ctx, func(h flow.Harvest) error { return h.Stop(ctx) })
}
