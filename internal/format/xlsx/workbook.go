// Package xlsx reads and writes the cells of Excel workbooks, a row at a time. The usual
// libraries hold a workbook's strings or its packed bytes in memory; this holds neither.
package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Signature starts a workbook, as it does any zip.
const Signature = "PK\x03\x04"

// ErrNoWorkbook says that a file is something else, or a workbook that has lost its end.
var ErrNoWorkbook = errors.New("the file is not a whole .xlsx workbook")

// Recognize is for a file that has been unpacked, so that the only zip left is a workbook.
func Recognize(head source.Head) bool { return bytes.HasPrefix(head.Bytes, []byte(Signature)) }

// IsWorkbook tells one from other zips and other office documents.
func IsWorkbook(archive *zip.Reader) bool { return slices.ContainsFunc(archive.File, isMainPart) }

func isMainPart(f *zip.File) bool {
	name := partName(f.Name)
	return strings.HasPrefix(name, "xl/workbook") && path.Ext(name) == ".xml"
}

// partName allows for the writers that use capitals, backslashes or a leading slash.
func partName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// A Workbook is an open file. It must be closed.
type Workbook struct {
	Sheets []*Sheet

	ctx     context.Context
	spool   *source.Spool
	parts   map[string]*zip.File
	strings sharedStrings
	// formats are those of the cells' styles, by number.
	formats []numberFormat
	is1904  bool
	// room is what is left of limit. A shared string counts each time that it is used.
	limit, room int64
}

// Open reads all of a workbook but its sheets. limit bounds its unpacked size.
func Open(ctx context.Context, r io.Reader, limit int64) (*Workbook, error) {
	w := &Workbook{ctx: ctx, spool: source.NewSpool(r), parts: map[string]*zip.File{}, limit: limit, room: limit}
	if err := w.open(); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close removes the temporary files.
func (w *Workbook) Close() error { return errors.Join(w.spool.Close(), w.strings.close()) }

func (w *Workbook) open() error {
	size, err := w.spool.Size()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(w.spool, size)
	if err != nil || !IsWorkbook(archive) {
		return ErrNoWorkbook
	}
	for _, f := range archive.File {
		w.parts[partName(f.Name)] = f
	}
	main := partName(archive.File[slices.IndexFunc(archive.File, isMainPart)].Name)
	sheets, err := w.readRelations(main)
	if err != nil {
		return err
	}
	return w.each(main, func(xml *xmlstream.Reader) error {
		if string(xml.Name()) == "workbookPr" {
			w.is1904 = slices.Contains([]string{"1", "true"}, string(xml.Attr("date1904")))
		} else if part := sheets[string(xml.Attr("id"))]; part != "" { // or else it is a chart
			isHidden := strings.HasSuffix(strings.ToLower(string(xml.Attr("state"))), "hidden")
			w.Sheets = append(w.Sheets, &Sheet{Name: string(xml.Attr("name")), IsHidden: isHidden, book: w, part: part})
		}
		return checkCount(len(w.Sheets))
	}, "workbookPr", "sheet")
}

// readRelations reads the strings and the styles, and gives the part of each sheet by its id.
func (w *Workbook) readRelations(main string) (map[string]string, error) {
	sheets := map[string]string{}
	var stringsPart, stylesPart string
	err := w.each("xl/_rels/"+path.Base(main)+".rels", func(xml *xmlstream.Reader) error {
		target := string(xml.Attr("Target"))
		if !strings.HasPrefix(target, "/") {
			target = path.Join("xl", target)
		}
		switch path.Base(string(xml.Attr("Type"))) {
		case "worksheet":
			sheets[string(xml.Attr("Id"))] = partName(target)
		case "sharedStrings":
			stringsPart = partName(target)
		case "styles":
			stylesPart = partName(target)
		}
		return checkCount(len(sheets))
	}, "Relationship")
	if err == nil && w.parts[stringsPart] != nil {
		err = w.readStrings(stringsPart)
	}
	if err == nil && w.parts[stylesPart] != nil {
		err = w.readStyles(stylesPart)
	}
	return sheets, err
}

// checkCount bounds the sheets and the styles, which are held in memory. Excel allows 65,490 styles.
func checkCount(count int) error {
	const most = 70_000
	if count > most {
		return fmt.Errorf("%w of %d sheets or styles in a workbook", source.ErrLimit, most)
	}
	return nil
}

func (w *Workbook) spend(size int64) error {
	if size < 0 || size > w.room {
		return fmt.Errorf("%w of %d MB when unpacked", source.ErrLimit, w.limit>>20)
	}
	w.room -= size
	return w.ctx.Err()
}

func (w *Workbook) openPart(name string) (*xmlstream.Reader, error) {
	part := w.parts[name]
	if part == nil {
		return nil, fmt.Errorf("%w: it lacks %.100s", ErrNoWorkbook, name)
	}
	if err := w.spend(int64(part.UncompressedSize64)); err != nil { // the zip reader holds a part to its stated size
		return nil, err
	}
	content, err := part.Open() // closing it would free nothing
	if err != nil {
		return nil, damaged(err)
	}
	return xmlstream.NewReader(content), nil
}

// each visits the start of the elements with some names in a part.
func (w *Workbook) each(part string, visit func(*xmlstream.Reader) error, names ...string) error {
	xml, err := w.openPart(part)
	for err == nil {
		if err = cmp.Or(w.ctx.Err(), damaged(xml.Find(names...))); err == nil {
			err = visit(xml)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// damaged takes away the line of an error in XML, which would pass for a row.
func damaged(err error) error {
	if placed, ok := errors.AsType[*source.Error](err); ok {
		return fmt.Errorf("the workbook cannot be read: %w", placed.Err)
	}
	return err
}
