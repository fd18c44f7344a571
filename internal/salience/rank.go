package salience

import (
	"container/heap"
	"context"
)

// Tuned by two-fold cross-validation on the training papers.
const (
	// wordWorth is what a word counts for beside a pair.
	wordWorth = 0.05
	// topicWorth is what each use of a word adds for each time that the deck is
	// expected to have it. It does not fall, as a talk keeps to its topic.
	topicWorth = 0.009
	// overhead is added to each sentence's length.
	overhead = 2
)

// A Candidate is a sentence to rank.
type Candidate struct {
	Text string
	// Weight multiplies its worth.
	Weight float64
	// Paragraph is its place in the paper, and Position the number of sentences
	// before it under its heading.
	Paragraph, Position int
	// Rival is set if it is another wording of the candidate before.
	Rival bool
}

// Rank returns what each candidate adds to those that are worth more than it.
func (m *Model) Rank(ctx context.Context, p *Paper, candidates []Candidate) ([]float64, error) {
	queue := make(queue, len(candidates))
	for i, c := range candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ids, words := p.gramsOf(c.Text)
		queue[i] = &entry{index: i, grams: ids, scale: c.Weight / (float64(words) + overhead), prior: p.prior(c) * float64(words), sentence: i}
		if c.Rival && i > 0 {
			queue[i].sentence = queue[i-1].sentence
		}
	}
	s := m.predict(p, queue)
	for _, u := range p.headings {
		s.taken[u]++
	}
	for _, e := range queue {
		e.gain = s.gain(e)
	}
	heap.Init(&queue)
	// Gains only fall, so an entry that is still first once brought up to date is the best.
	scores, said := make([]float64, len(candidates)), make([]bool, len(candidates))
	for len(queue) > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e := queue[0]
		if said[e.sentence] {
			scores[e.index] = lowest
			heap.Pop(&queue)
			continue
		}
		if gain := s.gain(e); gain < e.gain {
			e.gain = gain
			heap.Fix(&queue, 0)
			continue
		}
		heap.Pop(&queue)
		scores[e.index], said[e.sentence] = e.gain, true
		for _, id := range e.grams {
			s.taken[id]++
		}
	}
	return scores, nil
}

// lowest is the score of a wording that lost to its rival, under that of any other.
const lowest = -1

// mostUses is how many uses of a gram count for something.
const mostUses = 12

// A selection is the state of the greedy choice.
type selection struct {
	// worth is that of each further use of each gram.
	worth [][mostUses]float32
	taken []int
}

func (m *Model) predict(p *Paper, entries []*entry) *selection {
	s := &selection{worth: make([][mostUses]float32, len(p.grams)), taken: make([]int, len(p.grams))}
	habits, known := make([]habit, len(p.grams)), make([]bool, len(p.grams))
	habitOf := func(id int32) habit { return habits[id] }
	for _, e := range entries {
		for _, id := range e.grams { // a pair comes after both of its words
			if known[id] {
				continue
			}
			known[id] = true
			if p.analyzer.Language() == "en" {
				habits[id] = m.habits[p.name(id)]
			}
			x := p.features(id, habitOf)
			_, odds := m.forward(&x)
			s.worth[id] = spread(odds)
			if !p.isPair(id) {
				topic := topicWorth * expectedUses(odds) * flag(!p.grams[id].word.stop)
				for use, worth := range s.worth[id] {
					s.worth[id][use] = wordWorth*worth + topic
				}
			}
		}
	}
	return s
}

// expectedUses takes each of the odds for those of the counts up to the next threshold.
func expectedUses(odds [outputs]float32) float32 {
	return odds[0] + odds[1] + 1.5*odds[2] + 3*odds[3] + 10*odds[4]
}

// spread turns the odds at the thresholds into a falling worth for each use.
func spread(odds [outputs]float32) (worth [mostUses]float32) {
	next, last := 0, float32(1)
	for use := range worth {
		if next < outputs {
			last = min(last, last+(odds[next]-last)/float32(thresholds[next]-use))
			if thresholds[next] == use+1 {
				next++
			}
		} else {
			last *= 0.85
		}
		if use == mostUses-1 {
			last = 0
		}
		worth[use] = last
	}
	return worth
}

func (s *selection) gain(e *entry) float64 {
	var sum float32
	for _, id := range e.grams {
		sum += s.worth[id][min(s.taken[id], mostUses-1)]
		s.taken[id]++
	}
	for _, id := range e.grams {
		s.taken[id]--
	}
	return (float64(sum) + e.prior) * e.scale
}

type entry struct {
	index, sentence    int
	grams              []int32
	prior, scale, gain float64
}

// A queue is a heap with the highest gain first, and the earliest of equals.
type queue []*entry

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(e any)   { *q = append(*q, e.(*entry)) }

func (q queue) Less(i, j int) bool {
	return q[i].gain > q[j].gain || q[i].gain == q[j].gain && q[i].index < q[j].index
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
