package clock

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var (
	yearFirst   = regexp.MustCompile(`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`)
	yearLast    = regexp.MustCompile(`\b(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d\b)`)
	dayThenName = regexp.MustCompile(`(?i)(?:^|[^\d:.])(\d\d?)(?:\.|st|nd|rd|th|er)?[ -]?(?:of |de )?(\pL{3,})\.?,?(?:[ -](?:de )?(\d{4}|\d\d )|)`)
	nameThenDay = regexp.MustCompile(`(?i)(\pL{3,})\.? (\d\d?)(?:st|nd|rd|th)?(?:,? (\d{4})|\b)`)

	// These have the groups of yearLast, within one for the date itself: "9/1", "9/1 2027" and "9.1.".
	slashedDay = regexp.MustCompile(`(?:^|[^\d/:-])((\d\d?)(/)(\d\d?)(?: (\d{4}))?\.?)(?:$|[ ,])`)
	dottedDay  = regexp.MustCompile(`(?:^|[^\d.:])((\d\d?)(\.) ?(\d\d?)\.())(?:$|,| \D| \d\d?(?:[:.]\d\d| ?\pL))`)

	// afterHour shows that the number before it is no year, as in "5 May 10 am".
	afterHour = regexp.MustCompile(`(?i)^(?:[ap]\.?m|uhr|noon|midday|midnight)\b`)
)

// A printedDate is the parts of a date as a text has them. The year may be empty.
type printedDate struct {
	text, year string
	month      time.Month
	day        int
}

// cutDate finds a date, and returns with it the text that should hold the time.
func cutDate(text string, near time.Time) (date time.Time, rest string, err error) {
	printed, err := findDate(text, near)
	if err != nil {
		return date, "", err
	}
	date = printed.date(near)
	if date.Month() != printed.month || date.Day() != printed.day {
		return date, "", errNotDate
	}
	before, after, _ := strings.Cut(text, printed.text)
	if !strings.ContainsAny(inDigits(before), "0123456789") {
		return date, after, nil // before is the day of the week
	}
	return date, strings.TrimRight(before, " ,") + after, nil
}

func findDate(text string, near time.Time) (printedDate, error) {
	if m := yearFirst.FindStringSubmatch(text); m != nil {
		return printedDate{m[0], m[1], time.Month(number(m[2])), number(m[3])}, nil
	}
	if m := withMonthName(dayThenName, 2, text); m != nil {
		printed := printedDate{m[0], strings.TrimSpace(m[3]), monthNamed(m[2]), number(m[1])}
		if _, after, _ := strings.Cut(text, m[0]); len(printed.year) == 2 && afterHour.MatchString(after) {
			printed.text, printed.year = strings.TrimSuffix(m[0], m[3]), ""
		}
		return printed, nil
	}
	if m := withMonthName(nameThenDay, 1, text); m != nil {
		return printedDate{m[0], m[3], monthNamed(m[1]), number(m[2])}, nil
	}
	m := yearLast.FindStringSubmatch(text)
	for _, pattern := range []*regexp.Regexp{slashedDay, dottedDay} {
		if short := pattern.FindStringSubmatch(text); short != nil && (m == nil || strings.HasPrefix(m[0], short[1])) {
			return inNumbers(short[1:], text, near)
		}
	}
	if m == nil {
		return printedDate{}, errNotDate
	}
	return inNumbers(m, text, near)
}

// inNumbers tells the day from the month in m, which has the groups of yearLast.
func inNumbers(m []string, text string, near time.Time) (printedDate, error) {
	first, mark, second, year := number(m[1]), m[2], number(m[3]), m[4]
	dayFirst, monthFirst := printedDate{m[0], year, time.Month(second), first}, printedDate{m[0], year, time.Month(first), second}
	switch {
	case mark == "." || monthFirst.month > time.December || first == second:
		return dayFirst, nil
	case dayFirst.month > time.December:
		return monthFirst, nil
	}
	before, _, _ := strings.Cut(text, m[0])
	date, found := weekdayPicks(before, dayFirst.date(near), monthFirst.date(near))
	if found {
		return printedDate{m[0], year, date.Month(), date.Day()}, nil
	}
	layout := "%d" + mark + "%m"
	if year != "" {
		layout += mark + "%Y"
	}
	return printedDate{}, fmt.Errorf("can be read with the day or the month first; give its layout, such as %q", layout)
}

func (p printedDate) date(near time.Time) time.Time {
	year := number(p.year)
	switch len(p.year) {
	case 0:
		return closest(p.month, p.day, near)
	case 2:
		const pivot = 1970
		year = pivot + (year+100-pivot%100)%100
	}
	return time.Date(year, p.month, p.day, 0, 0, 0, 0, time.UTC)
}

// withMonthName gives the first match of pattern whose group names a month.
func withMonthName(pattern *regexp.Regexp, group int, text string) []string {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		if monthNamed(m[group]) != 0 {
			return m
		}
	}
	return nil
}

func closest(month time.Month, dayOfMonth int, near time.Time) time.Time {
	var best time.Time
	for year := near.Year() - 1; year <= near.Year()+1; year++ {
		if date := time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC); date.Sub(near).Abs() < best.Sub(near).Abs() {
			best = date
		}
	}
	return best
}
