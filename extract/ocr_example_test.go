package extract_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/slideseer/slideseer/extract"
)

// tesseract is an OCR that runs the program of Debian's tesseract-ocr.
type tesseract struct{}

func (tesseract) Recognize(ctx context.Context, page image.Image) ([]extract.Word, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, page); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "tesseract", "stdin", "stdout", "--dpi", "300", "tsv")
	cmd.Stdin = &file
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // pages are read in parallel already
	table, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	var words []extract.Word
	for row := range strings.Lines(string(table)) {
		// A row of level 5 is a word. It ends with its box, a confidence and its text.
		if cells := strings.Split(row, "\t"); len(cells) == 12 && cells[0] == "5" {
			var x, y, width, height int
			if _, err := fmt.Sscan(strings.Join(cells[6:10], " "), &x, &y, &width, &height); err != nil {
				return nil, err
			}
			words = append(words, extract.Word{Text: strings.TrimSpace(cells[11]), Bounds: image.Rect(x, y, x+width, y+height)})
		}
	}
	return words, nil
}

func ExampleOCR() {
	scan, err := os.ReadFile("scan.pdf")
	if err != nil {
		log.Fatal(err)
	}
	paper, err := extract.Document(context.Background(), bytes.NewReader(scan), &extract.Options{OCR: tesseract{}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(paper.Title)
}
