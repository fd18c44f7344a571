// Package salience predicts which words and pairs of words of a paper its
// authors would put on their slides, and ranks sentences by them.
//
// A small network takes each gram's counts in the parts of the paper, and what
// other authors did with the same gram, and gives the odds that the deck has it
// once, twice and so on. Sentences are then taken greedily by the expected
// number of the deck's grams that each adds for its length. A gram is worth less
// each time that it is taken, which is what keeps repetition out.
package salience

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed model.txt
var embedded string

// Default returns the embedded model.
var Default = sync.OnceValues(func() (*Model, error) { return parse(embedded) })

const hidden = 16

// thresholds are the counts in the deck whose odds the network gives.
var thresholds = [...]int{1, 2, 3, 5, 9}

const outputs = len(thresholds)

// A Model is a trained network with its table of habits. It is safe for concurrent use.
type Model struct {
	network
	habits map[string]habit
}

// A network has one layer of rectifiers. The last weight of each row is its bias.
type network struct {
	first  [hidden][inputs + 1]float32
	second [outputs][hidden + 1]float32
}

func (n *network) rows() [][]float32 {
	var rows [][]float32
	for i := range n.first {
		rows = append(rows, n.first[i][:])
	}
	for i := range n.second {
		rows = append(rows, n.second[i][:])
	}
	return rows
}

func (n *network) forward(x *[inputs]float32) (h [hidden]float32, odds [outputs]float32) {
	for i := range n.first {
		row := &n.first[i]
		sum := row[inputs]
		for j, v := range x {
			sum += row[j] * v
		}
		h[i] = max(sum, 0)
	}
	for i := range n.second {
		row := &n.second[i]
		sum := row[hidden]
		for j, v := range h {
			sum += row[j] * v
		}
		odds[i] = float32(1 / (1 + math.Exp(-float64(sum))))
	}
	return h, odds
}

// A habit counts the training papers that have a gram, and those of them whose deck has it too.
type habit struct{ papers, decks int }

// fewestPapers keeps what is particular to a few papers out of the table.
const fewestPapers = 6

// rate is the smoothed share of decks, and is 0 for a gram that is not in the table.
func (h habit) rate() float32 { return 2 * float32(h.decks) / float32(h.papers+4) }

// Save writes m as text: a line for each row of weights, then one for each habit.
func (m *Model) Save(w io.Writer) error {
	var b strings.Builder
	for _, row := range m.rows() {
		fmt.Fprintln(&b, strings.Trim(fmt.Sprintf("%.4f", row), "[]"))
	}
	for _, name := range slices.Sorted(maps.Keys(m.habits)) {
		fmt.Fprintf(&b, "%d %d %s\n", m.habits[name].papers, m.habits[name].decks, name)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func parse(text string) (*Model, error) {
	m := &Model{habits: make(map[string]habit, strings.Count(text, "\n"))}
	for i, row := range m.rows() {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		fields := strings.Fields(line)
		if len(fields) != len(row) {
			return nil, fmt.Errorf("salience: row %d of the model has %d weights, not %d", i+1, len(fields), len(row))
		}
		for j, field := range fields {
			weight, err := strconv.ParseFloat(field, 32)
			if err != nil {
				return nil, fmt.Errorf("salience: row %d of the model: %w", i+1, err)
			}
			row[j] = float32(weight)
		}
	}
	for line := range strings.Lines(text) {
		papers, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		decks, name, _ := strings.Cut(rest, " ")
		p, errPapers := strconv.Atoi(papers)
		d, errDecks := strconv.Atoi(decks)
		if errPapers != nil || errDecks != nil {
			return nil, fmt.Errorf("salience: the model has the line %q", line)
		}
		m.habits[name] = habit{p, d}
	}
	return m, nil
}
