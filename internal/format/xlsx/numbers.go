package xlsx

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// A numberFormat is what a cell's format adds to the meaning of its number.
type numberFormat struct {
	// layout is that of package time, for a date or a time of day.
	layout string
	// digits is how many a format such as 0000000000 pads a number to.
	digits int
}

// builtInCode gives a code that reads as one of the formats that a workbook names only by number.
func builtInCode(id int) string {
	switch {
	case id == 17:
		return "mmm-yy"
	case id == 22:
		return "d/m/yy h:mm"
	case 18 <= id && id <= 21, 45 <= id && id <= 47, id == 32, id == 33:
		return "h:mm"
	case 14 <= id && id <= 16, 27 <= id && id <= 36, 50 <= id && id <= 58:
		return "d/m/yy"
	}
	return ""
}

// literal matches the parts of a code that are printed as they are, its colours, and its sections for negative numbers.
var literal = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|;.*|general`)

func formatOf(code string) numberFormat {
	code = literal.ReplaceAllString(strings.ToLower(code), "")
	has := func(letters string) bool { return strings.ContainsAny(code, letters) }
	switch {
	case has("d") && has("h"):
		return numberFormat{layout: time.DateTime}
	case has("d"):
		return numberFormat{layout: time.DateOnly}
	case has("hs"):
		return numberFormat{layout: time.TimeOnly}
	case has("m"):
		return numberFormat{layout: "2006-01"}
	case has("y"):
		return numberFormat{layout: "2006"}
	case strings.Trim(code, "0- ") == "":
		const longest = 20
		return numberFormat{digits: min(strings.Count(code, "0"), longest)}
	}
	return numberFormat{}
}

func (w *Workbook) readStyles(part string) error {
	codes := map[int]string{}
	var isOfCells bool // and not of the named styles, which come before
	return w.each(part, func(xml *xmlstream.Reader) error {
		id, _ := strconv.Atoi(string(xml.Attr("numFmtId"))) // without one, a style has the general format
		switch name := string(xml.Name()); {
		case name == "numFmt":
			const longest = 255
			code := xml.Attr("formatCode")
			codes[id] = string(code[:min(len(code), longest)])
		case name != "xf":
			isOfCells = name == "cellXfs"
		case isOfCells && codes[id] != "":
			w.formats = append(w.formats, formatOf(codes[id]))
		case isOfCells:
			w.formats = append(w.formats, formatOf(builtInCode(id)))
		}
		return checkCount(max(len(codes), len(w.formats)))
	}, "numFmt", "cellStyleXfs", "cellXfs", "xf")
}

func (f numberFormat) text(value string, is1904 bool) string {
	const lastDay, greatestPlain = 2_958_465, 1e21
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || math.Abs(number) >= greatestPlain || math.Abs(number) < 1/greatestPlain && number != 0 {
		return value
	}
	// Such a number is a year that was typed into a column of dates, though Excel shows a day in 1905.
	isYear := 1000 <= number && number <= 2100 && number == math.Trunc(number)
	if f.layout != "" && 0 <= number && number <= lastDay && !isYear {
		return dayOf(number, is1904).Format(f.layout)
	}
	// Excel keeps 15 digits, and what follows them is noise from binary fractions.
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if number > 0 && len(text) < f.digits {
		return strings.Repeat("0", f.digits-len(text)) + text
	}
	return text
}

func dayOf(days float64, is1904 bool) time.Time {
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if is1904 {
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 {
		days++ // Excel counts a 29 February in 1900
	}
	return time.Unix(start.Unix()+int64(math.Round(days*24*60*60)), 0).UTC()
}
