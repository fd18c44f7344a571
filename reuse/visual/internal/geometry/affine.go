// Package geometry decides whether two pictures show the same thing: it finds
// the affine map on which their matched features agree, then compares their
// pixels under that map.
package geometry

import "math"

// An Affine takes (x, y) to (XX*x + XY*y + X, YX*x + YY*y + Y).
type Affine struct{ XX, XY, X, YX, YY, Y float64 }

// Apply returns the image of a point.
func (t Affine) Apply(x, y float64) (float64, float64) {
	return t.XX*x + t.XY*y + t.X, t.YX*x + t.YY*y + t.Y
}

// Det is the factor by which t scales areas. It is negative if t mirrors.
func (t Affine) Det() float64 { return t.XX*t.YY - t.XY*t.YX }

// Inverse returns the map that undoes t.
func (t Affine) Inverse() Affine {
	d := t.Det()
	u := Affine{XX: t.YY / d, XY: -t.XY / d, YX: -t.YX / d, YY: t.XX / d}
	u.X, u.Y = u.Apply(-t.X, -t.Y)
	return u
}

// Then returns the map that applies t and then u.
func (t Affine) Then(u Affine) Affine {
	x, y := u.Apply(t.X, t.Y)
	return Affine{u.XX*t.XX + u.XY*t.YX, u.XX*t.XY + u.XY*t.YY, x, u.YX*t.XX + u.YY*t.YX, u.YX*t.XY + u.YY*t.YY, y}
}

// Plausible reports whether an edit could have made t: it stretches one way at
// most four times as much as another.
func (t Affine) Plausible() bool {
	const most = 4
	return t.XX*t.XX+t.XY*t.XY+t.YX*t.YX+t.YY*t.YY < (most+1.0/most)*math.Abs(t.Det())
}

// A Rect is an upright rectangle from (X0, Y0) to (X1, Y1).
type Rect struct{ X0, Y0, X1, Y1 float64 }

// Pixels returns the outer edges of a block of pixels, whose centres are whole numbers.
func Pixels(x0, y0, x1, y1 int) Rect {
	return Rect{float64(x0) - 0.5, float64(y0) - 0.5, float64(x1) - 0.5, float64(y1) - 0.5}
}

// Area returns the area of r.
func (r Rect) Area() float64 { return (r.X1 - r.X0) * (r.Y1 - r.Y0) }

// Contains reports whether a point is in r.
func (r Rect) Contains(x, y float64) bool { return x >= r.X0 && x <= r.X1 && y >= r.Y0 && y <= r.Y1 }

// Onto returns the map that takes r onto s.
func (r Rect) Onto(s Rect) Affine {
	sx, sy := (s.X1-s.X0)/(r.X1-r.X0), (s.Y1-s.Y0)/(r.Y1-r.Y0)
	return Affine{XX: sx, X: s.X0 - sx*r.X0, YY: sy, Y: s.Y0 - sy*r.Y0}
}

// Overlap returns the bounds and the area of the part of b that t lays a on.
func Overlap(a Rect, t Affine, b Rect) (bounds Rect, area float64) {
	type point [2]float64
	// Each of the four cuts at most doubles the corners, whatever rounding does.
	var buffers [2][64]point
	polygon := buffers[0][:0]
	for _, p := range [4]point{{a.X0, a.Y0}, {a.X1, a.Y0}, {a.X1, a.Y1}, {a.X0, a.Y1}} {
		x, y := t.Apply(p[0], p[1])
		polygon = append(polygon, point{x, y})
	}
	// Sutherland and Hodgman's clipping.
	for side, edge := range [4]float64{b.X0, b.Y0, b.X1, b.Y1} {
		axis, inward := side%2, float64(1-side/2*2)
		cut := buffers[(side+1)%2][:0]
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			dp, dq := inward*(p[axis]-edge), inward*(q[axis]-edge)
			if dp >= 0 {
				cut = append(cut, p)
			}
			if dp*dq < 0 {
				s := dp / (dp - dq)
				cut = append(cut, point{p[0] + s*(q[0]-p[0]), p[1] + s*(q[1]-p[1])})
			}
		}
		polygon = cut
	}
	if len(polygon) == 0 {
		return Rect{}, 0
	}
	bounds = Rect{polygon[0][0], polygon[0][1], polygon[0][0], polygon[0][1]}
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		area += (p[0]*q[1] - q[0]*p[1]) / 2
		bounds = Rect{min(bounds.X0, p[0]), min(bounds.Y0, p[1]), max(bounds.X1, p[0]), max(bounds.Y1, p[1])}
	}
	return bounds, math.Abs(area)
}
