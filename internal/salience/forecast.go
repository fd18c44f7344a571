package salience

// A Forecast is what a model expects of the deck of one paper.
type Forecast struct {
	paper *Paper
	// worth is that of each further use of each gram.
	worth [][mostUses]float32
}

// habitsIn returns the habit of each gram of a paper.
func (m *Model) habitsIn(p *Paper) []habit {
	habits := make([]habit, len(p.grams))
	if p.analyzer.Language() != "en" {
		return habits
	}
	known := make([]int32, len(p.grams)) // each word's place in the table
	for stem, id := range p.singles {
		known[id] = m.words[stem]
	}
	for id := range habits {
		g := &p.grams[id]
		if first, second := known[g.first], known[g.second]; !p.isPair(int32(id)) {
			habits[id] = m.table[first]
		} else if first > 0 && second > 0 {
			habits[id] = m.table[m.pairs[pairKey(first, second)]]
		}
	}
	return habits
}

// Forecast runs the network on each gram of a paper.
func (m *Model) Forecast(p *Paper) *Forecast {
	s := &Forecast{p, make([][mostUses]float32, len(p.grams))}
	v := p.view(m.habitsIn(p))
	parts := make([]*[2]layer, len(p.grams)) // what a word adds as the first of a gram, and as the second
	for id := range p.grams {
		g := &p.grams[id]
		if !p.isPair(int32(id)) {
			x := v.ofWord(int32(id))
			parts[id] = &[2]layer{m.firstBias}
			m.feed(&parts[id][0], x[:], gramInputs)
			m.feed(&parts[id][1], x[:], gramInputs+wordInputs)
		}
		x, sums := v.ofGram(int32(id)), parts[g.first][0]
		sums.add(&parts[g.second][1], 1)
		m.feed(&sums, x[:], 0)
		if p.isPair(int32(id)) && g.counts[anywhere] == 1 { // as most are: it can be said only once
			s.worth[id][0] = m.odds(&sums, 1)[0]
			continue
		}
		odds := m.odds(&sums, outputs)
		s.worth[id] = spread(odds)
		if !p.isPair(int32(id)) {
			topic := topicWorth * expectedUses(odds) * flag(!g.stop)
			for use, worth := range s.worth[id] {
				s.worth[id][use] = wordWorth*worth + topic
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
