package argot

import (
	"fmt"
	"slices"
	"strings"
)

// A charset says which bytes are in it.
type charset [256]bool

func charsetOf(chars string) *charset {
	var set charset
	for _, c := range []byte(chars) {
		set[c] = true
	}
	return &set
}

var (
	capitals      = charsetOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	numerals      = charsetOf("0123456789")
	spaces        = charsetOf(" ")
	dots          = charsetOf(".")
	spacesAndDots = charsetOf(" .")
)

// A cursor is the unread part of a call number in upper case.
type cursor string

func (c *cursor) take(chars *charset) string {
	n := 0
	for n < len(*c) && chars[(*c)[n]] {
		n++
	}
	taken := (*c)[:n]
	*c = (*c)[n:]
	return string(taken)
}

// cutter reads a letter and digits, as in ".G43", with any work letters after them.
func (c *cursor) cutter() string {
	ahead := *c
	ahead.take(spacesAndDots)
	letter, digits := ahead.take(capitals), ahead.take(numerals)
	if len(letter) != 1 || digits == "" && ahead != "" {
		return ""
	}
	*c = ahead
	// Letters that digits follow are the next cutter.
	if suffix := ahead.take(capitals); suffix != "" && len(suffix) <= 2 && ahead.take(numerals) == "" {
		*c = ahead
		return "." + letter + digits + "-" + suffix
	}
	return "." + letter + digits
}

// number reads a date or an ordinal that stands before a cutter.
func (c *cursor) number() string {
	ahead := *c
	ahead.take(spaces)
	digits := ahead.take(numerals)
	if digits == "" || len(digits) > 4 {
		return ""
	}
	*c = ahead
	if slices.Contains([]string{"ST", "ND", "RD", "TH", "D"}, ahead.take(capitals)) && ahead.take(numerals) == "" {
		*c = ahead
	}
	return "." + pad(digits, 4)
}

// lcKey spells a Library of Congress call number so that bytewise order is
// shelf order: "QA76.73.G63 D66 2016" is "QA.007673.G63.D66--2016". It returns
// "" for anything else.
func lcKey(callNumber string) string {
	c := cursor(strings.ToUpper(strings.TrimSpace(callNumber)))
	class := c.take(capitals)
	c.take(spaces)
	whole := c.take(numerals)
	if class == "" || len(class) > 3 || whole == "" || len(whole) > 4 {
		return ""
	}
	key := class + "..."[len(class):] + pad(whole, 4)
	if ahead := c; ahead.take(dots) == "." {
		if decimals := ahead.take(numerals); decimals != "" {
			key, c = key+decimals, ahead
		}
	}
	key += c.number() + c.cutter() + c.number() + c.cutter() + c.cutter()
	if rest := appendRuns(make([]string, 0, 16), c, 4); len(rest) > 0 {
		key += "--" + strings.Join(rest, "")
	}
	return key
}

// appendRuns appends the words and the numbers of the rest, the numbers padded to a width.
func appendRuns(found []string, c cursor, width int) []string {
	for c != "" {
		if digits := c.take(numerals); digits != "" {
			found = append(found, pad(digits, width))
		} else if letters := c.take(capitals); letters != "" {
			found = append(found, letters)
		} else {
			c = c[1:]
		}
	}
	return found
}

func pad(digits string, width int) string {
	return strings.Repeat("0", max(0, width-len(digits))) + digits
}

var months = strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC")

// shelfOrder is a key for a call number of any scheme, with its volume and copy.
func shelfOrder(label string) string {
	if key := lcKey(label); key != "" {
		return key
	}
	parts := appendRuns(make([]string, 0, 16), cursor(strings.ToUpper(label)), 6)
	for i, part := range parts {
		if month := slices.Index(months, part[:min(3, len(part))]); month >= 0 {
			parts[i] = fmt.Sprintf("%02d", month+1)
		}
	}
	return strings.Join(parts, ".")
}
