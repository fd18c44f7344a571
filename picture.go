package slideseer

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// A Hash names content: it is a SHA-256 digest in lower-case hexadecimal.
type Hash string

// HashOf returns the Hash of data.
func HashOf(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// A Picture is an image file that a document or a deck shows. It is held once
// however often it is shown, and is named by the hash of its bytes.
type Picture struct {
	Hash Hash `json:"hash"`
	// MediaType is the type of Data, such as "image/png" or "image/emf".
	MediaType string `json:"media_type,omitempty"`
	// Width and Height are in pixels, or 0 if not known.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Data is the file. A host may leave it out, or store it apart under Hash.
	Data []byte `json:"data,omitempty"`
}

// Pictures are the pictures of one document or deck.
type Pictures []Picture

// Find returns the picture with the given hash.
func (ps Pictures) Find(hash Hash) (Picture, bool) {
	i := slices.IndexFunc(ps, func(p Picture) bool { return p.Hash == hash })
	if i < 0 {
		return Picture{}, false
	}
	return ps[i], true
}

func (ps Pictures) validate() error {
	seen := make(map[Hash]bool, len(ps))
	for i, p := range ps {
		if p.Hash == "" || seen[p.Hash] {
			return fmt.Errorf("%w: Pictures[%d] has an empty or repeated hash", ErrInvalid, i)
		}
		seen[p.Hash] = true
	}
	return nil
}
