package align

import (
	"regexp"
	"strings"

	"github.com/slideseer/slideseer/textsim"
)

// A kind is the part that a slide plays in a talk, or a section in a paper.
type kind int

const (
	kindOther kind = iota
	kindOutline
	kindClosing
	kindThanks
	kindReferences
	kindRelated
	kindConclusion
	kindResults
	kindAbstract
	kindIntroduction
)

// kindCues has the starts of the words and phrases that tell each kind, as
// [textsim.Fold] spells them, in English, French, German, Spanish, Portuguese,
// Italian, Russian, Chinese and Japanese. The first that fits wins. A final
// space asks for the whole word.
var kindCues = [...]string{
	kindOutline:      "outline|agenda |contents |roadmap|road map|topics |plan |sommaire|gliederung|inhalt |indice |contenido|sumario|план |содержание|目 录|目 次|提 纲",
	kindClosing:      "thank|questions |q a |the end |backup|back up|contact |merci|danke|vielen dank|fragen |gracias|preguntas|obrigad|grazie|спасибо|谢 谢|あ り が と う",
	kindThanks:       "acknowledg|remerciement|danksagung|agradecimiento|agradecimento|ringraziament|благодарност|致 谢|謝 辞",
	kindReferences:   "references |bibliogra|referencias|literatur |literaturverzeichnis|литература|参 考 文 献",
	kindRelated:      "related work|previous work|prior work|state of the art|etat de l art|travaux connexes|verwandte arbeiten|trabajos relacionados|相 关 工 作|関 連 研 究",
	kindConclusion:   "conclu|summary|future|takeaway|take away|take home|outlook|perspectives|fazit|ausblick|zusammenfassung|заключение|выводы|结 论|总 结|ま と め|結 論",
	kindResults:      "experim|result|evalua|empirical|performance stud|ergebnis|risultat|esperiment|результат|эксперимент|实 验|结 果|実 験|結 果|評 価",
	kindAbstract:     "abstract |resume |resumen |resumo |аннотация|摘 要|概 要",
	kindIntroduction: "introdu|motiva|einleitung|einfuhrung|введение|引 言|は じ め に",
}

// kindOf returns the kind that a title or a heading tells.
func kindOf(title string) kind {
	var words strings.Builder
	for word := range textsim.Words(title) {
		words.WriteString(" " + word)
	}
	text := words.String() + " "
	for k, cues := range kindCues {
		for cue := range strings.SplitSeq(cues, "|") {
			if cue != "" && strings.Contains(text, " "+cue) {
				return kind(k)
			}
		}
	}
	return kindOther
}

const figureWords = `(?:Fig(?:ure|ura)?|FIG(?:URE)?|Tab(?:le|leau|elle|la|ela|ella)?|TABLE|Abb(?:ildung)?|Рис(?:унок)?|Таблица|图|図|表)\.? ?`

var (
	captionStart  = regexp.MustCompile(`^` + figureWords + `[0-9IVX]+(?:\.[0-9]+)?(?:[:.]| \p{Lu}|\p{Han})`)
	figureMention = regexp.MustCompile(figureWords + `[0-9]`)
)

// citesFigure first looks for the start of each of figureWords, which is many
// times faster than letting the expression try every byte of a paper.
func citesFigure(text string) bool {
	for start := range strings.FieldsSeq("Fig FIG Tab TAB Abb Рис Таб 图 図 表") {
		if at := strings.Index(text, start); at >= 0 && figureMention.MatchString(text[at:]) {
			return true
		}
	}
	return false
}
