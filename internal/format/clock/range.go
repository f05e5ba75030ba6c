package clock

import (
	"regexp"
	"strings"
	"time"
)

const (
	until    = `\s*(?:[-–—]|\b(?:to|until|till?|bis|tot|au)\b)\s*`
	ordinal  = `(\d\d?)(?:\.|st|nd|rd|th|er)?`
	meridiem = `\s*[ap]\.?m\b\.?`
)

var (
	timeRange = regexp.MustCompile(`(?i)^((?:.*[\s,]|kl\.)?\d{1,2}(?:[:.]\d\d)?(` + meridiem + `)?)(?:\s*uhr)?` +
		until + `(?:kl\.?\s*)?(\d{1,2}(?:[:.]\d\d)?(` + meridiem + `)?(?:\s*uhr)?)$`)
	// numericOffset finds an ISO date and time west of Greenwich, whose zone looks like an end.
	numericOffset = regexp.MustCompile(`\d{4}-\d\d-\d\d.\d\d:\d\d ?-(?:0\d|1[0-2]):[03]0$`)

	daysThenMonth = regexp.MustCompile(`(?i)^(?:\pL+\.?,? (?:den |d\. )?)?` + ordinal + until + `(?:\pL+\.?,? (?:den |d\. )?)?` + ordinal + ` ?(?:of |de )?((\pL{3,})\.?(?:,? (?:de )?\d{4})?)$`)
	monthThenDays = regexp.MustCompile(`(?i)^\D*?(\pL{3,})\.? ` + ordinal + until + ordinal + `(,? \d{4})?$`)
	separator     = regexp.MustCompile(`(?i)` + until)
)

// Split parts a start from its end, which is empty if there is none. It takes what
// SplitRange does, and days such as "5–7 May", "May 5-7" or "30 April – 2 May".
func (c Clock) Split(text string) (start, end string) {
	const longest = 200 // each dash is tried
	if _, whole := c.byLayout(text, time.Time{}); whole || len(text) > longest {
		return text, ""
	}
	for _, at := range separator.FindAllStringIndex(text, -1) {
		start, end = text[:at[0]], text[at[1]:]
		if c.isDate(start) && c.isDate(end) {
			return start, end
		}
	}
	if m := daysThenMonth.FindStringSubmatch(text); m != nil && monthNamed(m[4]) != 0 {
		return m[1] + " " + m[3], m[2] + " " + m[3]
	}
	if m := monthThenDays.FindStringSubmatch(text); m != nil && monthNamed(m[1]) != 0 {
		return m[1] + " " + m[2] + m[4], m[1] + " " + m[3] + m[4]
	}
	return SplitRange(text)
}

func (c Clock) isDate(text string) bool {
	_, err := c.ForDays().Parse(text, time.Now())
	return err == nil
}

// SplitRange parts a start such as "19:00–21:00", "14-16" or "5 May, 7:30-9pm" from its
// end, which is empty if there is none.
func SplitRange(text string) (start, end string) {
	m := timeRange.FindStringSubmatch(inDigits(text))
	if m == nil || numericOffset.MatchString(text) {
		return text, ""
	}
	start, end = m[1], m[3]
	startHalf, endHalf := m[2], m[4]
	startHour := strings.TrimSuffix(start, startHalf)
	startHour = startHour[strings.LastIndexAny(startHour, " ,")+1:]
	switch {
	// The start shares the end's "pm", unless it would then come after the end.
	case startHalf == "" && endHalf != "" && inOrder(startHour+endHalf, end):
		start += endHalf
	// In "noon-2" the end is in the afternoon, and not in the night.
	case startHalf != "" && endHalf == "" && !inOrder(startHour+startHalf, end) && inOrder(startHour+startHalf, end+"pm"):
		end += "pm"
	}
	return start, end
}

func inOrder(first, second string) bool {
	from, _ := TimeOfDay(first)
	to, _ := TimeOfDay(second)
	return from <= to
}
