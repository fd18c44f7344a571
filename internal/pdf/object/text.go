package object

import (
	"bytes"
	"strings"
	"unicode/utf16"
)

// docEncoding is PDFDocEncoding from 0x80 to 0xA0; the rest is Latin-1.
var docEncoding = []rune("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€")

// DecodeText returns a text string (ISO 32000-2, 7.9.2.2) in UTF-8.
func DecodeText(s []byte) string {
	if rest, ok := bytes.CutPrefix(s, []byte{0xfe, 0xff}); ok {
		return DecodeUTF16(rest)
	}
	if rest, ok := bytes.CutPrefix(s, []byte("\ufeff")); ok {
		return strings.ToValidUTF8(string(rest), "\ufffd")
	}
	runes := make([]rune, len(s))
	for i, c := range s {
		if runes[i] = rune(c); c >= 0x80 && c <= 0xa0 {
			runes[i] = docEncoding[c-0x80]
		}
	}
	return string(runes)
}

// DecodeUTF16 returns big-endian UTF-16 in UTF-8.
func DecodeUTF16(s []byte) string {
	units := make([]uint16, len(s)/2)
	for i := range units {
		units[i] = uint16(s[2*i])<<8 | uint16(s[2*i+1])
	}
	return string(utf16.Decode(units))
}
