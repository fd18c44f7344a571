package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/flow"
)

const retryUsage = `[flags]

Has the workers try the failed records again, and no others, with the settings that the
harvest was started with. A record that had a bad file is sought and downloaded anew.`

func runRetry(ctx context.Context, env *cli.Env) error {
	var (
		flags  flag.FlagSet
		target = targetFlags(&flags)
		launch = launchFlags(&flags)
		causes []flow.Cause
	)
	flags.Func("cause", "take only the failures with these `causes`, as status names them, with commas between", func(value string) error {
		for name := range strings.SplitSeq(strings.ToLower(value), ",") {
			cause := flow.Cause(strings.TrimSpace(name))
			if !slices.Contains(flow.Causes(), cause) {
				return fmt.Errorf("the causes are %v", flow.Causes())
			}
			causes = append(causes, cause)
		}
		return nil
	})
	if err := parseFlags(env, &flags, retryUsage); err != nil {
		return err
	}
	if causes == nil {
		causes = flow.Causes()
	}
	return target.with(ctx, func(h flow.Harvest) error {
		plan, err := flow.LoadPlan(ctx, h.Store, h.Name)
		if err != nil {
			return err
		}
		return launch.run(ctx, env, h, plan, flow.Failed(causes))
	})
}
