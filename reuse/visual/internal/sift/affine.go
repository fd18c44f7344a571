package sift

import "github.com/slideseer/slideseer/reuse/visual/internal/raster"

// adapt stretches f until the gradients around pt are equally strong in every
// direction. It reports false for a region that does not settle or becomes too
// thin, as one on an edge does.
func (p *patch) adapt(from raster.Plane, pt point, f frame) (frame, bool) {
	// Mikolajczyk and Schmid's limits on the ratios of eigenvalues.
	const (
		round    = 0.95
		thinnest = 6
		rounds   = 16
	)
	for range rounds {
		p.sample(from, pt, f, narrowSide)
		xx, xy, yy := p.secondMoments()
		det := xx*yy - xy*xy
		if !(det > 0) {
			break
		}
		root := sqrt(det)
		xx, xy, yy = xx/root, xy/root, yy/root
		// For a matrix M of determinant 1, the square root is M+I over the root
		// of its trace plus 2, and the inverse is the adjugate.
		norm := sqrt(xx + yy + 2)
		f = f.times(frame{(yy + 1) / norm, -xy / norm, -xy / norm, (xx + 1) / norm})
		if f[0]*f[0]+f[1]*f[1]+f[2]*f[2]+f[3]*f[3] > (thinnest+1.0/thinnest)*(f[0]*f[3]-f[1]*f[2]) {
			break
		}
		if xx+yy < round+1/round {
			return f, true
		}
	}
	return f, false
}

func (p *patch) secondMoments() (xx, xy, yy float32) {
	const stride = narrowSide + 2
	for y, wy := range narrowWindow {
		for x, wx := range narrowWindow {
			i := (y+1)*stride + x + 1
			gx, gy, w := p.pix[i+1]-p.pix[i-1], p.pix[i+stride]-p.pix[i-stride], wx*wy
			xx, xy, yy = xx+w*gx*gx, xy+w*gx*gy, yy+w*gy*gy
		}
	}
	return xx, xy, yy
}
