package argot

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var descriptionRules = []rule{
	list("physical_description", each(extent, "300abcefg3")),
	list("physical_description_details", every(characteristics,
		"340abcdefghijkmno", "344abcdefgh", "345ab", "346ab", "347abcdef", "352abcdefgiq")),
}

// extent moves $3 to the label, but leaves behind a "+" that leads on to $e.
func extent(f field) text {
	return labelled(f.materials(), f.format(" ", func(sub marc.Subfield) string {
		switch {
		case sub.Code != '3':
			return sub.Value
		case strings.HasSuffix(trimmed(sub), "+"):
			return "+"
		}
		return ""
	}))
}

var characteristicLabels = map[string]map[rune]string{
	"340": {
		'a': "Base/substrate material", 'b': "Dimensions", 'c': "Medium", 'd': "Technique",
		'e': "Support material", 'f': "Production rate/ratio", 'g': "Color characteristics",
		'h': "Found in/on", 'i': "Use requires", 'j': "Generation of reproduction", 'k': "Layout",
		'm': "Book format", 'n': "Font size", 'o': "Polarity",
	},
	"344": {
		'a': "Recording type", 'b': "Recording medium", 'c': "Speed", 'd': "Groove",
		'e': "Sound track configuration", 'f': "Tape type", 'g': "Channels", 'h': "Special audio characteristics",
	},
	"345": {'a': "Presentation format", 'b': "Projection speed"},
	"346": {'a': "Video format", 'b': "Broadcast standard"},
	"347": {
		'a': "File type", 'b': "File format", 'c': "File size", 'd': "Image resolution",
		'e': "Regional encoding", 'f': "Bitrate",
	},
}

// characteristics gives one value for each kind of subfield.
func characteristics(f field) []text {
	if f.tag == "352" {
		return listOf(labelled("Data set graphics details", f.text()))
	}
	return collect([]rune(f.codes), func(code rune) text {
		label := join(": ", capitalize(f.materials()), characteristicLabels[f.tag][code])
		return labelled(label, strings.Join(f.only(string(code)).values(), "; "))
	})
}
