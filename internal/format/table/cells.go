package table

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

var (
	// A spreadsheet or a data frame has made 2020 into 2020.0 or 2,020.
	wholeNumber = regexp.MustCompile(`^(\d{1,3}(?:[,. \x{202f}']\d{3})+|\d+)(?:[.,]00?)?$`)
	pythonItem  = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"([^"]*)"`)
	// A date that has lost its format is a count of days, perhaps with a time as its fraction.
	dayCount = regexp.MustCompile(`^([1-6]\d{4})(?:[.,]\d+)?$`)
	// Embase's source is "Journal (2014) 3:3 (152-160). Date of Publication: ...".
	embaseSource = regexp.MustCompile(`^(.+?) \((\d{4})\)(?: (\w+)(?::(\S+))?)?(?: \(([^)]+)\))?`)
)

// unwrap removes what programs put around a cell's value.
func unwrap(cell string) string {
	if strings.IndexByte(cell, '\x1b') >= 0 {
		cell = bibjson.Printable(cell) // before a terminal's code is trimmed or split
	}
	cell = strings.TrimFunc(cell, func(r rune) bool { return r <= ' ' })
	if text, found := strings.CutPrefix(cell, "'"); found && needsApostrophe(text) {
		return text
	}
	// ="0012" stops a spreadsheet from reading a number.
	if inner, found := strings.CutPrefix(cell, `="`); found {
		return strings.TrimSuffix(inner, `"`)
	}
	return cell
}

// isPlaceholder reports whether a cell says that it has no value.
func isPlaceholder(cell string) bool {
	switch cell {
	case "", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "[]", "-", "[No author name available]",
		"[No abstract available]", "No authors listed":
		return true
	}
	return false
}

// addCell adds a cell whose column has a meaning.
func (t *table) addCell(b *bibjson.Builder, c column, cell string) {
	if strings.HasPrefix(cell, "['") || strings.HasPrefix(cell, `["`) {
		var items []string
		for _, item := range pythonItem.FindAllStringSubmatch(cell, source.MaxValues) {
			items = append(items, strings.ReplaceAll(item[1], `\'`, "'")+item[2])
		}
		if 0 < len(items) && len(items) < source.MaxValues && strings.HasSuffix(cell, "]") {
			cell = strings.Join(items, "\n") + "\n"
		}
	}
	if c.key == "date" || c.key == "year" && !isMistypedYear(cell) {
		cell = restoreDate(cell)
	}
	switch c.key {
	case "id", "year", "volume", "number", "first_page", "last_page", "pmid":
		if strings.ContainsAny(cell, ",. '\u202f") {
			if m := wholeNumber.FindStringSubmatch(cell); m != nil {
				cell = bibjson.Fold(m[1])
			}
		}
	case "type":
		if b.Type == "" && bibjson.TypeNamed(cell) == "" && bibjson.IsType(cell) {
			b.Type = cell // such as BibLaTeX's "collection", which in other formats is an archive's
		}
	case "isbn":
		cell = restoreISBN(cell)
	case "pages":
		addPages(b, cell)
		return
	case "authors", "editors", "author", "editor":
		t.addNames(b, c, cell)
		return
	case "container":
		if c.name != "source" {
			break
		}
		if m := embaseSource.FindStringSubmatch(cell); m != nil {
			b.Keep(bibjson.Field{Key: c.name, Value: cell})
			for i, key := range []string{"container", "year", "volume", "number", "pages"} {
				b.Add(key, m[i+1])
			}
			return
		}
	}
	b.Add(c.key, cell)
}

// isMistypedYear reports whether a number is a year with a digit too many, such as 20111. As a count of days it would be before 1982.
func isMistypedYear(cell string) bool {
	return len(cell) == len("20111") && cell < "30000" && strings.Trim(cell, "0123456789") == ""
}

// restoreDate reads a spreadsheet's number for a day from 1927 on. A smaller one could be a year.
func restoreDate(cell string) string {
	if len(cell) <= len("2006") {
		return cell
	}
	m := dayCount.FindStringSubmatch(cell)
	if m == nil {
		return cell
	}
	days, _ := strconv.Atoi(m[1]) // the pattern has matched digits
	return time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// restoreISBN undoes what a spreadsheet does to an ISBN that it takes for a number:
// it adds decimals or an exponent, and drops leading zeros, which the check digit confirms.
func restoreISBN(cell string) string {
	const short = 10
	if bibjson.IsExponential(cell) && len(cell) == len("9.780306406157E+12") && strings.HasSuffix(cell, "+12") {
		return cell[:1] + cell[2:len(cell)-len("E+12")] // no digit is lost
	}
	m := wholeNumber.FindStringSubmatch(cell)
	if m == nil {
		return cell
	}
	digits, sum := bibjson.Fold(m[1]), 0
	for i, digit := range digits {
		sum += (len(digits) - i) * int(digit-'0')
	}
	switch zeros := short - len(digits); {
	case zeros <= 0:
		return digits
	case zeros <= 3 && sum%11 == 0:
		return strings.Repeat("0", zeros) + digits
	}
	return cell
}
