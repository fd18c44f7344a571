package site

import (
	"net/http"
	"strings"

	"github.com/slideseer/slideseer/examples/library/internal/view"
)

func (s *site) listCourses(w http.ResponseWriter, r *http.Request) error {
	courses, err := s.Library.DB.Courses(r.Context())
	if err != nil {
		return err
	}
	return s.render(w, r, "courses", frame{Title: "Courses", Canonical: s.absolute("/courses")}, courses)
}

func (s *site) course(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	course, err := s.Library.DB.CourseAt(ctx, r.PathValue("slug"))
	if err != nil {
		return err
	}
	works, err := s.Library.DB.Lectures(ctx, course.Slug)
	if err != nil {
		return err
	}
	index, err := s.Library.Terms(ctx, course)
	if err != nil {
		return err
	}
	term := strings.TrimSpace(r.URL.Query().Get("term"))
	return s.render(w, r, "course", frame{Title: course.Title, Canonical: s.absolute(r.URL.EscapedPath())}, struct {
		*view.Course
		Term string
	}{view.NewCourse(index, works, term), term})
}
