package slideseer

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"unicode/utf8"
)

// A fingerprint hashes a sequence of counts and texts. Hosts store the result,
// so what is fed to the hash can never change.
type fingerprint struct {
	hash hash.Hash
	buf  []byte
}

func newFingerprint(kind string) *fingerprint {
	f := &fingerprint{hash: sha256.New()}
	f.text(kind)
	return f
}

func (f *fingerprint) count(n int) {
	f.buf = binary.AppendUvarint(f.buf[:0], uint64(n))
	f.hash.Write(f.buf)
}

func (f *fingerprint) text(s string) {
	if !utf8.ValidString(s) {
		// JSON stores each stray byte as U+FFFD, and a value that was stored
		// and loaded must keep its fingerprint.
		s = string([]rune(s))
	}
	f.count(len(s))
	f.buf = append(f.buf[:0], s...)
	f.hash.Write(f.buf)
}

func (f *fingerprint) sum() Hash { return Hash(hex.EncodeToString(f.hash.Sum(nil))) }
