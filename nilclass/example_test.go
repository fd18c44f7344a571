package nilclass_test

import (
	"context"
	"fmt"
	"log"

	"github.com/slideseer/slideseer/nilclass"
)

func ExampleSVM() {
	slides := []nilclass.Slide{
		{Text: "Outline", Score: 0.02, JumpOut: -0.6},
		{Text: "The angle of the waggle run gives the direction of the food", Score: 0.55},
	}
	verdicts, err := nilclass.SVM{}.Classify(context.Background(), slides)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdicts[0] > 0.5, verdicts[1] > 0.5)
	// Output: true false
}
