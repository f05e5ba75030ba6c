package argot

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Years outside these bounds are taken for mistakes.
const (
	earliestYear = 500
	yearsAhead   = 6
)

// publicationYear is the year to sort by, or 0. The 008 comes first, read by
// its type of date; the imprint serves where that gives nothing.
func publicationYear(r *record) int {
	general := r.general()
	date1, date2 := general.Range(7, 10), general.Range(11, 14)
	year1, year2 := r.midpoint(date1, 0), r.midpoint(date2, 0)
	var year int
	switch general.At(6) {
	case 'b': // before the common era
	case 'c', 'd', 'u': // continuing, ceased, status unknown
		if date2 == "9999" {
			return r.year + 1
		}
		start, _ := r.span(date1)
		year = cmp.Or(r.midpoint(date2, start), year1)
	case 'm', 'p', 'r': // the last of several dates, or that of the original
		year = cmp.Or(year2, year1)
	case 'n', 'q': // unknown or questionable: somewhere between the two
		year = cmp.Or(year1, year2)
		if year1 != 0 && year2 != 0 {
			year = (year1 + year2) / 2
		}
	default:
		year = year1
	}
	if year != 0 {
		return year
	}
	return imprintYear(r)
}

var statedYear = regexp.MustCompile(`\d{4}|\d{3}-|\d\d--`)

func imprintYear(r *record) int {
	dated := collect(r.regular("260c", "264c"), func(f field) field {
		if !f.Has("c") {
			return field{}
		}
		return f
	})
	if len(dated) == 0 {
		return 0
	}
	return r.midpoint(strings.ReplaceAll(statedYear.FindString(currentImprint(dated).text()), "-", "u"), 0)
}

// span returns the years that a date such as 19uu may mean, or zeros if it
// is not known to the century or cannot be believed.
func (r *record) span(date string) (start, end int) {
	date = strings.TrimSpace(date)
	start, err := strconv.Atoi(strings.ReplaceAll(date, "u", "0"))
	if err != nil || strings.Count(date, "u") > 2 || start < earliestYear || start > r.year+yearsAhead {
		return 0, 0
	}
	end, _ = strconv.Atoi(strings.ReplaceAll(date, "u", "9"))
	return start, max(start, min(end, r.year))
}

// midpoint is the middle of the part of a date's span that is not before a year.
func (r *record) midpoint(date string, notBefore int) int {
	start, end := r.span(date)
	return (min(max(start, notBefore), end) + end) / 2
}
