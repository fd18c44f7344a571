package slideseer

// A Section is a heading with everything under it.
type Section struct {
	// Title is the heading's text. It is empty for the front matter: the
	// paragraphs before the first heading.
	Title string `json:"title"`
	// Level is 1 for the outermost headings and for the front matter.
	Level int `json:"level"`
	// Parent is the index of the section that holds this one, or -1.
	Parent int `json:"parent"`
	// Paragraphs starts at the heading and includes the subsections.
	Paragraphs Span `json:"paragraphs"`
}

// Sections are a document's section tree in reading order, each section before
// its subsections.
type Sections []Section

// Sections returns the section tree of d. The sections without a parent cover
// every paragraph once.
func (d *Document) Sections() Sections {
	var sections Sections
	open := -1 // the innermost section that has not ended
	for i, p := range d.Paragraphs {
		if p.Role != RoleHeading {
			if i == 0 {
				sections = append(sections, Section{Level: 1, Parent: -1, Paragraphs: Span{0, len(d.Paragraphs)}})
			}
			continue
		}
		if open < 0 && len(sections) > 0 {
			sections[0].Paragraphs.End = i // the front matter holds no subsections
		}
		level := max(p.Level, 1)
		for open >= 0 && sections[open].Level >= level {
			sections[open].Paragraphs.End = i
			open = sections[open].Parent
		}
		sections = append(sections, Section{p.Text, level, open, Span{i, len(d.Paragraphs)}})
		open = len(sections) - 1
	}
	return sections
}

// Innermost returns the index of the deepest section that holds a paragraph,
// or -1 if none does.
func (ss Sections) Innermost(paragraph int) int {
	for i := len(ss) - 1; i >= 0; i-- {
		if ss[i].Paragraphs.Contains(paragraph) {
			return i
		}
	}
	return -1
}

// Outermost returns the index of the top-level section that holds a paragraph,
// or -1 if none does.
func (ss Sections) Outermost(paragraph int) int {
	for i, s := range ss {
		if s.Paragraphs.Contains(paragraph) {
			return i
		}
	}
	return -1
}
