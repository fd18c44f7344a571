package ole

import (
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/slideseer/slideseer/internal/reading"
)

// Property identifiers and types of the summary information, [MS-OLEPS] 2.25.1.
const (
	pidCodePage  = 1
	pidTitle     = 2
	pidAuthor    = 4
	pidLastSaved = 13

	typeString        = 0x1e
	typeUnicodeString = 0x1f
	typeFileTime      = 0x40
)

// Summary returns what the file says about itself. Damage leaves fields empty.
func (f *File) Summary() reading.Metadata {
	data, _ := f.Stream("SummaryInformation") // whatever could be read will do
	const firstSetAt = 44
	set := Bytes(data).From(Bytes(data).I32(firstSetAt))
	values := map[int]Bytes{}
	for i := range min(set.I32(4), len(set)/8) {
		if id := set.I32(8 + 8*i); id > 0 && id <= pidLastSaved {
			values[id] = set.From(set.I32(12 + 8*i))
		}
	}
	text := func(v Bytes) string {
		switch v.U16(0) {
		case typeString:
			return Decode(v.Slice(8, v.I32(4)), values[pidCodePage].U16(4))
		case typeUnicodeString:
			return v.Slice(8, 2*v.I32(4)).UTF16()
		}
		return ""
	}
	return reading.Metadata{Title: text(values[pidTitle]), Author: text(values[pidAuthor]), LastSaved: fileTime(values[pidLastSaved])}
}

// fileTime reads a count of 100 ns since 1601.
func fileTime(v Bytes) time.Time {
	const ticksPerSecond, secondsTo1970 = 10_000_000, 11_644_473_600
	ticks := uint64(v.U32(8))<<32 | uint64(v.U32(4))
	if v.U16(0) != typeFileTime {
		return time.Time{}
	}
	return reading.Plausible(time.Unix(int64(ticks/ticksPerSecond)-secondsTo1970, 0))
}

var codePages = map[int]encoding.Encoding{
	874: charmap.Windows874, 932: japanese.ShiftJIS, 936: simplifiedchinese.GBK, 949: korean.EUCKR, 950: traditionalchinese.Big5,
	1200: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 65001: unicode.UTF8,
	1250: charmap.Windows1250, 1251: charmap.Windows1251, 1253: charmap.Windows1253, 1254: charmap.Windows1254,
	1255: charmap.Windows1255, 1256: charmap.Windows1256, 1257: charmap.Windows1257, 1258: charmap.Windows1258,
	10000: charmap.Macintosh, 10007: charmap.MacintoshCyrillic,
}

// Decode returns text in a Windows code page, up to any NUL. An unknown code
// page is taken as 1252.
func Decode(data []byte, codePage int) string {
	enc, ok := codePages[codePage]
	if !ok {
		enc = charmap.Windows1252
	}
	decoded, _ := enc.NewDecoder().Bytes(data) // decoders replace what they cannot read
	text, _, _ := strings.Cut(string(decoded), "\x00")
	return text
}
