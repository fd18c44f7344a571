package lecture_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/extract/lecture"
)

// talk makes a transcript with a cue every ten seconds.
func talk(cues ...string) *slideseer.Transcript {
	t := new(slideseer.Transcript)
	for i, text := range cues {
		start := time.Duration(i) * 10 * time.Second
		t.Cues = append(t.Cues, slideseer.Cue{Text: text, Start: start, End: start + 10*time.Second})
	}
	return t
}

// botany is a short course, written for these examples.
func botany() []lecture.Lecture {
	return []lecture.Lecture{
		{Title: "Plant cells", Transcript: talk(
			"Welcome. Today we talk about plant cells.",
			"Each is wrapped in what is called a cell wall.",
			"The cell wall is a stiff layer of cellulose, and cell walls hold the plant up.",
			"Next week we get to the Calvin cycle.",
		)},
		{Title: "Photosynthesis", Transcript: talk(
			"[MUSIC]",
			"Photosynthesis stores the energy of light.",
			"The cell keeps it in a molecule called adenosine",
			"triphosphate, or ATP. Making sugar costs ATP.",
			"The reactions that spend the ATP are known as the Calvin cycle.",
			"The Calvin cycle fixes carbon, and each turn of the Calvin cycle takes one molecule.",
		)},
		{Title: "Transpiration", Transcript: talk(
			"Leaves lose water, and that is called transpiration.",
			"For example, our tomato in pot 3 lost 40 grams, and the tomato in pot 4 lost 60.",
			"The water leaves by pores called stomata. The stomata close at night, and transpiration stops.",
		)},
	}
}

func ExampleBuildIndex() {
	index, err := lecture.BuildIndex(context.Background(), botany(), &lecture.Options{Phrases: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range index.Search("cal") {
		first := entry.Pointers[0]
		fmt.Printf("%s: %s, at %v\n%s\n", entry.Phrase, index.Lectures[first.Lecture].Title, first.Start, first.Snippet)
	}
	// Output:
	// Calvin cycle: Photosynthesis, at 40s
	// The reactions that spend the ATP are known as the Calvin cycle.
}

func ExampleDocumentBoost() {
	pages := lecture.Folder{FS: fstest.MapFS{
		"Cellulose.txt": {Data: []byte("Cellulose is a polymer. Cotton is cellulose. Paper is cellulose, too.")},
	}}
	course := botany()[:1]
	course[0].EncyclopediaPage = "Cellulose" // the user's choice, in place of the first hit for the title
	index, err := lecture.BuildIndex(context.Background(), course, &lecture.Options{Scorer: lecture.DocumentBoost{Encyclopedia: pages}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(index.Lectures[0].Phrases[:2])
	// Output: [{cell 4} {cellulose 4}]
}

func ExampleDeckPhrases() {
	slide := func(title, body string) slideseer.Slide {
		return slideseer.Slide{Elements: []slideseer.Element{{Text: title, Role: slideseer.RoleTitle}, {Text: body}}}
	}
	deck := &slideseer.Deck{Slides: []slideseer.Slide{
		slide("Bloom filters", "A Bloom filter is a bit array\nIt answers with no false negatives"),
		slide("Outline", "Sizing a Bloom filter\nQuestions"),
	}}
	ranking, err := lecture.DeckPhrases(context.Background(), deck, &lecture.Options{Phrases: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ranking.Phrases[0].Text)
	// Output: Bloom filter
}

func ExampleVideoLink() {
	for _, video := range []string{"videos/01.mp4", "https://www.youtube.com/watch?v=VIDEO"} {
		link, err := lecture.VideoLink(video, 95*time.Second)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(link)
	}
	// Output:
	// videos/01.mp4#t=95
	// https://www.youtube.com/watch?t=95s&v=VIDEO
}
