package catalog_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/slideseer/slideseer/extract/catalog"
)

func ExampleReader() {
	ctx := context.Background()
	file := strings.NewReader("Title;Authors;Year\nSlideSeer;Min-Yen Kan;2007\nToo;many;cells;here\n")

	reader := catalog.NewReader(file, nil)
	for record, err := range reader.Records(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Title, record.Authors, record.Year)
	}
	for _, warning := range reader.Summary().Warnings {
		fmt.Println("skipped", warning.Place)
	}
	// Output:
	// SlideSeer [Min-Yen Kan] 2007
	// skipped line 3
}

func ExampleWrite() {
	ctx := context.Background()
	file := strings.NewReader("TY  - CPAPER\nID  - kan07\nTI  - SlideSeer\nAU  - Kan, Min-Yen\nT2  - JCDL\nSP  - 81\nEP  - 90\nER  - \n")

	library, err := catalog.Read(ctx, file, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := catalog.Write(ctx, os.Stdout, library.Records, catalog.FormatBibTeX, nil); err != nil {
		log.Fatal(err)
	}
	// Output:
	// @inproceedings{kan07,
	//   title = {SlideSeer},
	//   author = {Kan, Min-Yen},
	//   booktitle = {JCDL},
	//   pages = {81--90},
	// }
}
