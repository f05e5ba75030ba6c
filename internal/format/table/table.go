// Package table reads CSV, TSV and workbooks, as databases, reference managers and
// spreadsheets save them.
package table

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/tagged"
	"github.com/shelfwire/shelfwire/internal/format/wos"
)

// Parser reads a table with a row of column names.
type Parser struct {
	// Columns maps a column's name to the key it fills, such as "title" or
	// "author". It comes before the known names, which still serve for the rest.
	Columns map[string]string
	// Survey, if it is set, is shown the columns of each table before its rows are read.
	Survey func([]Column)
	// TakesAnyHeader has the widest of the first rows serve where none has known names, for a survey.
	TakesAnyHeader bool
}

// Recognize reports whether a file has a header that p understands.
func (p Parser) Recognize(head source.Head) bool { return len(p.findHeader(head.Text).keys) > 0 }

// Width is the number of names in the header that p finds in a file.
func (p Parser) Width(head source.Head) int { return filled(p.findHeader(head.Text).names) }

// Parse implements format.Parser.
func (p Parser) Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error] {
	return func(yield func(bibjson.Record, error) bool) {
		t, err := p.open(ctx, r)
		if err != nil {
			yield(bibjson.Record{}, err)
			return
		}
		t.records(yield)
	}
}

// A table is a file or a sheet whose header has been read.
type table struct {
	Parser
	// row is the latest that nextRow has given.
	row
	nextRow rowSource
	header  header
	columns []column
	// styles are those of the columns of names, by index.
	styles         map[int]nameStyle
	splitNames     []splitName
	isWebOfScience bool
	// terms are what the columns are in Dublin Core, by index; nil if the header has none.
	terms []string
	// idColumn and revisionColumn are the indexes of IDKey and RevisionKey, or negative, and kinds the value of ColumnsKey.
	idColumn, revisionColumn int
	kinds                    string

	count        int
	hasShortRows bool
	isAhead      bool // the current row belongs to the next record
	builder      bibjson.Builder
}

func (p Parser) open(ctx context.Context, r io.Reader) (*table, error) {
	buffered := bufio.NewReaderSize(r, source.HeadSize)
	start, err := buffered.Peek(source.HeadSize)
	text, _ := io.ReadAll(source.Text(strings.NewReader(string(start)))) // reading from memory cannot fail
	h := p.findHeader(string(text))
	if len(h.keys)+len(h.names) == 0 {
		if err == nil || errors.Is(err, io.EOF) {
			first, _, _ := strings.Cut(source.NewHead(start).Text, "\n")
			err = fmt.Errorf("%w: the file starts %.100q; %s", ErrNoHeader, strings.TrimSpace(first), addHeader)
		}
		return nil, err
	}
	return p.newTable(h, h.body(ctx, strings.NewReader(string(text))), h.body(ctx, buffered))
}

const addHeader = "add a header, or map a column to title"

// newTable takes the first rows below the header, and all of them.
func (p Parser) newTable(h header, sample, body rowSource) (*table, error) {
	if err := p.checkMapping(h); err != nil && !h.isDownward {
		return nil, source.Stop(h.line, 0, err)
	}
	t := &table{
		Parser:         p,
		nextRow:        body,
		header:         h,
		columns:        p.columns(h.names),
		styles:         make(map[int]nameStyle),
		isWebOfScience: len(p.Columns) == 0 && slices.Contains(h.names, "PT") && slices.Contains(h.names, "SO"),
	}
	t.findTerms()
	t.noteExport()
	t.splitNames = findSplitNames(h.names, t.columns)
	if p.Survey != nil && !h.isDownward {
		var columns []Column
		columns, sample = t.survey(sample)
		p.Survey(columns)
	}
	t.noteStyles(sample)
	return t, nil
}

// body returns the rows of a text that are below the header.
func (h header) body(ctx context.Context, r io.Reader) rowSource {
	body := rows{lines: source.NewLines(ctx, r), separator: h.separator}
	for body.line < h.line {
		if err := body.next(); err != nil && !errors.Is(err, errUnclosed) {
			break // the next call meets the error again
		}
	}
	body.width = len(h.names)
	return body.read
}

func (t *table) records(yield func(bibjson.Record, error) bool) {
	next := t.next
	if t.header.isDownward {
		next = t.nextDownward
	}
	for {
		record, err := next()
		if errors.Is(err, io.EOF) || !yield(record, err) || err != nil && !source.IsSkipped(err) {
			return
		}
	}
}

func (t *table) advance() (err error) {
	t.row, err = t.nextRow()
	return err
}

var (
	errNoWork = errors.New("the row has no title, author or identifier")
	errFooter = errors.New("the row is a note or a total, not a record")
	totalRow  = regexp.MustCompile(`(?i)^\W*(?:grand )?(?:totals?|sum)[\W\d]*$`)
)

// isFooter reports whether the row is a line of prose, or a sum of the columns.
func (t *table) isFooter() bool {
	if len(t.cells) == 1 {
		return len(t.header.names) > 2
	}
	return len(t.cells[0]) <= len("grand total:") && totalRow.MatchString(t.cells[0]) && totalRow.MatchString(strings.Join(t.cells, " "))
}

func (t *table) next() (bibjson.Record, error) {
	err := t.advance()
	// A header comes again where exports were joined.
	for err == nil && (isEmpty(t.cells) || slices.Equal(t.cells, t.header.names)) {
		err = t.advance()
	}
	if errors.Is(err, io.EOF) {
		return bibjson.Record{}, io.EOF
	}
	t.count++
	width := len(t.header.names)
	switch {
	case errors.Is(err, errUnclosed):
		return bibjson.Record{}, source.Skip(t.line, t.count, err)
	case err != nil:
		return bibjson.Record{}, source.Stop(t.line, t.count, err)
	case len(t.cells) > width && t.header.separator == 0:
		t.widen()
	case len(t.cells) > width && !isEmpty(t.cells[width:]):
		return bibjson.Record{}, source.Skip(t.line, t.count, fmt.Errorf(
			"the row has %d cells and the header %d; a cell that holds %q must be in quotation marks", len(t.cells), width, t.header.separator))
	case len(t.cells) < width && t.isUnended && !t.hasShortRows && t.count > 1 && t.header.names[len(t.cells)] != "":
		return bibjson.Record{}, source.Stop(t.line, t.count, fmt.Errorf(
			"%w: its last row has %d of %d cells", source.ErrCutOff, len(t.cells), width))
	case t.isFooter():
		return bibjson.Record{}, source.Skip(t.line, t.count, errFooter)
	}
	t.hasShortRows = t.hasShortRows || len(t.cells) < width
	t.build(t.cells)
	record, err := t.builder.Finish()
	if errors.Is(err, bibjson.ErrLists) {
		return bibjson.Record{}, source.Skip(t.line, t.count, err)
	}
	isExported := record.Fields.Get(IDKey) != ""
	if isExported && isMistypedYear(record.Year) {
		return bibjson.Record{}, source.Skip(t.line, t.count, fmt.Errorf("%.20s is not a year, so the record stays as it is", record.Year))
	}
	if !isExported && record.Title == "" && record.Booktitle == "" && len(record.Author)+len(record.Editor)+len(record.Identifier) == 0 {
		return bibjson.Record{}, source.Skip(t.line, t.count, errNoWork)
	}
	return record, nil
}

func (t *table) build(cells []string) {
	b := &t.builder
	if t.isWebOfScience {
		var entry tagged.Record
		for i, cell := range cells[:min(len(cells), len(t.header.names))] {
			entry = append(entry, tagged.Field{Tag: t.header.names[i], Value: strings.TrimSpace(cell)})
		}
		wos.Build(entry, b)
		return
	}
	if t.terms != nil {
		t.buildDublinCore(cells)
	}
	filled := "" // the key that the last cell went to
	for _, c := range t.columns {
		if c.index >= len(cells) || c.isNamePart || c.isTerm || c.isIgnored {
			continue
		}
		switch cell := unwrap(cells[c.index]); {
		case cell == "" || isPlaceholder(cell) && c.key != "title":
		case t.addRecordID(b, c, cell, cells) && c.isExtra:
		// "Source" beside a journal column names the database.
		case c.key == "" || c.isExtra && (c.key == filled || c.name == "source"):
			b.Keep(bibjson.Field{Key: c.name, Value: cell})
		default:
			t.addCell(b, c, cell)
			filled = c.key
		}
	}
	t.addSplitNames(b, cells)
}
