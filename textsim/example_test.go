package textsim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/slideseer/slideseer/textsim"
)

func Example() {
	slides := []string{"Forecasting tides"}
	paragraphs := []string{"We forecast the tide.", "The tide was high.", "We thank the crew."}
	matrix, err := textsim.Jaccard{}.Compare(context.Background(), slides, paragraphs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", matrix[0])
	// Output: [1.00 0.33 0.00]
}

func ExampleCorpus() {
	analyzer := textsim.NewAnalyzer("en")
	var corpus textsim.Corpus
	for _, text := range []string{"Tides and buoys", "Tides and gauges", "Tides and winds"} {
		corpus.Add(analyzer.Terms(text))
	}
	measure := textsim.Cosine{Analyzer: analyzer, Rarity: &corpus}
	matrix, err := measure.Compare(context.Background(), []string{"tide buoy"}, []string{"tide", "buoy"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", matrix[0])
	// Output: [0.13 0.99]
}

func ExampleSentences() {
	text := "Fig. 2 shows the tide. It rose 1.5 m."
	for _, s := range textsim.Sentences(text) {
		fmt.Println(text[s.Start:s.End])
	}
	// Output:
	// Fig. 2 shows the tide.
	// It rose 1.5 m.
}
