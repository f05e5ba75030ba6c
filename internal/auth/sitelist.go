package auth

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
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

// InviteSites is InviteSite for each row of a CSV file or an Excel workbook, all or none.
func (a *Accounts) InviteSites(ctx context.Context, file io.Reader) (invitations []Invitation, err error) {
	if err := Require(ctx, Admin); err != nil {
		return nil, err
	}
	sites, err := readSiteList(ctx, file)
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
func readSiteList(ctx context.Context, file io.Reader) ([]listedSite, error) {
	raw, err := io.ReadAll(io.LimitReader(file, MaxSiteListBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxSiteListBytes {
		return nil, fault.New(fault.LimitExceeded, "The file is larger than %d MB.", MaxSiteListBytes>>20)
	}
	tables, err := tablesIn(ctx, raw)
	if err != nil {
		return nil, fault.Input(err)
	}
	if isWorkbook := bytes.HasPrefix(raw, []byte(xlsx.Signature)); isWorkbook && len(tables) > 1 {
		return nil, fault.New(fault.BadInput, "More than one sheet has addresses. Put the libraries on one sheet, and hide or remove the others.")
	}
	rows, addressColumn := withMostAddresses(tables)
	first := slices.IndexFunc(rows, func(r source.Row) bool { return isAddress(r.Cell(addressColumn)) })
	if first < 0 {
		return nil, fault.New(fault.BadInput, "The file has no row with a name and an address such as https://library.example. Save it as CSV or .xlsx.")
	}
	// A row whose address is wrong may stand between the header and the first good one.
	header := slices.IndexFunc(rows[:first], func(r source.Row) bool { return addressHeading.MatchString(r.Cell(addressColumn)) })
	if header < 0 {
		header = first - 1
	}
	nameColumn := findNames(rows, header, addressColumn)
	if nameColumn < 0 {
		return nil, fault.New(fault.BadInput, "It is not clear which column holds the libraries' names. Give it the heading \"name\".")
	}
	return sitesIn(rows[header+1:], nameColumn, addressColumn)
}

func hasAddress(r source.Row) bool {
	return slices.ContainsFunc(r.Cells, func(cell string) bool { return isAddress(strings.TrimSpace(cell)) })
}

func isAddress(cell string) bool {
	_, err := fetch.BaseURL(cell)
	return err == nil && !strings.ContainsAny(cell, ",;|\t ")
}

// tablesIn gives the ways to read a file: each sheet of a workbook, or a text with each separator.
func tablesIn(ctx context.Context, raw []byte) ([][]source.Row, error) {
	if bytes.HasPrefix(raw, []byte(xlsx.Signature)) {
		return sheetsIn(ctx, raw)
	}
	text, err := io.ReadAll(source.Text(bytes.NewReader(raw)))
	return source.Readings(string(text)), err
}

// sheetsIn gives the visible sheets that have an address.
func sheetsIn(ctx context.Context, raw []byte) (tables [][]source.Row, err error) {
	const maxUnpacked = 8 * MaxSiteListBytes
	book, err := xlsx.Open(ctx, bytes.NewReader(raw), maxUnpacked)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	for _, sheet := range book.Sheets {
		var rows []source.Row
		for !sheet.IsHidden {
			line, cells, err := sheet.Next()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, err
			}
			rows = append(rows, source.Row{Line: line, Cells: slices.Clone(cells)})
		}
		if slices.ContainsFunc(rows, hasAddress) {
			tables = append(tables, rows)
		}
	}
	return tables, nil
}

// withMostAddresses gives the table in which one column has the most, without its empty rows.
func withMostAddresses(tables [][]source.Row) (best []source.Row, addressColumn int) {
	most := 0
	for _, rows := range tables {
		addresses := map[int]int{}
		for _, r := range rows {
			for column := range r.Cells {
				if isAddress(r.Cell(column)) {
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
	return slices.DeleteFunc(best, source.Row.IsBlank), addressColumn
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
func findNames(rows []source.Row, header, addressColumn int) int {
	for _, heading := range nameHeadings {
		for column := 0; header >= 0 && column < len(rows[header].Cells); column++ {
			if column != addressColumn && heading.MatchString(rows[header].Cell(column)) {
				return column
			}
		}
	}
	found := -1
	for _, r := range rows[header+1:] {
		for column := range r.Cells {
			isContact := header >= 0 && contactHeading.MatchString(rows[header].Cell(column))
			if column != addressColumn && column != found && !isContact && strings.ContainsFunc(r.Cell(column), unicode.IsLetter) {
				if found >= 0 {
					return -1
				}
				found = column
			}
		}
	}
	return found
}

func sitesIn(rows []source.Row, nameColumn, addressColumn int) (sites []listedSite, err error) {
	if len(rows) > maxListedSites {
		return nil, fault.New(fault.LimitExceeded, "The file lists %d sites; the limit is %d.", len(rows), maxListedSites)
	}
	for _, r := range rows {
		s := listedSite{line: r.Line, name: r.Cell(nameColumn)}
		s.url, err = fetch.ServerURL(r.Cell(addressColumn))
		err = cmp.Or(content.CheckName("the name", s.name), err)
		if i := slices.IndexFunc(sites, func(other listedSite) bool { return store.Fold(other.name) == store.Fold(s.name) }); i >= 0 && err == nil {
			if sites[i].url == s.url {
				continue
			}
			err = fault.Reason("%q has another address on line %d", s.name, sites[i].line)
		}
		if err != nil {
			return nil, fault.Wrap(err, fault.BadInput, "Nobody was invited. Line %d: %v.", r.Line, err)
		}
		sites = append(sites, s)
	}
	return sites, nil
}
