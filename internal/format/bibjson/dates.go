package bibjson

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// FindYear returns the first year in a date of any spelling, or "".
func FindYear(date string) string {
	for run := range strings.FieldsFuncSeq(date, func(r rune) bool { return r < '0' || r > '9' }) {
		if (len(run) == 4 || len(run) == len("20060102")) && run[:4] >= "1000" && run[:4] < "2200" {
			return run[:4]
		}
	}
	return ""
}

func (b *Builder) addYear(text string) {
	year := FindYear(text)
	if year == "" || b.Year != "" && b.Year != year {
		b.fill(&b.Year, "year", oneLine(text))
		return
	}
	b.Year = year
	b.addDate(text)
}

func (b *Builder) addDate(text string) {
	// RIS pads a date with slashes: "2014///".
	text = strings.TrimRight(oneLine(text), "/ ")
	if text == b.Year || text == "" {
		return
	}
	if b.date == FindYear(text) {
		b.date = ""
	}
	b.fill(&b.date, "date", text)
}

// finishDate leaves the year and month in their keys, and under "date"
// whatever says more: in ISO 8601 if there is one way to read it.
func (b *Builder) finishDate() {
	if month := monthOf(b.Month); month != 0 {
		b.Month = month.String()
	}
	if b.date == "" {
		return
	}
	year := FindYear(b.date)
	if year != "" && FindYear(b.Year) == "" {
		b.Fields.Add("other_year", b.Year)
		b.Year = year
	}
	text := b.date
	if year == "" && strings.ContainsFunc(text, unicode.IsLetter) {
		text += " " + b.Year
	}
	if iso, month := isoDate(text); month != 0 {
		b.date = iso
		if strings.HasPrefix(iso, b.Year) {
			b.Month = cmp.Or(b.Month, month.String())
		}
	}
	if b.date != b.Year {
		b.Fields.Add("date", b.date)
	}
}

// isoDate reads a month or a day. It returns no month for anything else: a
// season, a span, or a date such as 4/3/2024.
func isoDate(text string) (string, time.Month) {
	for _, midnight := range []string{" 00:00:00", "T00:00:00Z", "T00:00:00", " 00:00", " 0:00"} {
		text = strings.TrimSuffix(text, midnight)
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,./-", r) })
	if len(text) == len("20060102") && isDigits(text) {
		parts = []string{text[:4], text[4:6], text[6:]}
	}
	year := FindYear(text)
	var month, day string
	switch {
	case len(parts) == 2 && parts[0] == year:
		month = parts[1]
	case len(parts) == 2 && parts[1] == year:
		month = parts[0]
	case len(parts) == 3 && parts[0] == year:
		month, day = parts[1], parts[2]
	case len(parts) == 3 && parts[2] == year:
		month, day = parts[0], parts[1]
		switch {
		case !isDigits(month) || monthOf(day) == 0 || monthOf(day) == monthOf(month):
		case !isDigits(day) || monthOf(month) == 0 || strings.Count(text, ".") == 2:
			month, day = day, month
		default:
			return "", 0
		}
	}
	m := monthOf(month)
	if day == "" {
		return fmt.Sprintf("%s-%02d", year, m), m
	}
	d, err := strconv.Atoi(day)
	if err != nil || d < 1 || d > 31 {
		return "", 0
	}
	return fmt.Sprintf("%s-%02d-%02d", year, m, d), m
}

// monthOf reads a month's number, or its English name or abbreviation.
func monthOf(text string) time.Month {
	if isDigits(text) {
		if n, _ := strconv.Atoi(text); n <= 12 {
			return time.Month(n)
		}
		return 0
	}
	text = strings.TrimSuffix(text, ".")
	for month := time.January; month <= time.December && len(text) >= 3; month++ {
		if name := month.String(); len(text) <= len(name) && strings.EqualFold(text, name[:len(text)]) {
			return month
		}
	}
	return 0
}

// HasDate reports whether a year or a date has been added.
func (b *Builder) HasDate() bool { return b.Year != "" || b.date != "" }
