package linkage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
)

// Evidence is the default [Matcher]. In the manner of Fellegi and Sunter ("A
// theory for record linkage", 1969), each field that both records have gives a
// weight for or against a match, in natural log odds. The score is the logistic
// function of the sum less 6. A missing field or a placeholder weighs nothing.
//
// The score of a pair does not depend on which record is first, and depends on
// other records only through Noise.
type Evidence struct {
	// Accept is the least score of a match. Zero means 0.7.
	Accept float64
	// Review is the least score of a doubtful pair. Zero means 0.05, and
	// negative that no pair is doubtful.
	Review float64
	// Noise is how badly the records are copied: from near 0 for publishers'
	// metadata to 1 for citations scraped from papers. The noisier they are, the
	// less a changed word or a strange author counts against a match. Zero means
	// that [Evidence.Calibrate] measures it, and negative that there is none.
	Noise float64
}

// The weights in this file were set by hand, on the errors in half of each of
// the four labelled sets that docs/linkage.md names.
const (
	defaultAccept = 0.7
	defaultReview = 0.05
	priorOdds     = -6
	// veto outweighs all that the other fields can say.
	veto = -40
	// untitled is the most that records can weigh without titles or a shared identifier.
	untitled = 6
)

// Match implements [Matcher].
func (e Evidence) Match(ctx context.Context, candidates []Candidate) ([]Comparison, error) {
	accept, review := cmp.Or(e.Accept, defaultAccept), cmp.Or(e.Review, defaultReview)
	if valid := accept > 0 && accept <= 1 && review <= 1 && e.Noise <= 1; !valid {
		return nil, fmt.Errorf("%w: Evidence.Accept, Review and Noise must be between 0 and 1", slideseer.ErrInvalid)
	}
	var w weighing
	return compareAll(ctx, candidates, newProfile, func(a, b *profile) Comparison {
		w = weighing{a: a, b: b, noise: max(0, e.Noise), reasons: w.reasons[:0]}
		w.weigh()
		c := Comparison{Verdict: Different, Score: w.score(), Reasons: slices.Clone(w.reasons)}
		if c.Score >= accept {
			c.Verdict = Same
		} else if review > 0 && c.Score >= review {
			c.Verdict = Doubtful
		}
		c.Conflict = w.conflict && c.Verdict != Same
		return c
	})
}

// Calibrate implements [Calibrator]. Unless Noise is set, it measures it by the
// share of clear matches whose titles differ in more than spelling or a subtitle.
func (e Evidence) Calibrate(ctx context.Context, sample []Candidate) (Matcher, error) {
	// clean and scraped are the shares at which Noise is 0 and 1. A few damaged
	// records in a small catalogue prove nothing, hence the matches assumed.
	const clean, scraped, assumed = 0.06, 0.16, 100
	if e.Noise != 0 {
		return e, nil
	}
	matches, damaged := assumed, 0
	_, err := compareAll(ctx, sample, newProfile, func(a, b *profile) Comparison {
		w := weighing{a: a, b: b}
		if w.weigh(); w.score() >= defaultAccept {
			if matches++; w.damaged {
				damaged++
			}
		}
		return Comparison{}
	})
	e.Noise = min(1, max(0, (float64(damaged)/float64(matches)-clean)/(scraped-clean)))
	return e, err
}

// A weighing collects the reasons for one pair.
type weighing struct {
	a, b    *profile
	noise   float64
	reasons []Reason
	sum     float64
	// conflict is set by a finding that points to two works.
	conflict bool
	// damaged is set if the titles differ as copies of one title seldom do.
	damaged bool
	// identified is set by a DOI or other identifier in common.
	identified bool

	// What earlier fields found, on which the weight of later ones depends.
	titles                 agreement
	generic                bool
	authors, venues, pages agreement
}

type agreement int8

const (
	differ agreement = iota - 1
	unknown
	partly
	agree
)

func (w *weighing) add(field, finding string, weight float64) {
	weight = math.Round(weight*100) / 100
	w.reasons = append(w.reasons, Reason{field, finding, weight})
	w.sum += weight
}

func (w *weighing) score() float64 { return 1 / (1 + math.Exp(-priorOdds-w.sum)) }

// byNoise returns a weight between that for clean records and that for scraped ones.
func (w *weighing) byNoise(clean, scraped float64) float64 { return clean + w.noise*(scraped-clean) }

// contradict adds a finding that points to two works, unless noise explains it.
func (w *weighing) contradict(field, finding string, weight float64) {
	w.conflict = w.conflict || weight <= w.byNoise(-1, -6.5)
	w.add(field, finding, weight)
}

func (w *weighing) weigh() {
	w.weighTitles()
	w.weighAuthors()
	w.weighVenues()
	w.weighYears()
	w.weighPages()
	w.weighRelation()
	w.weighIssues()
	w.weighIdentifiers()
	if w.titles == unknown && !w.identified && w.sum > untitled {
		w.add("title", "missing, so a person should look", untitled-w.sum)
	}
	if w.noise > 0 && w.titles >= partly && !w.generic {
		w.add("title", "allowance for noisy records", w.byNoise(0, 0.75))
	}
}

func (w *weighing) weighTitles() {
	a, b := &w.a.title, &w.b.title
	if a.letters == "" || b.letters == "" {
		return
	}
	w.generic = a.content == 0 || b.content == 0
	if w.titles = agree; a.letters != b.letters {
		w.compareWords(a, b)
	} else if w.generic && slices.Contains(a.words, "guest") && slices.Contains(b.words, "guest") {
		w.add("title", "same, and a guest writes once", 2.25)
	} else if w.generic {
		w.add("title", "same, but common", 0)
	} else {
		w.add("title", "same", telling(a.content, 0))
	}
}

// telling is the weight of so many shared words of content, less a penalty that
// a long title can better afford. It stays under what a match needs, so that
// something else has to agree.
func telling(words, penalty float64) float64 {
	return min(6.75-penalty/4, min(9, 2+1.25*words)-penalty)
}

func (w *weighing) compareWords(a, b *title) {
	x, y := coverOf(a, w.b), coverOf(b, w.a)
	if x.lost > y.lost || x.lost == y.lost && (x.found > y.found || x.found == y.found && a.letters > b.letters) {
		x, y, a = y, x, b
	}
	found := min(x.found, y.found)
	shared := min(found, a.content)
	share := found / (found + (x.lost+y.lost)/2)
	w.titles = partly
	switch swap := swapped(x, y); {
	case found == 0 || x.lost > 0 && share < 0.5:
		w.titles = differ
		w.contradict("title", "different", -5)
	case swap == otherLabels:
		w.titles = differ
		w.contradict("title", "different numbers or letters", -3)
	case w.generic:
		w.add("title", "alike, but common", -1)
	case y.lost == 0:
		w.titles = agree
		w.add("title", "same but for spelling", telling(shared, 0.5))
	case x.lost == 0 && y.inner == 0 && a.cut:
		w.titles = agree
		w.add("title", "one is cut off", telling(shared, 0.5))
	case x.lost == 0 && y.isSequel():
		w.add("title", "only one has a number", -0.5)
	case x.lost == 0 && y.inner == 0 && y.gaps[0].before == "" && y.gaps[0].attached:
		w.damaged = true
		w.add("title", "one has more at the start", telling(shared, w.byNoise(3, 2)+min(3, y.lost*0.75)))
	case x.lost == 0 && y.inner == 0 && y.gaps[len(y.gaps)-1].attached:
		w.damaged = true
		w.add("title", "one goes on", telling(shared, w.byNoise(2+min(2, y.lost*0.5), 1)))
	case x.lost == 0 && y.inner == 0:
		w.damaged = y.gaps[0].before == ""
		w.add("title", "one has a subtitle or heading", telling(shared, w.byNoise(1.25, 0.25)))
	case x.lost == 0:
		w.damaged = true
		w.add("title", "one has more words", telling(shared, w.byNoise(1.5, 1)+min(3, y.inner*0.75)))
	case swap == otherWords:
		w.conflict = x.lost >= 2 && w.noise < 0.5
		w.add("title", "one word is put for another", w.byNoise(0.5-8*(1-share), telling(shared, 1.25+x.lost+y.lost)))
	default:
		w.damaged = true
		w.add("title", "some words differ", telling(shared, 1.5+x.lost+min(3, y.lost*0.75)))
	}
}

// weighRelation looks for signs that two works share a title because one
// answers, continues or revises the other.
func (w *weighing) weighRelation() {
	a, b := &w.a.title, &w.b.title
	switch genre := max(a.genre, b.genre); {
	case w.titles == differ || w.titles == unknown || a.genre == b.genre:
	// One catalogue may leave out the label. An erratum is not on its article's
	// pages, and nobody reviews their own book.
	case w.authors == agree && (w.pages == agree && w.a.pages == w.b.pages || genre == review):
	case genre == review && (w.venues >= partly || w.noise > 0.5):
	default:
		w.contradict("title", [...]string{erratum: "only one is an erratum", reply: "only one is a reply or comment", review: "only one is a review"}[genre], veto)
	}
	switch {
	case w.titles == differ || w.titles == unknown:
	case a.part != b.part && a.part != "" && b.part != "":
		w.contradict("title", "different parts", veto)
	case cmp.Or(a.part, a.numeral) != cmp.Or(b.part, b.numeral) && a.part != b.part:
		w.add("title", "only one is a numbered part", -6)
	case a.edition != b.edition && a.edition != "" && b.edition != "":
		w.contradict("title", "different editions", veto)
	case cmp.Or(a.edition, "1") != cmp.Or(b.edition, "1") && (w.a.year != w.b.year || w.a.year == 0):
		w.add("title", "only one is a later edition", -5)
	}
}

func (w *weighing) weighAuthors() {
	a, b := w.a.authors, w.b.authors
	fewer, more := min(len(a), len(b)), max(len(a), len(b))
	if fewer == 0 {
		return
	}
	shared := min(sharedAuthors(a, b, name.is), sharedAuthors(b, a, name.is))
	many := 0.5 * float64(min(shared, 3)-1)
	switch w.authors = agree; {
	case shared == more:
		w.add("authors", "same", 2.5+many)
	case shared == fewer:
		w.add("authors", "one list is shorter", 2+many)
	case shared*2 >= fewer:
		w.authors = partly
		w.add("authors", "mostly the same", 1.5+many)
	case 2*min(sharedAuthors(a, b, name.resembles), sharedAuthors(b, a, name.resembles)) >= fewer || w.a.titleNames(b) || w.b.titleNames(a):
		w.authors = partly
		w.add("authors", "alike", 1)
	case shared > 0:
		w.authors = partly
		w.add("authors", "a few the same", 0.25)
	default:
		w.authors = differ
		if w.titles == agree && !w.generic { // a scraper takes any line under the title for the authors
			w.add("authors", "different", w.byNoise(-3.5, -0.25))
		} else {
			w.add("authors", "different", -3.5)
		}
	}
}

func (w *weighing) weighVenues() {
	a, b := &w.a.venue, &w.b.venue
	clash := func(x, y medium) bool { return x != y && x != unknownMedium && y != unknownMedium }
	likeness := -1.0
	if len(a.core) > 0 && len(b.core) > 0 {
		likeness = min(a.likeness(b), b.likeness(a))
	}
	switch {
	case clash(a.named, b.named) && likeness >= 0.5 && w.a.volume != "" && w.a.volume == w.b.volume:
		w.venues = partly
		w.add("venue", "a meeting printed in a journal", 0)
	case clash(a.named, b.named) || likeness < 0.5 && clash(a.medium(), b.medium()) && (likeness >= 0 || max(a.medium(), b.medium()) == thesis):
		w.venues = differ
		w.contradict("venue", "different kinds of publication", -6)
	case likeness < 0:
	// Many a conference has a journal named after it.
	case likeness == 1 && (a.medium() == journal) == (b.medium() == journal):
		w.venues = agree
		w.add("venue", "same", 1)
	case likeness >= 0.5:
		w.venues = partly
		w.add("venue", "alike", 0.25)
	case a.medium() == journal && b.medium() == journal:
		w.venues = differ
		w.contradict("venue", "different journals", -4)
	case a.medium() == journal || b.medium() == journal:
		w.venues = differ
		w.add("venue", "different, and one is a journal", w.byNoise(-4, -1))
	default:
		w.venues = differ
		w.add("venue", "different names", -0.4)
	}
}

func (w *weighing) weighYears() {
	if w.a.year == 0 || w.b.year == 0 {
		return
	}
	switch apart := max(w.a.year-w.b.year, w.b.year-w.a.year); {
	case apart == 0:
		w.add("year", "same", 1.25)
	case w.generic || w.a.venue.typed == book && w.b.venue.typed == book:
		w.contradict("year", "different, as of another issue or edition", -6)
	case apart == 1 && (w.venues == agree || w.venues == unknown): // as between online and print
		w.add("year", "one year apart", -1.5)
	case apart == 1:
		w.add("year", "one year apart, in another venue", w.byNoise(-5, -3))
	default:
		w.contradict("year", "years apart", w.byNoise(-6, -4))
	}
}

func (w *weighing) weighPages() {
	a, b := w.a.pages, w.b.pages
	isRange := func(p pages) bool { return p.last > p.first }
	switch {
	case a.first == 0 || b.first == 0:
	case a.first == b.first && a.first == 1: // as any article paged on its own does
		w.pages = partly
		w.add("pages", "both start at 1", 0.75)
	case a.first == b.first && (a.last == b.last || !isRange(a) || !isRange(b)):
		w.pages = agree
		if max(a.last, b.last) > a.first+1 {
			w.add("pages", "same", 3.5)
		} else {
			w.add("pages", "same, but a page may hold several works", 2)
		}
	case a.first == b.first || a.last == b.last && isRange(a) && isRange(b):
		w.pages = partly
		w.add("pages", "one end differs", 1.5)
	case !w.generic && (a.first == 1 && isRange(a) || b.first == 1 && isRange(b) || max(a.first, b.first) > 99999):
		w.add("pages", "numbered in different ways", -0.5)
	case isRange(a) != isRange(b): // an article number, a count of pages or a notice
		w.pages = partly
		w.contradict("pages", "a range and a single number", w.againstSeries(-2.5))
	default:
		w.pages = differ
		w.contradict("pages", "different", w.againstSeries(-7))
	}
}

// againstSeries returns the weight of a difference in where two records stand.
// It is decisive under a short or common title, which a regular column repeats,
// and nearly so if the titles are not quite the same.
func (w *weighing) againstSeries(weight float64) float64 {
	const longTitle = 4
	if min(w.a.title.content, w.b.title.content) < longTitle {
		return weight - 4
	} else if w.titles != agree {
		return weight - 2.5
	}
	return weight
}

func (w *weighing) weighIssues() {
	a, b := w.a, w.b
	isYear := func(p *profile) bool { return len(p.volume) == 4 && p.volume == fmt.Sprint(p.year) }
	switch {
	case a.volume == "" || b.volume == "":
	case a.volume == b.volume:
		w.add("volume", "same", 0.75)
	case !isYear(a) && !isYear(b):
		w.contradict("volume", "different", w.againstSeries(-4))
	}
	switch {
	case a.issue == "" || b.issue == "":
	case a.issue == b.issue && w.generic:
		w.add("issue", "same", 1.5)
	case a.issue == b.issue:
		w.add("issue", "same", 0.5)
	case w.pages >= partly && (a.pages.first > 1 || b.pages.first > 1):
		w.contradict("issue", "different", w.againstSeries(-1.5))
	default:
		w.contradict("issue", "different", w.againstSeries(-7))
	}
}

func (w *weighing) weighIdentifiers() {
	switch a, b := w.a.doi, w.b.doi; {
	case a == "" || b == "":
	case a == b:
		w.identified = true
		w.sameDOI()
	case extends(a, b) || extends(b, a):
	case w.pages == agree && !w.generic && a[:strings.IndexByte(a+"/", '/')] != b[:strings.IndexByte(b+"/", '/')]:
		w.add("doi", "from different registrants", -3) // JSTOR gives its own to what has one already
	default:
		w.contradict("doi", "different", -10)
	}
	same, different := false, false
	for _, x := range w.a.identifiers {
		for _, y := range w.b.identifiers {
			same, different = same || x == y, different || x.Scheme == y.Scheme
		}
	}
	if same {
		w.identified = true
		w.add("identifiers", "same", 8)
	} else if different {
		w.contradict("identifiers", "different", -8)
	}
}

// extends reports whether a DOI is that of a part of the container with another.
func extends(part, container string) bool {
	rest, ok := strings.CutPrefix(part, container)
	return ok && strings.ContainsAny(rest[:1], "._-/")
}

// sameDOI weighs a DOI that may be the work's, or that of its book, proceedings
// or supplement. It is believed only as far as the rest agrees.
func (w *weighing) sameDOI() {
	switch {
	case w.titles == agree && w.authors != differ && !(w.generic && w.pages == differ):
		w.add("doi", "same", 6)
	case w.titles == unknown && w.authors != differ && w.pages != differ && (w.a.venue.typed == journal || w.b.venue.typed == journal):
		w.add("doi", "same", 7)
	case w.authors == agree && w.pages == agree:
		w.add("doi", "same", 4)
	case w.titles == unknown:
		w.add("doi", "same, but may be the container's", 3.25)
	case w.titles == partly && w.authors != differ && w.pages != differ:
		w.add("doi", "same, but may be the container's", 1.5)
	default:
		w.add("doi", "same, but may be the container's", 0)
	}
}
