package salience

// surroundings describe the words near one use of a gram. Most pairs stand in a
// paper once, and these tell one in a key sentence from one in a detail.
type surroundings [5]float32

// reach is how many words on each side are near.
const reach = 8

// traits returns what one use adds to the surroundings of its neighbours: how
// common its word is, whether its pair recurs, whether its word or its pair is
// in a summary of the paper, and whether it is a symbol or a number.
func (p *Paper) traits(u use) (t surroundings) {
	summed := func(g *gram) float32 {
		return min(g.counts[inTitle]+g.counts[inHeading]+g.counts[inAbstract]+g.counts[inConclusion], 2)
	}
	w := p.grams[u.word].word
	if !w.stop {
		t[0], t[1] = log1p(min(p.grams[u.word].counts[anywhere], 60)), summed(&p.grams[u.word])
	}
	if u.pair >= 0 && (!w.stop || !p.grams[p.grams[u.pair].first].word.stop) {
		t[2], t[3] = log1p(min(p.grams[u.pair].counts[anywhere], 8)-1)*2, 2*summed(&p.grams[u.pair])
	}
	t[4] = 4 * flag(w.number || len(w.stem) == 1 && !w.stop)
	return t
}

// survey fills in the surroundings of every gram.
func (p *Paper) survey() {
	var sums []surroundings // of the traits before each word of a text
	for _, text := range p.texts {
		uses := p.uses[text.Start:text.End]
		sums = append(sums[:0], surroundings{})
		for i, u := range uses {
			next := p.traits(u)
			for k := range next {
				next[k] += sums[i][k]
			}
			sums = append(sums, next)
		}
		for i, u := range uses {
			start, end := max(i-reach, 0), min(i+reach, len(uses))
			for _, id := range [2]int32{u.word, u.pair} {
				if id < 0 {
					continue
				}
				g := &p.grams[id]
				for k := range g.around {
					mean := (sums[end][k] - sums[start][k]) / float32(end-start)
					g.around[k], g.peak[k] = g.around[k]+mean, max(g.peak[k], mean)
				}
			}
		}
	}
}
