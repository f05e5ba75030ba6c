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
	timeRange      = regexp.MustCompile(`(?i)^((?:.*[\s,])?(?:\d{1,2}[:.]\d\d(?:\s*[ap]m)?|\d{1,2}\s*[ap]m|kl\.?\s*\d{1,2}))` +
		`\s*(?:[-–—]|to|til|bis)\s*(\d{1,2}(?:[:.]\d\d)?(\s*[ap]m)?(?:\s*uhr)?)$`)
)

// TimeOfDay reads a clock time as the time since midnight. Listings go on counting
// into the night, so 24:30 is half an hour into the next day.
func TimeOfDay(text string) (time.Duration, error) {
	if m := wholeTimeOfDay.FindStringSubmatch(compactTime.ReplaceAllString(strings.TrimSpace(text), "$1:$2")); m != nil {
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

// SplitRange parts a start such as "19:00–21:00" or "5 May, 7:30-9pm" from its end,
// which is empty if there is none.
func SplitRange(text string) (start, end string) {
	m := timeRange.FindStringSubmatch(text)
	if m == nil || numericOffset.MatchString(text) {
		return text, ""
	}
	start, end = m[1], m[2]
	if half := m[3]; half != "" && !strings.HasSuffix(strings.ToLower(start), "m") {
		// The start shares the end's "pm", unless it would then come after the end.
		from, _ := TimeOfDay(start[strings.LastIndexAny(start, " ,")+1:] + half)
		if to, _ := TimeOfDay(end); from <= to {
			start += half
		}
	}
	return start, end
}

// numericOffset finds an ISO date and time west of Greenwich, whose zone looks like an end.
var numericOffset = regexp.MustCompile(`\d{4}-\d\d-\d\d.\d\d:\d\d-(?:0\d|1[0-2]):[03]0$`)
