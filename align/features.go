package align

import (
	"math"
	"slices"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/learn"
)

// The features here are what one slide says, whatever its neighbours do. Each
// is scaled so that a weight of about 1 is to be expected, which is what the
// penalty in training assumes. They were chosen on the pairs of Kan 2007.

// A column is a feature with a value for each paragraph.
type column struct {
	name   string
	values []float64
}

// A fact is a feature with one value.
type fact struct {
	name  string
	value float64
}

// A describer finds the features of a reading's slides.
type describer struct {
	*reading
	// fixed are the columns that are the same for every slide.
	fixed                        []column
	captions, headings, mentions []float64
	nearby                       fade
	// nearbySize is how much text is near each paragraph.
	nearbySize []float64
}

// nearbyShare is how much of a paper's text counts as around a paragraph.
const nearbyShare = 0.015

func newDescriber(r *reading) *describer {
	d := &describer{
		reading: r, captions: r.withRole(slideseer.RoleCaption), headings: r.withRole(slideseer.RoleHeading),
		mentions: r.which(func(j int) bool { return r.mentionsFigure[j] }), nearby: r.newFade(nearbyShare),
	}
	d.nearbySize = d.nearby.blur(r.byParagraph.sizes)
	d.fixed = []column{
		{"length", r.column(r.logSize)},
		{"caption", d.captions},
		{"heading", d.headings},
		{"labels", r.withRole(slideseer.RoleFigure)},
		{"footnote", r.withRole(slideseer.RoleFootnote)},
		{"reference", r.column(func(j int) float64 {
			return 3 * flag(r.roles[j] == slideseer.RoleReference || r.kinds[j] == kindReferences)
		})},
	}
	return d
}

// describe returns the features that say which paragraph a slide presents, and
// those that say whether it presents any.
func (d *describer) describe(i int) ([]column, []fact) {
	s := &d.slides[i]
	title := bagOf(d.words.expand(s.title))
	lead, pairs := d.byLead.cosine(title), d.byPair.shared(s.pairs)
	columns := slices.Concat(d.fixed, d.textColumns(i, pairs), d.titleColumns(title, lead), d.kindColumns(i))
	return columns, d.nilFacts(i, slices.Max(lead), slices.Max(pairs))
}

func (d *describer) textColumns(i int, pairs []float64) []column {
	s, cosines := &d.slides[i], d.cosines[i]
	cosine, bm25 := relative(cosines, 0.02), d.byParagraph.bm25(s.all)
	around := d.nearby.blur(d.column(func(j int) float64 { return cosine[j] * d.byParagraph.sizes[j] }))
	columns := []column{
		{"cosine", cosine},
		{"bm25", relative(bm25, 0.2)},
		{"bm25 sum", damped(bm25)},
		{"pairs", damped(pairs)},
		{"prose", relative(d.byParagraph.bm25(bagOf(s.prose)), 0.2)},
		{"lines", damped(d.votes(s.lines))},
		{"notes", relative(d.byParagraph.bm25(bagOf(s.notes)), 2)},
		{"previous paragraph", d.column(func(j int) float64 { return cosine[max(j-1, 0)] })},
		{"around", d.column(func(j int) float64 { return 2 * around[j] / (d.nearbySize[j] + 0.1) })},
		{"section", d.spread(relative(d.bySection.cosine(s.all), 0.02))},
		{"claim", d.column(func(j int) float64 { return d.claim(i, j) })},
	}
	if d.host != nil {
		columns = append(columns, column{hostFeature, aboveMean(d.host[s.steps.End-1])})
	}
	return columns
}

// maxLines is the most lines of a slide that are looked at one by one.
const maxLines = 30

// votes lets each line of prose vote for the paragraphs that fit it best, so that
// a bullet finds its paragraph even if the other bullets are about something else.
func (d *describer) votes(lines [][]term) []float64 {
	votes := make([]float64, len(d.texts))
	prose := slices.DeleteFunc(slices.Clone(lines), func(line []term) bool { return len(line) < minProse })
	for _, line := range prose[:min(len(prose), maxLines)] {
		for j, fit := range relative(d.byParagraph.bm25(bagOf(line)), 0.5) {
			votes[j] += square(square(fit))
		}
	}
	return votes
}

// hostFeature names the feature that [Options.Measure] gives.
const hostFeature = "host measure"

// claim is near 1 if no other slide is more like a paragraph than this one.
func (r *reading) claim(slide, paragraph int) float64 {
	return r.cosines[slide][paragraph] / (r.appeal[paragraph] + 0.02)
}

func (d *describer) titleColumns(title bag, lead []float64) []column {
	heading := d.spread(d.byHeading.cosine(title))
	return []column{
		{"title", relative(d.byParagraph.bm25(title), 0.2)},
		{"title in lead", lead},
		{"title in heading", heading},
		{"title in heading above", d.spread(d.byTrail.cosine(title))},
		{"title at section start", d.column(func(j int) float64 { return heading[j] * max(d.headings[j], d.headings[max(j-1, 0)]) })},
	}
}

// talkEnd is the share of a paper, references included, that a talk usually covers.
const talkEnd = 0.9

func (d *describer) kindColumns(i int) []column {
	s := &d.slides[i]
	var columns []column
	if !s.backup {
		expected := talkEnd * (float64(i) + 0.5) / float64(len(d.slides))
		columns = append(columns, column{"off the diagonal", d.column(func(j int) float64 { return 2 * math.Abs(d.place[j]-expected) })})
	}
	if i == 0 {
		columns = append(columns, column{"opening", d.column(func(j int) float64 { return 9 / float64(j+3) })})
	}
	if s.kind == kindConclusion || s.kind == kindRelated || s.kind == kindReferences || s.kind == kindThanks {
		columns = append(columns, column{"same kind", d.column(func(j int) float64 { return 2 * flag(d.kinds[j] == s.kind) })})
	}
	if s.terse {
		columns = append(columns, column{"terse to caption", d.captions}, column{"terse to heading", d.headings})
	}
	if s.pictured {
		columns = append(columns, column{"picture to caption", d.captions})
	}
	if s.pictured || s.drawn {
		columns = append(columns, column{"picture to mention", d.mentions})
	}
	return columns
}

// nilFacts is given the best scores of the slide's title against a paragraph's
// lead, and of its pairs against a paragraph.
func (d *describer) nilFacts(i int, lead, pairs float64) []fact {
	s := &d.slides[i]
	terms, termsFound := d.byParagraph.mass(s.all)
	allPairs, pairsFound := d.byPair.mass(s.pairs)
	return []fact{
		{"bias", 3},
		{"title in lead", 2 * lead},
		{"pairs", math.Log1p(pairs)},
		{"terms found", 2 * (termsFound + 0.5) / (terms + 1)},
		{"pairs found", 2 * (pairsFound + 0.3) / (allPairs + 1)},
		{"length", math.Log1p(float64(s.size)) / 2},
		{"terse", flag(s.terse)},
		{"terse with picture", flag(s.terse && s.pictured)},
		{"outline", 2 * flag(s.kind == kindOutline)},
		{"closing", 2 * flag(s.kind == kindClosing)},
		{"lists titles", 2 * d.listsTitles(i)},
		{"first", 2 * flag(i == 0)},
		{"last", flag(i == len(d.slides)-1)},
	}
}

// listsTitles is the share of a slide's lines that are titles of other slides
// or headings of the paper, which tells an outline in any language.
func (d *describer) listsTitles(i int) float64 {
	lines := d.slides[i].lines
	var listed float64
	for _, line := range lines[:min(len(lines), maxLines)] {
		query := bagOf(line)
		titles := d.byTitle.cosine(query)
		titles[i] = 0
		listed += square(max(slices.Max(titles), slices.Max(d.byHeading.cosine(query))))
	}
	return listed / float64(len(lines)+2)
}

// relative divides scores by their highest plus a floor, which keeps the best of
// some poor scores low.
func relative(scores []float64, floor float64) []float64 {
	top := slices.Max(scores) + floor
	return mapped(scores, func(s float64) float64 { return s / top })
}

func damped(scores []float64) []float64 { return mapped(scores, math.Log1p) }

// aboveMean scales scores to run from 0 at their mean to 1 at their highest, so
// that one weight serves measures whose scores lie in other ranges.
func aboveMean(scores []float64) []float64 {
	mean, top := learn.Sum(scores)/float64(len(scores)), slices.Max(scores)
	return mapped(scores, func(s float64) float64 { return max(s-mean, 0) / (top - mean + 1e-9) })
}

func mapped(values []float64, f func(float64) float64) []float64 {
	results := make([]float64, len(values))
	for i, x := range values {
		results[i] = f(x)
	}
	return results
}
