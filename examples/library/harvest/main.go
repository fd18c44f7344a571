// Harvest finds, reads, draws and aligns the papers and slides of a whole
// catalogue, on any number of machines that share a Temporal server and a bucket.
package main

import (
	"context"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/slideseer/slideseer/examples/internal/cli"
)

var commands = []struct {
	verb, summary string
	run           func(context.Context, *cli.Env) error
}{
	{"worker", "work on harvests until interrupted", runWorker},
	{"start", "harvest a catalogue, or go on with one that was stopped", runStart},
	{"status", "show progress, rate and failures", runStatus},
	{"retry", "try the failed records again", runRetry},
	{"stop", "stop a harvest", runStop},
	{"import", "copy the harvested works into a library", runImport},
}

func main() { cli.Main("harvest", run) }

func run(ctx context.Context, env *cli.Env) error {
	if len(env.Args) == 0 || slices.Contains([]string{"help", "-h", "-help", "--help"}, env.Args[0]) {
		return printUsage(env)
	}
	for _, c := range commands {
		if c.verb == env.Args[0] {
			env.Name, env.Args = env.Name+" "+c.verb, env.Args[1:]
			return c.run(ctx, env)
		}
	}
	return fmt.Errorf("there is no command %q (try -h)", env.Args[0])
}

func printUsage(env *cli.Env) error {
	w := tabwriter.NewWriter(env.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "Usage: %s COMMAND [flags]\n\nHarvests the papers and slides of a catalogue on many machines.\n\n", env.Name)
	for _, c := range commands {
		fmt.Fprintf(w, "  %s\t%s\n", c.verb, c.summary)
	}
	fmt.Fprint(w, `
Each command has its own -h. Temporal is reached as by its own command line: through
TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE, TEMPORAL_API_KEY and TEMPORAL_TLS_*, or a profile
in temporal.toml. With none of them, run "temporal server start-dev" on this machine.
`)
	return w.Flush()
}
