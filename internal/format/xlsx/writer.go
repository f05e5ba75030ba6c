package xlsx

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// MediaType is that of a workbook.
const MediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

const (
	declaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas     = "http://schemas.openxmlformats.org/"
	mainSpace   = ` xmlns="` + schemas + `spreadsheetml/2006/main"`
	relations   = schemas + "officeDocument/2006/relationships"
	partType    = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	// The header stays in view.
	sheetStart = declaration + "<worksheet" + mainSpace + `><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` +
		`<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>`
	sheetEnd = "</sheetData></worksheet>"

	// Every cell has the format for text, 49, so that an ISBN stays whole when it is edited. Style 2 is bold.
	styles = "<styleSheet" + mainSpace + `><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
)

// AppendRow appends cells of text as one line for a Writer. A text that is too long for a cell is cut, and ends in "…".
func AppendRow(dst []byte, cells []string) []byte { return appendRow(dst, cells, "1") }

func appendRow(dst []byte, cells []string, style string) []byte {
	dst = append(dst, "<row>"...)
	for _, cell := range cells {
		if cell == "" {
			dst = append(dst, "<c/>"...)
			continue
		}
		if len(cell) > maxCell {
			if units := utf16.Encode([]rune(cell)); len(units) > maxCell {
				cell = string(utf16.Decode(units[:maxCell-1])) + "…"
			}
		}
		if strings.Contains(cell, "_x") {
			cell = escaped.ReplaceAllString(cell, "_x005F$0")
		}
		dst = append(append(append(dst, `<c s="`...), style...), `" t="inlineStr"><is><t>`...)
		dst = append(xmlstream.AppendText(dst, cell), "</t></is></c>"...)
	}
	return append(dst, "</row>\n"...)
}

// A Writer packs the lines of AppendRow into a workbook. It begins another sheet when one is full.
type Writer struct {
	archive *zip.Writer
	header  []byte
	sheet   io.Writer
	// rows counts those of the last sheet.
	sheets, rows int
}

// NewWriter returns a Writer that has written nothing yet. Each sheet begins with the headings.
func NewWriter(w io.Writer, headings []string) *Writer {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	return &Writer{archive: archive, header: appendRow([]byte(sheetStart), headings, "2")}
}

// Write takes whole lines.
func (w *Writer) Write(lines []byte) (int, error) {
	for line := range bytes.Lines(lines) {
		if w.sheet == nil || w.rows == maxRows {
			if err := w.nextSheet(); err != nil {
				return 0, err
			}
		}
		w.rows++
		if _, err := w.sheet.Write(line); err != nil {
			return 0, err
		}
	}
	return len(lines), nil
}

func (w *Writer) nextSheet() (err error) {
	if w.sheet != nil {
		if _, err := io.WriteString(w.sheet, sheetEnd); err != nil {
			return err
		}
	}
	w.sheets++
	w.rows = 1
	if w.sheet, err = w.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", w.sheets)); err != nil {
		return err
	}
	_, err = w.sheet.Write(w.header)
	return err
}

// Close writes the parts that list the sheets. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.sheet == nil {
		if err := w.nextSheet(); err != nil {
			return err
		}
	}
	if _, err := io.WriteString(w.sheet, sheetEnd); err != nil {
		return err
	}
	for _, part := range w.otherParts() {
		content, err := w.archive.Create(part.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(content, declaration+part.xml); err != nil {
			return err
		}
	}
	return w.archive.Close()
}

type part struct{ name, xml string }

func (w *Writer) otherParts() []part {
	perSheet := func(template string) string {
		var all strings.Builder
		for number := 1; number <= w.sheets; number++ {
			fmt.Fprintf(&all, template, number)
		}
		return all.String()
	}
	related := func(list string) string {
		return `<Relationships xmlns="` + schemas + `package/2006/relationships">` + list + "</Relationships>"
	}
	return []part{
		{"xl/styles.xml", styles},
		{"xl/workbook.xml", "<workbook" + mainSpace + ` xmlns:r="` + relations + `"><bookViews><workbookView/></bookViews><sheets>` +
			perSheet(`<sheet name="Records %[1]d" sheetId="%[1]d" r:id="rId%[1]d"/>`) + "</sheets></workbook>"},
		{"xl/_rels/workbook.xml.rels", related(`<Relationship Id="rId0" Type="` + relations + `/styles" Target="styles.xml"/>` +
			perSheet(`<Relationship Id="rId%[1]d" Type="`+relations+`/worksheet" Target="worksheets/sheet%[1]d.xml"/>`))},
		{"_rels/.rels", related(`<Relationship Id="rId1" Type="` + relations + `/officeDocument" Target="xl/workbook.xml"/>`)},
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + partType + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + partType + `styles+xml"/>` +
			perSheet(`<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="`+partType+`worksheet+xml"/>`) + "</Types>"},
	}
}
