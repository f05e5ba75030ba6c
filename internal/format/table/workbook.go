package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
)

// A Workbook reads each sheet of an .xlsx file as a table.
type Workbook struct {
	Parser
	// Warn, if set, is told of each sheet that has content and is passed over.
	Warn func(error)
}

var errHidden = errors.New("it is hidden")

// Parse implements format.Parser.
func (w Workbook) Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error] {
	return func(yield func(bibjson.Record, error) bool) {
		if err := w.parse(ctx, r, yield); err != nil {
			yield(bibjson.Record{}, err)
		}
	}
}

func (w Workbook) parse(ctx context.Context, r io.Reader, yield func(bibjson.Record, error) bool) error {
	book, err := xlsx.Open(ctx, r, source.MaxUnpackedSize)
	if err != nil {
		return err
	}
	defer book.Close()
	var passedOver []error
	count, hasTable := 0, false
	for _, sheet := range book.Sheets {
		t, err := w.openSheet(sheet, len(book.Sheets) > 1)
		switch unread, isUnread := errors.AsType[unreadSheetError](err); {
		case errors.Is(err, io.EOF):
			continue
		case isUnread:
			passedOver = append(passedOver, fmt.Errorf("the sheet %.40q is not read: %w", sheet.Name, unread.error))
			continue
		case err != nil:
			return err
		}
		t.count, hasTable = count, true
		for record, err := range t.records {
			if placed, ok := errors.AsType[*source.Error](err); ok && len(book.Sheets) > 1 {
				placed.Err = fmt.Errorf("in the sheet %.40q: %w", sheet.Name, placed.Err)
			}
			if !yield(record, err) || err != nil && !source.IsSkipped(err) {
				return nil
			}
		}
		count = t.count
	}
	if !hasTable {
		return cmp.Or(passedOver...)
	}
	for _, warning := range passedOver {
		if w.Warn != nil {
			w.Warn(warning)
		}
	}
	return nil
}

// An unreadSheetError says why a sheet that has content is no table of works.
type unreadSheetError struct{ error }

// openSheet gives io.EOF for an empty sheet. Among several, one that lists only authors is taken for a summary of the others.
func (p Parser) openSheet(sheet *xlsx.Sheet, isOneOfSeveral bool) (*table, error) {
	sample, width, err := sampleOf(sheet)
	switch {
	case errors.Is(err, xlsx.ErrNoResult):
		return nil, unreadSheetError{err}
	case err != nil:
		return nil, err
	case len(sample) == 0:
		return nil, io.EOF
	case sheet.IsHidden:
		return nil, unreadSheetError{errHidden}
	}
	h := p.betterHeader(header{}, replay(sample, nil), 0)
	namesWorks := h.keys["title"] || h.keys["booktitle"] || h.keys["doi"] || h.keys["pmid"] || h.keys["isbn"]
	if len(h.keys)+len(h.names) == 0 || isOneOfSeveral && !namesWorks && len(p.Columns) == 0 && !p.TakesAnyHeader {
		return nil, unreadSheetError{fmt.Errorf("%w; %s", ErrNoHeader, addHeader)}
	}
	if !h.isDownward {
		h.names = padded(h.names, width)
	}
	sample = slices.DeleteFunc(sample, func(r row) bool { return r.line <= h.line })
	next := replay(sample, sheet)
	t, err := p.newTable(h, replay(sample, nil), func() (row, error) {
		r, err := next()
		r.cells = padded(r.cells, width)
		return r, err
	})
	if err != nil {
		return nil, unreadSheetError{errors.Unwrap(err)}
	}
	return t, nil
}

// sampleOf reads as much of a sheet as is looked at of a text, and gives its greatest width.
func sampleOf(sheet *xlsx.Sheet) (sample []row, width int, err error) {
	for size := 0; size < source.HeadSize; {
		number, cells, err := sheet.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, 0, err
		}
		sample = append(sample, row{line: number, cells: slices.Clone(cells)})
		width = max(width, len(cells))
		for _, cell := range cells {
			size += len(cell) + 1
		}
	}
	return sample, width, nil
}

// replay gives some rows, and then those of the sheet, if there is one.
func replay(rows []row, sheet *xlsx.Sheet) rowSource {
	return func() (r row, err error) {
		switch {
		case len(rows) > 0:
			r, rows = rows[0], rows[1:]
		case sheet != nil:
			r.line, r.cells, err = sheet.Next()
		default:
			err = io.EOF
		}
		return r, err
	}
}

// padded gives a row the empty cells at its end, which a workbook does not store.
func padded(cells []string, width int) []string {
	return append(cells, make([]string, max(0, width-len(cells)))...)
}

// widen adds columns without names, for a row that reaches further than the first rows did.
func (t *table) widen() {
	for i := len(t.header.names); i < len(t.cells); i++ {
		t.header.names = append(t.header.names, "")
		t.columns = append(t.columns, column{index: i, name: fmt.Sprint("column_", i+1)})
	}
}
