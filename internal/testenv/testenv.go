// Package testenv finds what some tests need from outside the module, and
// skips them where it is missing. It also seeds the property tests.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Data returns the path of a folder of evaluation data, such as "alignment".
// The data belongs to others and is not part of the module: it is looked for
// under $SLIDESEER_DATA.
func Data(t testing.TB, folder string) string {
	t.Helper()
	root := os.Getenv("SLIDESEER_DATA")
	path := filepath.Join(root, filepath.FromSlash(folder))
	if _, err := os.Stat(path); root == "" || err != nil {
		t.Skipf("the evaluation data %q is absent; set SLIDESEER_DATA to the folder that holds it", folder)
	}
	return path
}

// Program returns the path of the first of the named programs that is
// installed. If none is, it skips the test, or fails it in CI, which installs
// every program that a test needs.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("SLIDESEER_NO_SKIP") != "" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// CacheDir returns a folder in which tests may keep PDFium's machine code from
// one run to the next, or "" if there is none. Compiling it takes seconds, and
// ten times that under the race detector.
func CacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "slideseer")
}
