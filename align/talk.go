package align

import (
	"context"
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
)

// A slide is what the audience sees as one, as [Learned] reads it.
type slide struct {
	// steps are its slides in the deck: more than one if it is built up by clicks.
	steps slideseer.Span
	kind  kind

	// prose is the title and the lines that are more than labels.
	title, prose, notes []term
	lines               [][]term
	// all is the terms of the title and the lines, with acronyms expanded, and
	// pairs is each two that stand together.
	all, pairs bag
	// size is the number of its terms.
	size int

	// backup is set for a slide that is hidden or comes after the talk's end.
	backup bool
	// terse is set if it has hardly any prose besides the title.
	terse bool
	// pictured is set if it has a picture, a chart or a table, and drawn if it has a diagram.
	pictured, drawn bool
}

const (
	// A line of fewer terms than minProse is a label. A slide is terse with
	// fewer than minBody in longer lines.
	minProse = 3
	minBody  = 6
	// A slide that is one line of more than maxTitleWords has lost its line
	// breaks, and its first usualTitleWords stand in for its title.
	maxTitleWords   = 10
	usualTitleWords = 4
)

func readTalk(ctx context.Context, deck *slideseer.Deck, v *vocabulary) ([]slide, error) {
	builds := deck.Builds()
	slides := make([]slide, len(builds))
	ended := false
	for i, steps := range builds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := readSlide(deck.Slides[steps.Start:steps.End], v)
		s.steps, s.backup = steps, ended || deck.Slides[steps.Start].Hidden
		ended = ended || s.kind == kindClosing && i > len(slides)/2
		slides[i] = s
	}
	return slides, nil
}

func readSlide(steps []slideseer.Slide, v *vocabulary) slide {
	var s slide
	var all, pairs []term
	seen := make(map[string]bool)
	for i, step := range slices.Backward(steps) { // the last step has the most
		title, lines := titleAndLines(step)
		if i == len(steps)-1 {
			s.title, s.kind = v.terms(title), kindOf(title)
			all, pairs, s.prose = slices.Clone(s.title), v.pairs(s.title), slices.Clone(s.title)
		}
		for _, line := range lines {
			if seen[line] {
				continue
			}
			seen[line] = true
			terms := v.terms(line)
			all, pairs, s.lines = append(all, terms...), append(pairs, v.pairs(terms)...), append(s.lines, terms)
			if len(terms) >= minProse {
				s.prose = append(s.prose, terms...)
			}
		}
		s.notes = append(s.notes, v.terms(step.Notes)...)
		s.pictured = s.pictured || hasRole(step, slideseer.RoleFigure, slideseer.RoleChart, slideseer.RoleTable)
		s.drawn = s.drawn || hasRole(step, slideseer.RoleDiagram) || len(step.Diagrams) > 0
	}
	s.all, s.pairs, s.size = bagOf(v.expand(all)), bagOf(pairs), len(all)
	s.terse = len(s.prose)-len(s.title) < minBody
	return s
}

func hasRole(s slideseer.Slide, roles ...slideseer.Role) bool {
	return slices.ContainsFunc(s.Elements, func(e slideseer.Element) bool { return slices.Contains(roles, e.Role) })
}

// titleAndLines takes the first line for the title of a slide that has none.
func titleAndLines(s slideseer.Slide) (title string, lines []string) {
	for _, e := range s.Elements {
		switch {
		case e.Role == slideseer.RoleFooter:
		case e.Role == slideseer.RoleTitle && title == "":
			title = strings.TrimSpace(e.Text)
		default:
			lines = slices.AppendSeq(lines, strings.FieldsFuncSeq(e.Text, func(r rune) bool { return r == '\n' }))
		}
	}
	if title == "" && len(lines) > 0 {
		title, lines = lines[0], lines[1:]
	}
	if words := strings.Fields(title); len(words) > maxTitleWords && len(lines) == 0 {
		return strings.Join(words[:usualTitleWords], " "), []string{strings.Join(words[usualTitleWords:], " ")}
	}
	return title, lines
}
