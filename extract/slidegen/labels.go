package slidegen

// labels are the only words of a draft that are not the paper's.
type labels struct{ outline, overview, summary, page string }

var labelsByLanguage = map[string]labels{
	"en": {"Outline", "Overview", "Summary", "p."},
	"de": {"Gliederung", "Überblick", "Zusammenfassung", "S."},
	"es": {"Índice", "Visión general", "Resumen", "p."},
	"fr": {"Plan", "Aperçu", "Résumé", "p."},
	"it": {"Indice", "Panoramica", "Sintesi", "p."},
	"pt": {"Roteiro", "Visão geral", "Resumo", "p."},
	"ru": {"План", "Обзор", "Итоги", "с."},
	"ja": {"目次", "概要", "まとめ", "p."},
	"ko": {"목차", "개요", "요약", "p."},
	"zh": {"提纲", "概述", "总结", "p."},
}

// labelsIn returns the labels of a language without region, or the English ones.
func labelsIn(language string) labels {
	if l, ok := labelsByLanguage[language]; ok {
		return l
	}
	return labelsByLanguage["en"]
}
