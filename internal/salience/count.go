package salience

import (
	"context"
	"math"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/heading"
	"github.com/slideseer/slideseer/textsim"
)

// A zone is a part of a paper in which a gram is counted apart.
type zone int

const (
	anywhere zone = iota
	inTitle
	inHeading
	inAbstract
	inIntroduction
	inConclusion
	inRelated
	inExperiments
	atSectionStart
	afterWe
	capitalised
	afterMark // a pair with punctuation between its words
	zones
)

var zoneOfKind = map[heading.Kind]zone{
	heading.Abstract: inAbstract, heading.Introduction: inIntroduction, heading.Conclusion: inConclusion,
	heading.Related: inRelated, heading.Experiments: inExperiments,
}

// A gram is a stem, or two in a row, stop words included.
type gram struct {
	// first and second are the grams of its words. A single word is both.
	first, second int32
	counts        [zones]float32
	// start and end are the positions of its first and last use.
	start, end        int
	sections, section int
	// around sums the surroundings of its uses, and peak has the highest of each.
	around, peak surroundings
	// word is set for a single word.
	word *word
}

// A word is what is known of a single stem.
type word struct {
	stem         string
	stop, number bool
	rarity       float32
}

// A Paper is the counts of a document's grams. It is not safe for concurrent use.
type Paper struct {
	analyzer *textsim.Analyzer
	grams    []gram
	singles  map[string]int32
	pairs    map[uint64]int32
	length   int
	// uses are the words in order, and texts the runs of them that are paragraphs.
	uses  []use
	texts []slideseer.Span
	// headings are the grams of the title and the outermost headings, which any deck has.
	headings []int32
	// kinds are those of each paragraph's section.
	kinds []heading.Kind
}

// A use is a word and the pair that it ends, or -1.
type use struct{ word, pair int32 }

// Count counts the grams of a document's title, headings, text and captions.
func Count(ctx context.Context, doc *slideseer.Document, analyzer *textsim.Analyzer) (*Paper, error) {
	size := 0 // in bytes, to size the tables by
	for _, paragraph := range doc.Paragraphs {
		size = min(size+len(paragraph.Text), 200_000)
	}
	p := &Paper{analyzer: analyzer, singles: make(map[string]int32, size/40), pairs: make(map[uint64]int32, size/10), grams: make([]gram, 0, size/8), uses: make([]use, 0, size/5)}
	p.add(doc.Title, inTitle, -1, 0)
	p.said(doc.Title)
	sections := heading.Sections(doc)
	kinds := heading.Kinds(sections)
	section, start := 0, 0
	for i, paragraph := range doc.Paragraphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if section+1 < len(sections) && sections[section+1].Paragraphs.Start == i {
			section, start = section+1, p.length
		}
		if p.kinds = append(p.kinds, kinds[section]); kinds[section] == heading.Apparatus {
			continue
		}
		switch paragraph.Role {
		case slideseer.RoleHeading:
			p.add(heading.Bare(paragraph.Text), inHeading, section, start)
			if sections[section].Parent < 0 {
				p.said(heading.Bare(paragraph.Text))
			}
		case slideseer.RoleTitle, slideseer.RoleFooter, slideseer.RoleReference, slideseer.RoleTable, slideseer.RoleEquation, slideseer.RoleFigure:
		default:
			p.add(paragraph.Text, zoneOfKind[kinds[section]], section, start)
		}
	}
	p.survey()
	return p, nil
}

func (p *Paper) said(text string) {
	ids, _ := p.gramsOf(text)
	p.headings = append(p.headings, ids...)
}

// add counts a text of a section whose first word had the position start.
func (p *Paper) add(text string, in zone, section, start int) {
	const (
		openingWords = 60
		weWords      = 12
	)
	first := p.length
	previous, previousEnd, sinceWe := int32(-1), 0, weWords
	for _, t := range p.analyzer.Tokens(text) {
		if sinceWe++; t.Word == "we" || t.Word == "our" {
			sinceWe = 0
		}
		var here [zones]bool
		here[anywhere], here[in] = true, true
		here[atSectionStart] = p.length-start < openingWords
		here[afterWe] = sinceWe < weWords
		here[capitalised] = 'A' <= text[t.Span.Start] && text[t.Span.Start] <= 'Z'
		id := p.single(t)
		p.tally(id, &here, section)
		u := use{id, -1}
		if previous >= 0 {
			u.pair = p.pair(previous, id)
			gap := text[previousEnd:t.Span.Start]
			here[afterMark] = gap != " " && gap != "-"
			p.tally(u.pair, &here, section)
		}
		p.uses = append(p.uses, u)
		previous, previousEnd = id, t.Span.End
		p.length++
	}
	p.texts = append(p.texts, slideseer.Span{Start: first, End: p.length})
}

func (p *Paper) tally(id int32, here *[zones]bool, section int) {
	g := &p.grams[id]
	if g.counts[anywhere] == 0 {
		g.start = p.length
	}
	if g.counts[anywhere] == 0 || g.section != section {
		g.sections, g.section = g.sections+1, section
	}
	g.end = p.length
	for z, is := range here {
		if is {
			g.counts[z]++
		}
	}
}

func (p *Paper) single(t textsim.Token) int32 {
	id, ok := p.singles[t.Stem]
	if !ok {
		id = int32(len(p.grams))
		p.singles[t.Stem] = id
		p.grams = append(p.grams, gram{first: id, second: id})
		w := word{stem: t.Stem, stop: t.Stop, number: t.Word[0] <= '9', rarity: 8}
		if t.Stop {
			w.rarity = 0
		} else if p.analyzer.Language() == "en" {
			w.rarity = float32(textsim.English().IDF(t.Stem))
		}
		p.grams[id].word = &w
	}
	return id
}

func (p *Paper) pair(first, second int32) int32 {
	key := uint64(first)<<32 | uint64(second)
	id, ok := p.pairs[key]
	if !ok {
		id = int32(len(p.grams))
		p.pairs[key] = id
		p.grams = append(p.grams, gram{first: first, second: second})
	}
	return id
}

// gramsOf returns the words and pairs of a text, and its length in words.
func (p *Paper) gramsOf(text string) (ids []int32, words int) {
	tokens := p.analyzer.Tokens(text)
	ids = make([]int32, 0, 2*len(tokens))
	previous := int32(-1)
	for _, t := range tokens {
		id := p.single(t)
		ids = append(ids, id)
		if previous >= 0 {
			ids = append(ids, p.pair(previous, id))
		}
		previous = id
	}
	return ids, len(tokens)
}

func (p *Paper) isPair(id int32) bool { return p.grams[id].first != id }

// name returns a gram's stems with a space between them.
func (p *Paper) name(id int32) string {
	g := &p.grams[id]
	if !p.isPair(id) {
		return p.grams[id].word.stem
	}
	return p.grams[g.first].word.stem + " " + p.grams[g.second].word.stem
}

// inputs is the number of a gram's features.
const inputs = int(zones) + 2*len(surroundings{}) + 6 + 3 + 2*10

// features describes a gram, and each of its words, to the network. Each is of the order of 1.
func (p *Paper) features(id int32, habitOf func(id int32) habit) (x [inputs]float32) {
	// A thesis is counted as if it were no longer than the papers that were learnt from.
	const longestPaper = 7000
	scale := min(longestPaper/float32(p.length+1), 1)
	length := float32(p.length + 1)
	g, h := &p.grams[id], habitOf(id)
	f := x[:0]
	for _, count := range g.counts {
		f = append(f, log1p(count*scale))
	}
	for i, sum := range g.around {
		f = append(f, sum/max(g.counts[anywhere], 1), g.peak[i])
	}
	f = append(f, flag(p.isPair(id)), float32(g.start)/length, float32(g.end)/length, log1p(min(float32(g.sections), 16)),
		log1p(length*scale)-8, g.counts[afterMark]/max(g.counts[anywhere], 1))
	f = append(f, log1p(float32(h.papers))/2, log1p(float32(h.decks))/2, h.rate())
	for _, part := range [2]int32{g.first, g.second} {
		counts, w, h := &p.grams[part].counts, p.grams[part].word, habitOf(part)
		f = append(f, log1p(counts[anywhere]*scale)/2, flag(counts[inTitle] > 0), flag(counts[inHeading] > 0), log1p(counts[inAbstract]+counts[inConclusion])/2,
			flag(w.stop), flag(w.number), flag(len(w.stem) == 1), w.rarity/8, log1p(float32(h.papers))/3, h.rate())
	}
	return x
}

func log1p(x float32) float32 {
	if x == 0 {
		return 0
	}
	return float32(math.Log(1 + float64(x)))
}

func flag(is bool) float32 {
	if is {
		return 1
	}
	return 0
}
