package period

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// A Template is an address with placeholders.
type Template string

var placeholder = regexp.MustCompile(`\{([^{}:"]*)(?::([^{}]*))?\}`)

// Values fill a template.
type Values struct {
	Period        Period
	Channel, Info string
}

// Fill gives the address for one batch. It fails on a placeholder that it does not know.
func (t Template) Fill(v Values) (*url.URL, error) {
	var address strings.Builder
	rest := string(t)
	for m := placeholder.FindStringSubmatch(rest); m != nil; m = placeholder.FindStringSubmatch(rest) {
		var before string
		before, rest, _ = strings.Cut(rest, m[0])
		address.WriteString(before)
		value, ok := t.value(m[1], m[2], v)
		switch {
		case !ok:
			return nil, fmt.Errorf("%s is not a placeholder; there are {info}, {channel}, {year}, {month}, {day}, {week}, "+
				"{date} and {last}, and the last two take a layout, as in {date:%%Y%%m%%d}", m[0])
		case strings.Contains(address.String(), "?"):
			value = url.QueryEscape(value)
		}
		address.WriteString(value)
	}
	address.WriteString(rest)
	if strings.ContainsAny(address.String(), "{}") {
		return nil, errors.New("a brace belongs to no placeholder; write a real one as %7B or %7D")
	}
	// The address is not quoted in the error, since it may hold a key.
	u, err := url.Parse(strings.ReplaceAll(strings.TrimSpace(address.String()), " ", "%20"))
	if err == nil && u.Scheme == "webcal" {
		u.Scheme = "https"
	}
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" {
		return nil, errors.New("this is not a web address that begins with https:// or http://")
	}
	return u, nil
}

func (t Template) value(name, layout string, v Values) (value string, ok bool) {
	date := v.Period.First
	weekYear, week := date.ISOWeek()
	switch name {
	case "info":
		value = v.Info
	case "channel":
		value = v.Channel
	case "year":
		// Week 53 of 2026 reaches into 2027, and week 1 of 2025 began in 2024.
		value = date.Format("2006")
		if t.Uses("week") {
			value = strconv.Itoa(weekYear)
		}
	case "month":
		value = date.Format("01")
	case "day":
		value = date.Format("02")
	case "week":
		value = strconv.Itoa(week)
	case "last":
		date = v.Period.Last()
		fallthrough
	case "date":
		if layout == "" {
			return date.Format(time.DateOnly), true
		}
		value = timefmt.Format(date, layout)
		return value, value != layout && !strings.Contains(value, "%")
	default:
		return "", false
	}
	return value, layout == ""
}

// Uses reports whether the template has any of the placeholders.
func (t Template) Uses(names ...string) bool {
	for _, name := range names {
		if strings.Contains(string(t), "{"+name+"}") || strings.Contains(string(t), "{"+name+":") {
			return true
		}
	}
	return false
}
