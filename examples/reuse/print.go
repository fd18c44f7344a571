package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/internal/cli"
	"github.com/slideseer/slideseer/reuse"
	"github.com/slideseer/slideseer/reuse/visual"
)

// maxShares is how many other files are listed for each.
const maxShares = 5

// printResult prints each group, with the words that differ in brackets, then
// the copied slides and what the files share.
func printResult(stdout io.Writer, result *reuse.Result) error {
	w := bufio.NewWriter(stdout)
	for _, g := range result.Groups {
		fmt.Fprintf(w, "%s, used %d times\n", g.Kind, len(g.Members))
		for i, m := range g.Members {
			fmt.Fprintf(w, "  %s  %s, %s\n", date(m.LastSaved), cli.Line(m.File), place(m.Use))
			if m.Text == "" || i > 0 && m.Text == g.Members[i-1].Text {
				continue
			}
			var text strings.Builder
			for _, r := range runsOf(g, m) {
				if r.Differs {
					r.Text = "[" + r.Text + "]"
				}
				text.WriteString(r.Text)
			}
			fmt.Fprintf(w, "      %s\n", cli.Clip(text.String(), 300))
		}
		fmt.Fprintln(w)
	}
	for _, c := range result.Copies {
		fmt.Fprintf(w, "%s, slide %d, was copied to\n", cli.Line(c.Slides[0].File), c.Slides[0].Slide+1)
		for _, s := range c.Slides[1:] {
			fmt.Fprintf(w, "  %s, slide %d (%s alike)\n", cli.Line(s.File), s.Slide+1, percent(s.Score))
		}
		fmt.Fprintln(w)
	}
	shares := topShares(result)
	for _, f := range result.Files {
		fmt.Fprintf(w, "%s: %d of %d elements are reused\n", cli.Line(f.File), f.Reused, f.Elements)
		for _, s := range shares[f.File] {
			fmt.Fprintf(w, "  %4s in %s\n", percent(s.Fraction), cli.Line(s.With))
		}
	}
	fmt.Fprintf(w, "\nFiles: %d. Groups: %d. Copied slides: %d.\n", len(result.Files), len(result.Groups), len(result.Copies))
	return w.Flush()
}

func topShares(result *reuse.Result) map[string][]reuse.Share {
	top := make(map[string][]reuse.Share)
	for s := range result.Shares() {
		if len(top[s.File]) < maxShares {
			top[s.File] = append(top[s.File], s)
		}
	}
	return top
}

// A textRun is a part of a member's text.
type textRun struct {
	Text    string
	Differs bool
}

// runsOf divides a member's text by which words the group's first member lacks.
func runsOf(g reuse.Group, m reuse.Member) []textRun {
	if m.Kind == visual.KindDiagram { // its labels are a line each
		return []textRun{{Text: strings.ReplaceAll(m.Text, "\n", " · ")}}
	}
	var differing []slideseer.Span
	if g.Kind == "sentence" || g.Kind == "table" {
		differing, _ = reuse.Diff(m.Text, g.Members[0].Text)
	}
	var runs []textRun
	at := 0
	for _, s := range differing {
		runs, at = append(runs, textRun{m.Text[at:s.Start], false}, textRun{m.Text[s.Start:s.End], true}), s.End
	}
	return append(runs, textRun{m.Text[at:], false})
}

func place(u reuse.Use) string {
	if u.IsDocument {
		return fmt.Sprintf("page %d", u.Slide+1)
	}
	return fmt.Sprintf("slide %d", u.Slide+1)
}

func date(t time.Time) string {
	if t.IsZero() {
		return "undated"
	}
	return t.Format(time.DateOnly)
}

func percent(fraction float64) string {
	if fraction < 0.01 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*fraction)
}
