package auth

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Limits on a list of sites.
const (
	MaxSiteListBytes = 1 << 20
	maxListedSites   = 1000
)

type listedSite struct {
	line      int
	name, url string
}

// InviteSites is InviteSite for each row of a CSV file, all or none.
func (a *Accounts) InviteSites(ctx context.Context, file io.Reader) (invitations []Invitation, err error) {
	if err := Require(ctx, Admin); err != nil {
		return nil, err
	}
	sites, err := readSiteList(file)
	err = a.manage(ctx, err, func(tx *store.Tx) error {
		for _, s := range sites {
			invitation, err := invite(ctx, tx, s.name, s.url)
			if err != nil {
				return err
			}
			invitations = append(invitations, invitation)
		}
		return nil
	})
	return invitations, err
}

// readSiteList finds the columns by what they hold, so that their order, their names
// and any rows above them do not matter.
func readSiteList(file io.Reader) ([]listedSite, error) {
	raw, err := io.ReadAll(io.LimitReader(file, MaxSiteListBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxSiteListBytes {
		return nil, fault.New(fault.LimitExceeded, "The file is larger than %d MB.", MaxSiteListBytes>>20)
	}
	text, err := io.ReadAll(source.Text(bytes.NewReader(raw)))
	if err != nil {
		return nil, fault.Input(err)
	}
	rows, addressColumn := bestSplit(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	first := slices.IndexFunc(rows, func(r row) bool { return isAddress(r.cell(addressColumn)) })
	if first < 0 {
		return nil, fault.New(fault.BadInput, "The file has no row with a name and an address such as https://library.example. Save it as CSV.")
	}
	// A row whose address is wrong may stand between the header and the first good one.
	header := slices.IndexFunc(rows[:first], func(r row) bool { return addressHeading.MatchString(r.cell(addressColumn)) })
	if header < 0 {
		header = first - 1
	}
	nameColumn := findNames(rows, header, addressColumn)
	if nameColumn < 0 {
		return nil, fault.New(fault.BadInput, "It is not clear which column holds the libraries' names. Give it the heading \"name\".")
	}
	return sitesIn(rows[header+1:], nameColumn, addressColumn)
}

type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func isAddress(cell string) bool {
	_, err := fetch.BaseURL(cell)
	return err == nil && !strings.ContainsAny(cell, ",;|\t ")
}

// bestSplit reads the text with the separator under which one column has the most addresses.
func bestSplit(text string) (best []row, addressColumn int) {
	most := 0
	for _, separator := range ",;\t|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		var rows []row
		addresses := map[int]int{}
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			line, _ := reader.FieldPos(0)
			r := row{line, cells}
			if strings.TrimSpace(strings.Join(cells, "")) != "" {
				rows = append(rows, r)
			}
			for column := range cells {
				if isAddress(r.cell(column)) {
					addresses[column]++
				}
			}
		}
		for _, column := range slices.Sorted(maps.Keys(addresses)) {
			if addresses[column] > most {
				best, addressColumn, most = rows, column, addresses[column]
			}
		}
	}
	return best, addressColumn
}

var (
	addressHeading = regexp.MustCompile(`(?i)^[\pL _-]*(url|address|adresse|website|websted|hjemmeside|link)[\pL _-]*$`)
	// Such a column holds words, but no library's name.
	contactHeading = regexp.MustCompile(`(?i)[ck]onta[ck]t|person|mail|phone|telefon|note|[ck]omment`)
	// In order of preference, since a "contact name" may stand beside the "library".
	nameHeadings = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(library|site|bibliotek(ets|s)?)?[ _-]*(name|navn)$`),
		regexp.MustCompile(`(?i)^(library|site|bibliotek)$`),
	}
)

// findNames picks the column by its heading, or else the only other one that holds words. It gives -1 if neither works.
func findNames(rows []row, header, addressColumn int) int {
	for _, heading := range nameHeadings {
		for column := 0; header >= 0 && column < len(rows[header].cells); column++ {
			if column != addressColumn && heading.MatchString(rows[header].cell(column)) {
				return column
			}
		}
	}
	found := -1
	for _, r := range rows[header+1:] {
		for column := range r.cells {
			isContact := header >= 0 && contactHeading.MatchString(rows[header].cell(column))
			if column != addressColumn && column != found && !isContact && strings.ContainsFunc(r.cell(column), unicode.IsLetter) {
				if found >= 0 {
					return -1
				}
				found = column
			}
		}
	}
	return found
}

func sitesIn(rows []row, nameColumn, addressColumn int) (sites []listedSite, err error) {
	if len(rows) > maxListedSites {
		return nil, fault.New(fault.LimitExceeded, "The file lists %d sites; the limit is %d.", len(rows), maxListedSites)
	}
	for _, r := range rows {
		s := listedSite{line: r.line, name: r.cell(nameColumn)}
		s.url, err = fetch.ServerURL(r.cell(addressColumn))
		err = cmp.Or(content.CheckName("the name", s.name), err)
		if i := slices.IndexFunc(sites, func(other listedSite) bool { return store.Fold(other.name) == store.Fold(s.name) }); i >= 0 && err == nil {
			if sites[i].url == s.url {
				continue
			}
			err = fault.Reason("%q has another address on line %d", s.name, sites[i].line)
		}
		if err != nil {
			return nil, fault.Wrap(err, fault.BadInput, "Nobody was invited. Line %d: %v.", r.line, err)
		}
		sites = append(sites, s)
	}
	return sites, nil
}
