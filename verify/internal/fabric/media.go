package fabric

import (
	"regexp"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// mediaWords are how plans name each kind of media. A text with the words of two kinds names neither.
var mediaWords = []struct {
	media snapshot.Media
	words *regexp.Regexp
}{
	{snapshot.DAC, regexp.MustCompile(`(?i)\b(dac|acc|aec|twinax|cr\d?)\b|高速铜缆|直连铜缆`)},
	{snapshot.AOC, regexp.MustCompile(`(?i)\baoc\b|有源光缆`)},
	{snapshot.Multimode, regexp.MustCompile(`(?i)\b(mmf|multi-?mode|om[1-5]|[sv]r\d?)\b|多模`)},
	{snapshot.SingleMode, regexp.MustCompile(`(?i)\b(smf|single-?mode|os[12]|[dfl]r\d?)\b|单模`)},
	{snapshot.Twisted, regexp.MustCompile(`(?i)\b(cat-?[5-8][ae]?|rj-?45|[us]tp)\b|网线|双绞线`)},
}

// MediaNamed is the kind of media that a plan's text names. It is empty for an unknown one.
func MediaNamed(text string) snapshot.Media {
	var media snapshot.Media
	for _, kind := range mediaWords {
		if !kind.words.MatchString(text) {
			continue
		}
		if media != "" {
			return ""
		}
		media = kind.media
	}
	return media
}
