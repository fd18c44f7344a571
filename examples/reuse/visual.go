package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"
	"os"

	"github.com/slideseer/slideseer"
	"github.com/slideseer/slideseer/reuse"
)

// pictures is all that the program knows about comparing pictures. Its methods
// are called from several goroutines, once the flags are parsed.
type pictures struct{}

// defineFlags adds the flags that are about pictures.
func (p *pictures) defineFlags(*flag.FlagSet) {}

// kinds returns the kinds to use beside those for text, for the method
// "default" or "zhang". One that learns from the collection reads it with read.
func (p *pictures) kinds(_ context.Context, _ string, _ []string, _ func(context.Context, string) (slideseer.Content, error)) ([]reuse.Kind, error) {
	return nil, nil
}

// deck returns a PNG or JPEG file as a deck of one picture, and nil for a file
// of any other format. Any error names the path.
func (p *pictures) deck(path string) (*slideseer.Deck, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // the file is only read
	config, format, err := image.DecodeConfig(f)
	if format == "" {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture := slideseer.Picture{Hash: slideseer.HashOf(data), MediaType: "image/" + format, Width: config.Width, Height: config.Height, Data: data}
	size := slideseer.Size{Width: float64(config.Width), Height: float64(config.Height)}
	element := slideseer.Element{Role: slideseer.RoleFigure, Box: slideseer.Box{Width: size.Width, Height: size.Height}, Picture: picture.Hash}
	return &slideseer.Deck{Size: size, Slides: []slideseer.Slide{{Elements: []slideseer.Element{element}}}, Pictures: slideseer.Pictures{picture}}, nil
}

// attachRenderer sets the Render of a file, whose ID is its path, and returns
// the function that frees it once the file is analysed.
func (p *pictures) attachRenderer(*reuse.File) (release func()) { return func() {} }
