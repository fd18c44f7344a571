package main

import (
	"context"
	"flag"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/internal/library"
)

func init() {
	commands["corrections"] = command{"print the editors' corrections as training data", corrections}
}

const correctionsUsage = `-data FOLDER

Prints a line of JSON for each corrected work. It decodes as an align.Pair, for align.Train.`

func corrections(ctx context.Context, env *cli.Env) error {
	var (
		flags flag.FlagSet
		where libraryFlags
	)
	where.define(&flags)
	if err := parseFlagsOnly(env, &flags, correctionsUsage); err != nil {
		return err
	}
	return where.use(ctx, env, func(lib *library.Library) error { return lib.WriteCorrections(ctx, env.Stdout) })
}
