package extract

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSniff(t *testing.T) {
	for start, want := range map[string]string{
		"":                             "text/plain",
		"<Bob> said so":                "text/plain",
		"\xff\xfeA\x00":                "text/plain",
		"caf\xe9":                      "text/plain",
		"\ufeff\r\n<!DOCTYPE HTML>":    "text/html",
		"<html\nlang=en>":              "text/html",
		` <?xml version="1.0"?>`:       "text/xml",
		`{\rtf1\ansi`:                  "text/rtf",
		"\x00\x00\x00\x20ftypisom\x00": "video/mp4",
		"\x7fELF\x02\x01\x01\x00\x00":  "application/octet-stream",
	} {
		got, _ := sniff([]byte(start))
		assert.Equal(t, want, got, "%q", start)
	}
}
