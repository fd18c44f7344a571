package layout

import (
	"slices"
	"strings"

	"github.com/slideseer/slideseer"
)

// An element is a part of a slide, while its box is still that on the sheet.
type element struct {
	slideseer.Element
	box   Rect
	image *Image
}

// elements returns what a slide shows, in reading order, and where its diagrams are.
func (s *slide) elements(words compounds) (elements []element, diagrams []Rect) {
	s.markDrawnBullets()
	clusters := cluster(slices.Clone(s.drawings), 0.012*s.width)
	for _, d := range clusters {
		if table, ok := s.takeTable(d); ok {
			elements = append(elements, table)
		} else if s.isDiagram(d) {
			diagrams = append(diagrams, d.box)
		}
	}
	elements = append(elements, s.takeRuledTables(clusters)...)
	for _, lines := range stack(s.runs, sharesBox) {
		e := textBox(lines, words)
		inside := func(box Rect) bool { return box.grown(lines[0].size).encloses(e.box) }
		var c counts
		for i := range lines {
			c.add(lines[i].counts)
		}
		switch {
		case e.Text == "":
			continue
		case lines[0].bullet() > 0 && c.wordy():
		case slices.ContainsFunc(diagrams, inside):
			e.Role = slideseer.RoleDiagram
		case c.math > 0 && 3*c.spelled < c.glyphs:
			e.Role = slideseer.RoleEquation
		}
		elements = append(elements, e)
	}
	for i := range s.images {
		elements = append(elements, element{slideseer.Element{Role: slideseer.RoleFigure}, s.images[i].Box, &s.images[i]})
	}
	elements = inReadingOrder(elements, func(e element) Rect {
		if e.image != nil { // text may lie on a picture, which must not hide its gaps
			return Rect{e.box.midX(), e.box.midY(), e.box.midX(), e.box.midY()}
		}
		return e.box
	})
	if len(s.title) > 0 {
		elements = slices.Insert(elements, 0, element{Element: slideseer.Element{Text: words.unwrap(s.title), Role: slideseer.RoleTitle}, box: boundsOf(s.title)})
	}
	for i := range s.footers {
		elements = append(elements, element{Element: slideseer.Element{Text: s.footers[i].spaced(), Role: slideseer.RoleFooter}, box: s.footers[i].box})
	}
	return elements, diagrams
}

// markDrawnBullets puts a bullet in the text of each line that has a small shape
// or picture for one.
func (s *slide) markDrawnBullets() {
	for i := range s.runs {
		r := &s.runs[i]
		isBullet := func(box Rect) bool {
			gap := r.box.X0 - box.X1
			return gap > 0 && gap < 1.6*r.size && box.midY() > r.box.Y0 && box.midY() < r.base && max(box.Width(), box.Height()) < r.size &&
				box.Width() < 2*box.Height() && box.Height() < 2*box.Width()
		}
		if r.spelled < 3 || r.slanted || r.bullet() > 0 {
			continue
		}
		left := r.box.X0
		s.drawings = slices.DeleteFunc(s.drawings, func(d drawing) bool {
			if isBullet(d.box) {
				left = min(left, d.box.X0)
			}
			return isBullet(d.box)
		})
		s.images = slices.DeleteFunc(s.images, func(image Image) bool {
			if isBullet(image.Box) {
				left = min(left, image.Box.X0)
			}
			return isBullet(image.Box)
		})
		if left < r.box.X0 {
			r.text, r.second, r.box.X0 = "• "+r.text, r.box.X0, left
		}
	}
}

// within returns the runs whose middles are in box.
func (s *slide) within(box Rect) (runs []run) {
	for _, r := range s.runs {
		if box.holds(r.box) {
			runs = append(runs, r)
		}
	}
	return runs
}

// isDiagram reports whether a cluster is a drawing, and not just what text is set on.
func (s *slide) isDiagram(d drawing) bool {
	if min(d.box.Width(), d.box.Height()) < 0.05*s.height || d.box.Area() < 0.01*s.width*s.height || d.shapes < 3 {
		return false
	}
	var prose float32
	for _, r := range s.within(d.box) {
		if r.long() || r.math > 0 && r.glyphs > 8 {
			prose += r.box.Area()
		}
	}
	return prose < 0.08*d.box.Area() || d.shapes > 20 && prose < 0.2*d.box.Area()
}

// takeTable takes the text of a cluster of plain shapes, if that is in rows and columns.
func (s *slide) takeTable(d drawing) (element, bool) {
	if d.curves > 0 || d.shapes < 3 {
		return element{}, false
	}
	rows := joinRows(s.within(d.box), always)
	divided := 0
	for i := range rows {
		if strings.Contains(rows[i].text, "\t") {
			divided++
		}
	}
	if divided < 2 || 2*divided < len(rows) || float32(len(rows))*rows[0].size < 0.25*d.box.Height() {
		return element{}, false
	}
	s.runs = slices.DeleteFunc(s.runs, func(r run) bool { return d.box.holds(r.box) })
	return element{Element: slideseer.Element{Text: tableText(rows), Role: slideseer.RoleTable}, box: d.box}, true
}

// takeRuledTables takes the tables that have only horizontal rules, of one length.
func (s *slide) takeRuledTables(clusters []drawing) (tables []element) {
	for i, top := range clusters {
		if !top.rule() {
			continue
		}
		for _, d := range clusters[i+1:] {
			if d.rule() && abs(d.box.X0-top.box.X0) < 1 && abs(d.box.X1-top.box.X1) < 1 {
				top.box, top.shapes = top.box.Union(d.box), top.shapes+d.shapes
			}
		}
		if table, ok := s.takeTable(top); ok {
			tables = append(tables, table)
		}
	}
	return tables
}

// listed reports whether r opens an item of a list.
func (r *run) listed() bool { return r.bullet() > 0 || r.enumerated() && r.text[0] != '[' }

// sharesBox reports whether a line goes on the text box of the line above it.
func sharesBox(upper, lower *run) bool {
	em := max(upper.size, lower.size)
	step, shift := (lower.base-upper.base)/em, abs(lower.box.X0-upper.box.X0)/em
	switch {
	case upper.slanted || lower.slanted || em > 1.7*min(upper.size, lower.size):
		return false
	case lower.listed():
		return step < 3.2 && shift < 5
	case shift < 0.3 || upper.listed() && shift < 3:
		return step < 1.7 || step < 2.6 && lower.spelled >= 8 && upper.spelled >= 8
	}
	return step < 1.5 && (shift < 3 || abs(lower.box.midX()-upper.box.midX()) < em || abs(lower.box.X1-upper.box.X1) < 0.3*em)
}

// textBox makes an element of lines, with those that wrap joined again.
func textBox(lines []run, words compounds) element {
	e := element{Element: slideseer.Element{Role: slideseer.RoleBody}, box: boundsOf(lines)}
	var texts []string
	var margins []float32 // of the open levels of the list
	bulleted := slices.ContainsFunc(lines, func(r run) bool { return r.listed() })
	for start, end := 0, 0; start < len(lines); start = end {
		for end = start + 1; end < len(lines) && wraps(lines[start:end], &lines[end], e.box.X1); {
			end++
		}
		first := &lines[start]
		for len(margins) > 0 && margins[len(margins)-1] > first.box.X0-0.5*first.size {
			margins = margins[:len(margins)-1]
		}
		item := slices.Clone(lines[start:end])
		item[0].text = first.text[first.bullet():]
		if text := strings.TrimSpace(words.unwrap(item)); text != "" {
			texts, e.Indents = append(texts, text), append(e.Indents, len(margins))
		}
		if bulleted && (first.listed() || len(margins) == 0) {
			margins = append(margins, first.box.X0)
		}
	}
	for len(e.Indents) > 0 && e.Indents[len(e.Indents)-1] == 0 {
		e.Indents = e.Indents[:len(e.Indents)-1]
	}
	if e.Text = strings.Join(texts, "\n"); len(e.Indents) == 0 {
		e.Indents = nil
	}
	return e
}

// wraps reports whether r goes on with an item, because it did not fit before right.
func wraps(item []run, r *run, right float32) bool {
	first, last := &item[0], &item[len(item)-1]
	em := last.size
	if r.listed() || abs(r.size-em) > 0.12*em || r.base-last.base > 1.55*em || last.isMono() && r.isMono() {
		return false
	}
	word := r.firstEnd - r.box.X0
	if unspaced(firstRune(r.text)) {
		word = em
	}
	full := right-last.box.X1 < word+em
	switch {
	case first.listed():
		hangs := abs(r.box.X0-first.second) < 0.5*em
		return hangs && (full || r.startsLower() && !last.endsSentence()) || full && r.startsLower()
	case r.startsLower() && !last.endsSentence():
		return full || abs(r.box.midX()-last.box.midX()) < 0.5*em || last.long() && right-last.box.X1 < 0.3*last.box.Width()
	}
	return full && !last.endsSentence() && last.isBold() == r.isBold() && (last.box.Width() > 14*em || abs(r.box.midX()-last.box.midX()) < 0.3*em && abs(r.box.X0-last.box.X0) > 0.1*em) && r.spelled > 0
}
