package database

import (
	"context"
	"database/sql"

	"github.com/slideseer/slideseer"
)

// A Course is a series of works that are lectures.
type Course struct {
	// Slug is the [Key] of its title.
	Slug, Title string
	// Terms names its index in the blob store.
	Terms slideseer.Hash
	// Lectures is their number.
	Lectures int
}

// SaveCourse adds a course, in place of any with the same slug. Its lectures are
// the IDs of works, in teaching order.
func (db *DB) SaveCourse(ctx context.Context, c Course, lectures []int64) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM courses WHERE slug = ?`, c.Slug); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO courses VALUES (?, ?, ?)`, c.Slug, c.Title, c.Terms); err != nil {
			return err
		}
		for position, work := range lectures {
			if _, err := tx.ExecContext(ctx, `INSERT INTO lectures VALUES (?, ?, ?)`, c.Slug, position, work); err != nil {
				return err
			}
		}
		return nil
	})
}

// courses leaves out those whose lectures have all been removed.
func (db *DB) courses(ctx context.Context, condition string, args ...any) ([]Course, error) {
	return collect(ctx, db, func(rows *sql.Rows, c *Course) error { return rows.Scan(&c.Slug, &c.Title, &c.Terms, &c.Lectures) },
		`SELECT courses.slug, title, terms, count(*) FROM courses
		JOIN lectures ON course = courses.slug JOIN works ON id = work AND NOT removed
		WHERE `+condition+` GROUP BY courses.slug ORDER BY courses.slug`, args...)
}

// Courses returns all courses in order.
func (db *DB) Courses(ctx context.Context) ([]Course, error) { return db.courses(ctx, `true`) }

// CourseAt returns the course with a slug.
func (db *DB) CourseAt(ctx context.Context, slug string) (*Course, error) {
	return only(db.courses(ctx, `courses.slug = ?`, slug))
}

// CoursesOf returns the courses in which a work is a lecture.
func (db *DB) CoursesOf(ctx context.Context, work int64) ([]Course, error) {
	return db.courses(ctx, `courses.slug IN (SELECT course FROM lectures WHERE work = ?)`, work)
}

// Lectures returns the works of a course in teaching order. Removed ones keep their places.
func (db *DB) Lectures(ctx context.Context, course string) ([]Work, error) {
	return db.works(ctx, `JOIN lectures ON work = id WHERE course = ? ORDER BY position`, course)
}
