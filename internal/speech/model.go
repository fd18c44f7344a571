package speech

import (
	"context"
	"math"
)

// parts is the number of states of a slide.
const parts = 3

// A model is a talk under some parameters.
type model struct {
	*Talk
	p *Parameters
	// postings holds, for each term, the slides that have it.
	postings [][]posting
	// rates holds the parts that each slide passes in one word, and costs what an
	// unexplained term costs there.
	rates, costs []float64
	// The shares of the changes of slide that go one way or another, and what
	// each further slide passed over multiplies the first two by.
	forward, back, jump float64
	skip, backSkip      float64

	// The rest describes one utterance.
	emissions     [][parts]float64
	onward        []float64 // the chance of moving to the next part before it
	change, hurry float64   // what a change of slide weighs beside that, from the last part and from any other
}

// A posting says how much likelier a term is in each part of a slide than elsewhere.
type posting struct {
	slide   int
	factors [parts]float64
}

func (t *Talk) newModel(p *Parameters) *model {
	n := len(t.slides)
	m := &model{
		Talk: t, p: p, postings: make([][]posting, len(t.said)), rates: make([]float64, n), costs: make([]float64, n),
		skip: sigmoid(p.Skip), backSkip: 0.5, emissions: make([][parts]float64, n), onward: make([]float64, n),
	}
	m.forward, m.back, m.jump = 1, math.Exp(p.Back), math.Exp(p.Jump)
	m.weighTerms()
	lengths := 0.0
	for s, slide := range t.slides {
		m.rates[s] = math.Pow(float64(slide.fresh+5), -p.Length)
		lengths += 1 / m.rates[s]
	}
	for s := range m.rates {
		m.rates[s] *= math.Exp(p.Pace) * parts * lengths / float64(t.words)
	}
	return m
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// weighTerms fills in the postings and the costs.
func (m *model) weighTerms() {
	p, terms := m.p, 0
	for term, n := range m.said {
		if !m.pairs[term] {
			terms += n
		}
	}
	title, carried, focus, padding := math.Exp(p.Title), math.Exp(p.Carried), math.Exp(p.Focus), math.Exp(p.Padding)
	for s, slide := range m.slides {
		size := 0.0
		for _, w := range slide.said {
			weight := 1.0
			if w.title {
				weight *= title
			}
			if w.carried {
				weight *= carried
			}
			list := m.postings[w.term]
			if len(list) == 0 || list[len(list)-1].slide != s {
				list = append(list, posting{slide: s})
				m.postings[w.term] = list
				size += weight * flag(!m.pairs[w.term])
			}
			for k := range parts {
				near := max(1-math.Abs(w.position*parts-0.5-float64(k)), 0)
				factor := &list[len(list)-1].factors[k]
				*factor = math.Hypot(*factor, weight*(1+focus*near)/(1+focus/parts)) // repeats add less and less
			}
		}
		m.costs[s] = size + padding
	}
	for term, list := range m.postings {
		odds, power := math.Exp(p.Word), math.Exp(p.WordPower)
		if m.pairs[term] {
			odds, power = math.Exp(p.Pair), math.Exp(p.PairPower)
		}
		usual := float64(m.said[term]) / float64(terms)
		for i := range list {
			for k, weight := range list[i].factors {
				list[i].factors[k] = math.Pow(1+odds*weight/m.costs[list[i].slide]/usual, power)
			}
		}
	}
	for s, size := range m.costs {
		m.costs[s] = math.Exp(-0.1 * p.Unexplained * (size - padding) / size)
	}
}

// load describes one utterance.
func (m *model) load(i int) {
	u := &m.utterances[i]
	words, before := 0, 1.0
	for _, term := range u.terms {
		if !m.pairs[term] {
			words++
		}
	}
	if i > 0 {
		before = float64(m.utterances[i-1].words+u.words) / 2
	}
	for s := range m.emissions {
		cost := power(m.costs[s], words)
		for k := range parts {
			m.emissions[s][k] = cost
		}
		odds := m.rates[s] * before
		m.onward[s] = odds / (1 + odds)
	}
	for _, term := range u.terms {
		for _, posting := range m.postings[term] {
			for k, factor := range posting.factors {
				m.emissions[posting.slide][k] *= factor
			}
		}
	}
	sign := -m.p.Signs[signSentence] - m.p.Signs[signPause]/2 // so that a usual gap weighs about 1
	for k, value := range u.signs {
		sign += m.p.Signs[k] * value
	}
	m.change = math.Exp(sign)
	m.hurry = m.change * math.Exp(m.p.Hurry)
}

func power(x float64, n int) float64 {
	product := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			product *= x
		}
	}
	return product
}

// move fills to with the weight that changes of slide carry from each slide to
// each other. With reverse set they run against time. Weights fall
// geometrically with distance, so two sweeps sum them all.
func (m *model) move(to, from []float64, reverse bool) {
	rising, risingSkip, falling, fallingSkip := m.forward, m.skip, m.back, m.backSkip
	if reverse {
		rising, risingSkip, falling, fallingSkip = falling, fallingSkip, rising, risingSkip
	}
	carried, all := 0.0, 0.0
	for s, weight := range from {
		to[s] = rising * carried
		carried, all = carried*risingSkip+weight, all+weight
	}
	carried = 0
	for s := len(from) - 1; s >= 0; s-- {
		to[s] += falling*carried + m.jump*max(all-from[s], 0)
		carried = carried*fallingSkip + from[s]
	}
}

// leaving returns the weight of a change of slide from one of its parts, beside m.onward.
func (m *model) leaving(part int) float64 {
	if part == parts-1 {
		return m.change
	}
	return m.hurry
}

// Posteriors runs the forward-backward algorithm. It calls visit for each
// utterance, last first, with the probability of each slide that is shown.
func (t *Talk) Posteriors(ctx context.Context, p *Parameters, visit func(utterance int, slides []float64)) error {
	m, n := t.newModel(p), len(t.slides)
	history := make([][parts]float32, len(t.utterances)*n)
	state, gone, come := make([][parts]float64, n), make([]float64, n), make([]float64, n)
	for i := range t.utterances {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.load(i)
		if i == 0 {
			m.start(state)
		} else {
			m.stepForward(state, gone, come)
		}
		m.emit(state)
		for s := range state {
			for k, weight := range state[s] {
				history[i*n+s][k] = float32(weight)
			}
		}
	}
	for s := range state {
		for k := range parts {
			state[s][k] = 1
		}
	}
	for i := len(t.utterances) - 1; i >= 0; i-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		total := 0.0
		for s := range state {
			come[s] = 0
			for k, weight := range state[s] {
				come[s] += weight * float64(history[i*n+s][k])
			}
			total += come[s]
		}
		for s := range come {
			come[s] /= total
		}
		visit(i, come)
		m.load(i)
		m.emit(state)
		m.stepBack(state, gone, come)
	}
	return nil
}

// start puts the talk at its first slide, or less likely at a later one.
func (m *model) start(state [][parts]float64) {
	const later, anywhere = 0.2, 1e-3
	weight := 1.0
	for s := range state {
		state[s][0] = weight + anywhere
		weight *= later
	}
}

// emit multiplies the state by the emissions, and scales it to sum to 1. No
// weight falls so low that a float32 loses it.
func (m *model) emit(state [][parts]float64) {
	const floor = 1e-30
	total := 0.0
	for s := range state {
		for k := range parts {
			state[s][k] *= m.emissions[s][k]
			total += state[s][k]
		}
	}
	for s := range state {
		for k := range parts {
			state[s][k] = state[s][k]/total + floor
		}
	}
}

func (m *model) stepForward(state [][parts]float64, gone, come []float64) {
	for s := range state {
		gone[s] = 0
		for k, weight := range state[s] {
			gone[s] += weight * m.onward[s] * m.leaving(k)
		}
	}
	m.move(come, gone, false)
	for s := range state {
		arriving := come[s]
		for k, weight := range state[s] {
			state[s][k], arriving = weight*(1-m.onward[s])+arriving, weight*m.onward[s]
		}
	}
}

func (m *model) stepBack(state [][parts]float64, gone, come []float64) {
	for s := range state {
		come[s] = state[s][0]
	}
	m.move(gone, come, true)
	for s := range state {
		for k := range parts {
			ahead := m.leaving(k) * gone[s]
			if k+1 < parts {
				ahead += state[s][k+1]
			}
			state[s][k] = state[s][k]*(1-m.onward[s]) + ahead*m.onward[s]
		}
	}
}
