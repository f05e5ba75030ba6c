package ical

import (
	"bytes"
	"io"
	"mime/quotedprintable"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// Quoted-printable text is vCalendar's, and lives on in the calendars of older systems.
const quotedPrintable = "QUOTED-PRINTABLE"

var (
	brokenQuotedText = regexp.MustCompile(`(?im)^[A-Z-]+;[^:\r\n]*` + quotedPrintable + `[^:\r\n]*:(?:.*=\r?\n)+.*`)
	// A final "=" is no soft break where a fold parts it from its digits, or where the event ends.
	softBreak = regexp.MustCompile(`=\r?\n(?: [0-9A-F]{2}|END:V)?`)
)

// withoutSoftBreaks joins the lines of quoted-printable text, which are not indented as folded ones are.
func withoutSoftBreaks(data []byte) []byte {
	if !bytes.Contains(data, []byte(quotedPrintable)) && !bytes.Contains(data, []byte(strings.ToLower(quotedPrintable))) {
		return data
	}
	return brokenQuotedText.ReplaceAllFunc(data, func(lines []byte) []byte {
		return softBreak.ReplaceAllFunc(lines, func(found []byte) []byte {
			if bytes.HasSuffix(found, []byte("\n")) {
				return nil
			}
			return found
		})
	})
}

// decoded gives the value without its transfer encoding. It is still escaped.
func (p property) decoded() string {
	if !strings.Contains(strings.ToUpper(p.parameters), quotedPrintable) {
		return p.value
	}
	raw, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(p.value)))
	if err != nil {
		return p.value // it only claims to be encoded
	}
	return listing.Decode(raw, "text/plain; charset="+p.parameter("CHARSET"))
}
