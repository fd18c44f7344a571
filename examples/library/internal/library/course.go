package library

import (
	"context"
	"fmt"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/examples/library/internal/blobs"
	"github.com/slideseer/slideseer/examples/library/internal/database"
	"github.com/slideseer/slideseer/examples/library/internal/steps"
	"github.com/slideseer/slideseer/extract/lecture"
)

// AddCourse indexes works that have captions, in teaching order, as a course. It
// takes the place of any course with the same title.
func (l *Library) AddCourse(ctx context.Context, title string, works []*database.Work) (*database.Course, error) {
	course := database.Course{Slug: database.Key(title), Title: title, Lectures: len(works)}
	if course.Slug == "" || len(works) == 0 {
		return nil, fmt.Errorf("%w: a course needs a title and a lecture", slideseer.ErrInvalid)
	}
	var lectures []lecture.Lecture
	var ids []int64
	for _, w := range works {
		texts, err := steps.LoadTexts(ctx, l.Runner.Blobs, w.Manifest)
		if err != nil {
			return nil, err
		}
		lectures = append(lectures, lecture.Lecture{Title: w.Record.Title, Transcript: texts.Transcript, Deck: texts.Deck})
		ids = append(ids, w.ID)
	}
	index, err := lecture.BuildIndex(ctx, lectures, &lecture.Options{Progress: l.Runner.Progress})
	if err != nil {
		return nil, err
	}
	if course.Terms, err = blobs.AddJSON(ctx, l.Runner.Blobs, index); err != nil {
		return nil, err
	}
	return &course, l.DB.SaveCourse(ctx, course, ids)
}

// Terms returns the index of a course.
func (l *Library) Terms(ctx context.Context, course *database.Course) (*lecture.Index, error) {
	return blobs.JSON[lecture.Index](ctx, l.Runner.Blobs, course.Terms)
}
