package clock

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	// "kl." is Scandinavian for "at".
	beforeTime = `(?:(?:kl\.?|klokken|at|um|à)\s*)?`
	timeOfDay  = `(\d{1,2})(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?\s*(?:([ap])\.?m\b\.?|uhr\b|h\b)?`
)

var (
	wholeTimeOfDay = regexp.MustCompile(`(?i)^` + beforeTime + timeOfDay + `$`)
	compactTime    = regexp.MustCompile(`^(\d\d)(\d\d)$`)

	noon     = regexp.MustCompile(`(?i)\b(?:12(?:[:.]00)? ?)?(?:noon|midday)\b`)
	midnight = regexp.MustCompile(`(?i)\b(?:12(?:[:.]00)? ?)?(?:midnight|midnatt?|mitternacht|middernacht|minuit)\b`)
)

// inDigits spells out the times that have names. A day's midnight is the one that ends it.
func inDigits(text string) string {
	if !strings.ContainsAny(text, "nNyY") {
		return text
	}
	return midnight.ReplaceAllString(noon.ReplaceAllString(text, "12:00pm"), "24:00")
}

// TimeOfDay reads a clock time as the time since midnight. Listings go on counting
// into the night, so 24:30 is half an hour into the next day.
func TimeOfDay(text string) (time.Duration, error) {
	if m := wholeTimeOfDay.FindStringSubmatch(compactTime.ReplaceAllString(inDigits(strings.TrimSpace(text)), "$1:$2")); m != nil {
		if since, ok := sinceMidnight(m[1], m[2], m[3], m[4]); ok {
			return since, nil
		}
	}
	return 0, fmt.Errorf("%.60q is not a time of day", text)
}

func sinceMidnight(hours, minutes, seconds, half string) (since time.Duration, ok bool) {
	h, m, s := number(hours), number(minutes), number(seconds)
	switch {
	case h > 47 || m > 59 || s > 60:
		return 0, false
	case strings.EqualFold(half, "a") && h == 12:
		h = 0
	case strings.EqualFold(half, "p") && h < 12:
		h += 12
	}
	return time.Duration(h*3600+m*60+s) * time.Second, true
}

// number reads digits that a pattern has matched; none are 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
