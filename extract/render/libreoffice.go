package render

import (
	"cmp"
	"context"
	_ "embed" // for the profile
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/internal/parallel"
)

const defaultConvertTime = 3 * time.Minute

// profileSettings keep hidden slides, and stop a file from running macros or
// fetching what it links to.
//
//go:embed libreoffice.xcu
var profileSettings []byte

// LibreOffice is the [Converter] that runs LibreOffice without a window. The
// zero value is ready to use, and it is safe for concurrent use.
//
// Each conversion is a process of its own with a new profile, so it neither
// disturbs nor joins a LibreOffice that someone has open. Macros are off and
// linked content is not fetched, but LibreOffice is a large native program:
// run a host that takes files from strangers in a container.
type LibreOffice struct {
	// Program is the path of soffice. By default it is looked for on the PATH,
	// then where LibreOffice installs itself on macOS and Windows.
	Program string
	// TempDir holds each conversion's folder while it runs. The default is the system's.
	TempDir string
	// Timeout bounds one conversion, not counting its wait for a turn. Zero
	// means three minutes, and negative no bound.
	Timeout time.Duration
	// Workers bounds the conversions that run at once. The default is one a core.
	Workers int

	once  sync.Once
	turns chan struct{}
}

// Convert implements [Converter]. It returns an [ErrNoConverter] if LibreOffice
// is not installed, a [slideseer.ErrLimit] after the timeout, and a
// [slideseer.ErrCorrupt] if LibreOffice cannot open the file.
func (l *LibreOffice) Convert(ctx context.Context, dst io.Writer, src io.Reader) (err error) {
	program, err := l.program()
	if err != nil {
		return err
	}
	l.once.Do(func() { l.turns = make(chan struct{}, parallel.Workers(l.Workers)) })
	select {
	case l.turns <- struct{}{}:
		defer func() { <-l.turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	dir, err := os.MkdirTemp(l.TempDir, "slideseer-")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(dir)) }()
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := prepare(ctx, dir, src); err != nil {
		return err
	}
	if err := l.run(ctx, program, dir); err != nil {
		return err
	}
	pdf, err := os.Open(filepath.Join(dir, "input.pdf"))
	if errors.Is(err, fs.ErrNotExist) { // it exits with 0 all the same
		return fmt.Errorf("%w, encrypted, or of a kind that this LibreOffice cannot open", slideseer.ErrCorrupt)
	} else if err != nil {
		return err
	}
	_, err = io.Copy(dst, pdf)
	return cmp.Or(err, pdf.Close())
}

func (l *LibreOffice) program() (string, error) {
	names := []string{"soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice", `C:\Program Files\LibreOffice\program\soffice.exe`}
	if l.Program != "" {
		names = []string{l.Program}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("%w: LibreOffice (%s) is not installed", ErrNoConverter, names[0])
}

// prepare fills a conversion's folder with the profile and the file. The file
// has no extension, so LibreOffice tells its format by content.
func prepare(ctx context.Context, dir string, src io.Reader) error {
	user := filepath.Join(dir, "profile", "user")
	if err := os.MkdirAll(user, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(user, "registrymodifications.xcu"), profileSettings, 0o600); err != nil {
		return err
	}
	data, err := io.ReadAll(src)
	if err != nil {
		return err
	}
	if data, err = unlink(ctx, data); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "input"), data, 0o600)
}

func (l *LibreOffice) run(ctx context.Context, program, dir string) error {
	limited, timeout := ctx, cmp.Or(l.Timeout, defaultConvertTime)
	if timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, "profile")), "/")}
	cmd := exec.CommandContext(limited, program, "-env:UserInstallation="+profile.String(),
		"--headless", "--norestore", "--nolockcheck", "--convert-to", "pdf", "--outdir", dir, filepath.Join(dir, "input"))
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "TMPDIR="+dir) // so that a killed run leaves nothing behind
	killChildrenToo(cmd)
	err := cmd.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fmt.Errorf("%w: LibreOffice took more than %v", slideseer.ErrLimit, timeout)
	}
	return fmt.Errorf("running LibreOffice: %w", err)
}
