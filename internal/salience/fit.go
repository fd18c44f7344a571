package salience

import (
	"math"
	"math/rand/v2"
)

// An Example is a paper with the text of its authors' deck.
type Example struct {
	Paper *Paper
	Deck  string
}

type sample struct {
	x [inputs]float32
	// count is how often the deck has the gram.
	count int
	// weight is less for a long deck, in which one hit counts for less.
	weight float32
}

// Fit trains a model. The same examples give the same model.
func Fit(examples []Example) *Model {
	const usualDeck = 600 // words
	weights := make([]float32, len(examples))
	habits := map[string]habit{}
	inDeck := make([][]int, len(examples))
	for i, e := range examples {
		inDeck[i] = make([]int, len(e.Paper.grams))
		ids, words := e.Paper.gramsOf(e.Deck)
		weights[i] = 2 * usualDeck / float32(usualDeck+words)
		for _, id := range ids {
			if int(id) < len(inDeck[i]) {
				inDeck[i][id]++
			}
		}
		for id, count := range inDeck[i] {
			name := e.Paper.name(int32(id))
			habits[name] = habit{habits[name].papers + 1, habits[name].decks + min(count, 1)}
		}
	}
	var samples []sample
	for i, e := range examples {
		// A paper sees the habits of the others only, as a new paper will.
		others := func(id int32) habit {
			h := habits[e.Paper.name(id)]
			if h.papers-1 < fewestPapers {
				return habit{}
			}
			return habit{h.papers - 1, h.decks - min(inDeck[i][id], 1)}
		}
		for id, count := range inDeck[i] {
			samples = append(samples, sample{e.Paper.features(int32(id), others), count, weights[i]})
		}
	}
	for name, h := range habits {
		if h.papers < fewestPapers {
			delete(habits, name)
		}
	}
	m := &Model{habits: habits}
	m.descend(samples)
	return m
}

// descend minimises the cross-entropy by stochastic gradient descent, at a rate that falls to zero.
func (n *network) descend(samples []sample) {
	const epochs, firstRate = 12, 0.02
	random := rand.New(rand.NewPCG(1, 2))
	for _, row := range n.rows() {
		for j := range row {
			row[j] = float32(random.NormFloat64() / math.Sqrt(float64(len(row))))
		}
	}
	step, steps := 0, epochs*len(samples)
	for range epochs {
		for _, i := range random.Perm(len(samples)) {
			n.learn(&samples[i], firstRate*float32(steps-step)/float32(steps))
			step++
		}
	}
}

func (n *network) learn(s *sample, rate float32) {
	h, odds := n.forward(&s.x)
	var back [hidden]float32
	for i := range n.second {
		row, delta := &n.second[i], rate*s.weight*(odds[i]-flag(s.count >= thresholds[i]))
		for j, v := range h {
			back[j] += delta * row[j]
			row[j] -= delta * v
		}
		row[hidden] -= delta
	}
	for i, delta := range back {
		if h[i] == 0 {
			continue
		}
		row := &n.first[i]
		for j, v := range &s.x {
			row[j] -= delta * v
		}
		row[inputs] -= delta
	}
}
