package clock

import (
	"slices"
	"strings"
	"time"
)

// The months in English, the Scandinavian languages, German, Dutch, French, Spanish,
// Italian and Portuguese.
var monthNames = [12]string{
	"january januar januari jänner janvier enero gennaio janeiro",
	"february februar februari février febrero febbraio fevereiro",
	"march marts mars märz maart marzo março mrz mrt",
	"april avril abril aprile",
	"may maj mai mei mayo maggio maio",
	"june juni juin junio giugno junho",
	"july juli juillet julio luglio julho",
	"august augusti augustus août agosto",
	"september septembre septiembre settembre setembro",
	"october oktober octobre octubre ottobre outubro",
	"november novembre noviembre novembro",
	"december desember dezember décembre diciembre dicembre dezembro",
}

// monthNamed gives the month whose name is or begins with word, or 0.
func monthNamed(word string) time.Month {
	word = strings.ToLower(word)
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			if strings.HasPrefix(name, word) {
				return time.Month(i + 1)
			}
		}
	}
	return 0
}

// The days of the week in those languages but English. All of them write the day before the month.
var otherWeekdays = strings.Fields(`mandag tirsdag onsdag torsdag fredag lørdag søndag måndag tisdag lördag söndag
	montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
	lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo
	lunedì martedì mercoledì giovedì venerdì sabato domenica segunda terça quarta quinta sexta`)

// weekdayPicks gives the one of two readings of a date that the day of the week in text allows.
func weekdayPicks(text string, dayFirst, monthFirst time.Time) (date time.Time, found bool) {
	for _, word := range letters.FindAllString(strings.ToLower(text), -1) {
		if len(word) < 2 {
			continue
		}
		for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
			if !strings.HasPrefix(strings.ToLower(weekday.String()), word) {
				continue
			}
			if dayFirst.Weekday() == weekday {
				return dayFirst, monthFirst.Weekday() != weekday
			}
			return monthFirst, monthFirst.Weekday() == weekday
		}
		if slices.ContainsFunc(otherWeekdays, func(name string) bool { return strings.HasPrefix(name, word) }) {
			return dayFirst, true
		}
	}
	return date, false
}
