-- A library as version 1 of the schema left it. Never change this file.
CREATE TABLE works (
	id        INTEGER PRIMARY KEY,
	slug      TEXT    NOT NULL UNIQUE,
	revision  INTEGER NOT NULL UNIQUE,
	changed   INTEGER NOT NULL,
	aligned   INTEGER NOT NULL,
	removed   INTEGER NOT NULL,
	title_key TEXT    NOT NULL,
	doi       TEXT    NOT NULL,
	year      INTEGER NOT NULL,
	venue     TEXT    NOT NULL,
	venue_key TEXT    NOT NULL,
	paper     TEXT    NOT NULL,
	deck      TEXT    NOT NULL,
	talk      TEXT    NOT NULL,
	slides    INTEGER NOT NULL,
	pins      INTEGER NOT NULL,
	manifest  TEXT    NOT NULL
) STRICT;
CREATE INDEX works_by_title ON works (title_key);
CREATE INDEX works_by_doi ON works (doi);
CREATE INDEX works_by_year ON works (removed, year, title_key);
CREATE INDEX works_by_venue ON works (removed, venue_key, venue);
CREATE INDEX works_by_paper ON works (paper);
CREATE INDEX works_by_deck ON works (deck);
CREATE INDEX works_by_talk ON works (talk);
CREATE UNIQUE INDEX works_by_files ON works (paper, deck, talk)
	WHERE NOT removed AND paper || deck || talk != '';
CREATE TABLE authors (
	key    TEXT    NOT NULL,
	work   INTEGER NOT NULL REFERENCES works,
	name   TEXT    NOT NULL,
	family TEXT    NOT NULL,
	PRIMARY KEY (key, work)
) STRICT, WITHOUT ROWID;
CREATE INDEX authors_by_work ON authors (work);
CREATE INDEX authors_by_family ON authors (family);
CREATE TABLE imported (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE courses (
	slug  TEXT PRIMARY KEY,
	title TEXT NOT NULL,
	terms TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE lectures (
	course   TEXT    NOT NULL REFERENCES courses ON DELETE CASCADE,
	position INTEGER NOT NULL,
	work     INTEGER NOT NULL REFERENCES works,
	PRIMARY KEY (course, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX lectures_by_work ON lectures (work);
INSERT INTO works VALUES (1, 'author/2024/keeping-bees', 1, 1700000000, 0, 0, 'keeping-bees', '', 2024, '', '', '', '', 'c1', 0, 0,
	'{"format_version":1,"record":{"title":"Keeping Bees","year":2024,"authors":[{"family":"Author"}]},"talk":{"file":{"name":"talk.vtt","hash":"c1","size":30}}}');
INSERT INTO authors VALUES ('author', 1, 'Author', 'author');
INSERT INTO courses VALUES ('bees', 'Bees', 'd1');
INSERT INTO lectures VALUES ('bees', 0, 1);
PRAGMA user_version = 1;
