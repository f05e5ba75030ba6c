package format

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

var (
	// ErrEmpty says that a file holds nothing but space.
	ErrEmpty = errors.New("the file is empty")
	// ErrWebPage says that a file is HTML: often an error or a sign-in page.
	ErrWebPage = errors.New("the file is a web page")
	// ErrNoRecords says that a file is in a known format but holds no record.
	ErrNoRecords = errors.New("the file holds no records")
)

// officeSignature starts the older Office files, and stands for the newer too.
const officeSignature = "\xd0\xcf\x11\xe0"

// foreign lists the files that people bring in place of an export.
var foreign = []struct{ signature, what string }{
	{officeSignature, "an office document, a spreadsheet in another format than .xlsx, or one with a password; save it as CSV or .xlsx"},
	{"%PDF-", "a PDF; export the references as RIS or BibTeX"},
	{`{\rtf`, "an RTF document; save it as plain text"},
	{"SQLite format 3", "a database; export the references as RIS or BibTeX"},
	{"7z\xbc\xaf", "a 7z archive; use zip, gzip or tar"},
	{"Rar!\x1a", "a RAR archive; use zip, gzip or tar"},
	{"\xfd7zXZ", "an xz archive; use zip, gzip or tar"},
	{"\x28\xb5\x2f\xfd", "a Zstandard archive; use zip, gzip or tar"},
}

var (
	webPage   = regexp.MustCompile(`(?is)^(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|(?:html|head|body|h1|title|meta|div|script)[\s>])`)
	pageTitle = regexp.MustCompile(`(?i)<(?:title|h1)[^>]*>([^<]+)`)
	rootName  = regexp.MustCompile(`<([\pL_][^\s/>]*)`)
)

// refuse returns why a file can be in no format at all, or nil.
func refuse(head source.Head) error {
	if head.Text == "" && len(head.Bytes) < source.HeadSize {
		return ErrEmpty
	}
	for _, kind := range foreign {
		if string(head.Bytes[:min(len(head.Bytes), len(kind.signature))]) == kind.signature {
			return fmt.Errorf("%w: the file is %s", ErrUnknownFormat, kind.what)
		}
	}
	if !webPage.MatchString(head.Text) {
		return nil
	}
	if title := pageTitle.FindStringSubmatch(head.Text); title != nil {
		return fmt.Errorf("%w (HTML), titled %.100q", ErrWebPage, bibjson.Clean(title[1]))
	}
	return fmt.Errorf("%w (HTML)", ErrWebPage)
}

// unknown says what can be said of a file that no format recognises.
func unknown(head source.Head) error {
	first, _, _ := strings.Cut(head.Text, "\n")
	what := fmt.Sprintf("starts %.80q", strings.TrimSpace(first))
	switch root := rootName.FindStringSubmatch(head.Text); {
	case strings.Contains(head.Text, "\x00"):
		what = "is binary, or UTF-16 without a byte-order mark, which must be named as utf-16le or utf-16be"
	case strings.HasPrefix(first, "<") && root != nil:
		what = fmt.Sprintf("is XML with the root <%.80s>", root[1])
	case strings.HasPrefix(first, "{") || strings.HasPrefix(first, "["):
		what = fmt.Sprintf("is JSON without bibliographic records, and starts %.80q", bibjson.Clean(head.Text))
	case strings.ContainsAny(first, ",;\t"):
		what += "; if it is a table, it needs a header with a title column, or a column mapping"
	}
	if head.IsGuessed {
		what += "; it is not UTF-8, so its encoding may have to be named"
	}
	return fmt.Errorf("%w: the file %s (the formats are %s)", ErrUnknownFormat, what, strings.Join(Names(), ", "))
}
