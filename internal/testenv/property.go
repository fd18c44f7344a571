package testenv

import (
	"flag"
	"os"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Check tests a property on the same cases in every run. The flag -rapid.seed
// or $RAPID_SEED chooses others, and 0 there means random ones.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := fixSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

// fixSeed goes through the flag, since rapid has no other way to take a seed.
var fixSeed = sync.OnceValue(func() error {
	const name = "rapid.seed"
	_, chosen := os.LookupEnv("RAPID_SEED")
	flag.Visit(func(f *flag.Flag) { chosen = chosen || f.Name == name })
	if chosen {
		return nil
	}
	return flag.Set(name, "1")
})
