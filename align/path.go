package align

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/textsim"
)

// EditDistance is the [Aligner] that finds the monotonic path through
// [Problem.Matrix] with the highest sum of similarities (Kan 2007). A step
// matches a slide with a paragraph and advances both, skips a slide, which is
// then nil, or skips a paragraph. Skipping costs nothing.
type EditDistance struct{}

// Method implements [Aligner].
func (EditDistance) Method() (name string, version int) { return "edit-distance", 1 }

// Align implements [Aligner].
func (EditDistance) Align(ctx context.Context, p *Problem) (*Solution, error) {
	if err := p.check(ctx); err != nil {
		return nil, err
	}
	return alignPath(ctx, p, 0)
}

// defaultReach is the paper's.
const defaultReach = 0.05

// LocalJump is [EditDistance], except that a match may go back a little (Kan 2007).
type LocalJump struct {
	// Reach is how far a match may go back, as a share of the paragraphs.
	// Zero means 0.05, and negative not at all.
	Reach float64
}

// Method implements [Aligner].
func (LocalJump) Method() (name string, version int) { return "local-jump", 1 }

// Align implements [Aligner].
func (l LocalJump) Align(ctx context.Context, p *Problem) (*Solution, error) {
	if err := p.check(ctx); err != nil {
		return nil, err
	}
	reach := max(cmp.Or(l.Reach, defaultReach), 0)
	if !(reach <= 1) {
		return nil, fmt.Errorf("%w: LocalJump.Reach is %v", slideseer.ErrInvalid, l.Reach)
	}
	return alignPath(ctx, p, int(math.Ceil(reach*float64(len(p.Paragraphs)))))
}

func alignPath(ctx context.Context, p *Problem, back int) (*Solution, error) {
	m, err := p.Matrix(ctx)
	if err != nil {
		return nil, err
	}
	// A pin outweighs all other matches together, so the path goes through it
	// unless another pin is in the way.
	gains := slices.Clone(m)
	for slide, link := range p.Pinned {
		gains[slide] = make([]float64, len(p.Paragraphs))
		if !link.IsNil() {
			gains[slide][link.Best] = float64(len(m) + 1)
		}
	}
	path, err := bestPath(ctx, gains, back)
	if err != nil {
		return nil, err
	}
	links := make([]slideseer.Link, len(m))
	for i, paragraph := range path {
		links[i] = linkTo(m[i], paragraph)
	}
	return &Solution{Links: links}, nil
}

// bestPath returns each row's column, or none, so that the sum of gains is the
// highest with every match past the one before it, less back.
func bestPath(ctx context.Context, gains textsim.Matrix, back int) ([]int, error) {
	// State j+1 says that the last match was in column j, and state 0 that there was none.
	states := len(gains[0]) + 1
	total, next := make([]float64, states), make([]float64, states)
	for s := 1; s < states; s++ {
		total[s] = math.Inf(-1)
	}
	from := make([]int32, len(gains)*states) // the state before a match, or none for a skip
	for i, row := range gains {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		came := from[i*states:]
		next[0], came[0] = 0, none
		best, seen := 0, 0
		for j, gain := range row {
			for ; seen <= min(j+back, states-1); seen++ {
				if total[seen] > total[best] {
					best = seen
				}
			}
			next[j+1], came[j+1] = total[j+1], none
			if gain > 0 && total[best]+gain > total[j+1] {
				next[j+1], came[j+1] = total[best]+gain, int32(best)
			}
		}
		total, next = next, total
	}
	path := make([]int, len(gains))
	for i, state := len(gains)-1, argmax(total); i >= 0; i-- {
		path[i] = none
		if came := from[i*states+state]; came != none {
			path[i], state = state-1, int(came)
		}
	}
	return path, nil
}
