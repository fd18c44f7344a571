package slideseer

import "math"

// A Size is the extent of a page or a slide, in points.
type Size struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// A Box is an upright rectangle, in points from the top left of its page or
// slide as that is shown. The zero Box means that the place is not known.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Empty reports whether b has no area.
func (b Box) Empty() bool { return !(b.Width > 0 && b.Height > 0) }

// Union returns the smallest box that holds both b and c, ignoring a zero Box.
func (b Box) Union(c Box) Box {
	switch {
	case b == Box{}:
		return c
	case c == Box{}:
		return b
	}
	x, y := min(b.X, c.X), min(b.Y, c.Y)
	return Box{x, y, max(b.X+b.Width, c.X+c.Width) - x, max(b.Y+b.Height, c.Y+c.Height) - y}
}

// Intersect returns what b and c share, or the zero Box if that has no area.
func (b Box) Intersect(c Box) Box {
	x, y := max(b.X, c.X), max(b.Y, c.Y)
	shared := Box{x, y, min(b.X+b.Width, c.X+c.Width) - x, min(b.Y+b.Height, c.Y+c.Height) - y}
	if shared.Empty() {
		return Box{}
	}
	return shared
}

func (b Box) valid() bool { return finite(b.X) && finite(b.Y) && Size{b.Width, b.Height}.valid() }

func (s Size) valid() bool {
	return finite(s.Width) && finite(s.Height) && s.Width >= 0 && s.Height >= 0
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// A Region is a box on one page of a document, or on one slide of a deck.
type Region struct {
	Page int `json:"page"`
	Box  Box `json:"box"`
}
