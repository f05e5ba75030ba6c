package table

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// OtherPagesKey holds pages that a spreadsheet has turned into a date from which they cannot be told.
const OtherPagesKey = "other_pages"

// monthNumbers has the abbreviations that spreadsheets write in English, German and the Nordic languages.
var monthNumbers = map[string]int{
	"jan": 1, "feb": 2, "mar": 3, "mär": 3, "mrz": 3, "apr": 4, "may": 5, "maj": 5, "mai": 5, "jun": 6, "jul": 7,
	"aug": 8, "sep": 9, "sept": 9, "oct": 10, "okt": 10, "nov": 11, "dec": 12, "des": 12, "dez": 12,
}

var (
	monthFirst = regexp.MustCompile(`^(\pL{3,4})\.?[-/ ](\d\d)$`)
	monthLast  = regexp.MustCompile(`^(\d\d?)(?:[-/ ]|\. ?)(\pL{3,4})\.?$`)
	wholeDate  = regexp.MustCompile(`^(?:(?:19|20)\d\d-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d)$`)
)

// IsDate reports whether a cell is what a spreadsheet makes of a range such as 10-20.
func IsDate(cell string) bool {
	_, isDate := restorePages(cell)
	return isDate
}

func addPages(b *bibjson.Builder, cell string) {
	switch pages, isDate := restorePages(cell); {
	case !isDate:
		b.Add("pages", cell)
	case pages != "":
		b.Add("pages", pages)
	default:
		b.Fields.Add(OtherPagesKey, cell)
	}
}

// restorePages gives the range that a spreadsheet took for a date, if only one could have become that date.
func restorePages(cell string) (pages string, isDate bool) {
	if strings.Trim(cell, "0123456789") == "-" || cell == "" { // the usual cells need no pattern
		return "", false
	}
	if wholeDate.MatchString(cell) {
		return "", true
	}
	var name, digits string
	if m := monthFirst.FindStringSubmatch(cell); m != nil {
		name, digits = m[1], m[2]
	} else if m := monthLast.FindStringSubmatch(cell); m != nil {
		digits, name = m[1], m[2]
	}
	month := monthNumbers[strings.ToLower(name)]
	if month == 0 {
		return "", false
	}
	number, _ := strconv.Atoi(digits) // the pattern has matched digits
	first, last := min(month, number), max(month, number)
	// 21-Sep may have been 9-21, or 21-9, which is short for 21-29.
	mayBeShortened := first < 10 && last >= 10 && last%10 < first
	isMonthAndYear := strings.HasPrefix(cell, name) && number > month
	if first == 0 || mayBeShortened && !isMonthAndYear {
		return "", true
	}
	return fmt.Sprintf("%d-%d", first, last), true
}
