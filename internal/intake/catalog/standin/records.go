package standin

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// MARC makes MARCXML of a book. Each field is a tag and its subfields, as in "940 $bMAIN$cSTACKS".
func MARC(id, title string, fields ...string) string {
	record := marc.Record{Leader: "00000nam a2200000 a 4500", Fields: []marc.Field{{Tag: "001", Value: id}}}
	if title != "" {
		fields = append([]string{"245 $a" + title}, fields...)
	}
	for _, text := range fields {
		f := marc.Field{Tag: text[:3], Ind1: ' ', Ind2: ' '}
		for _, sub := range strings.Split(text, "$")[1:] {
			f.Subfields = append(f.Subfields, marc.Subfield{Code: rune(sub[0]), Value: sub[1:]})
		}
		record.Fields = append(record.Fields, f)
	}
	return string(record.AppendXML(nil))
}

// Book is MARC with one holding, whose id is 22 and the book's, and one item.
func Book(id, title string, fields ...string) string {
	return MARC(id, title, append(fields, "852 $bMAIN$cSTACKS$hPR1 .A1$822"+id, "940 $bMAIN$cSTACKS$hPR1 .A1$d0$e22"+id+"$p3"+id)...)
}

// Suppress marks a record as Alma does.
func Suppress(xml string) string { return strings.Replace(xml, "<leader>00000n", "<leader>00000d", 1) }

// PrimoMember is one file in a Primo drop. Without an MMS ID it is a deletion.
func PrimoMember(primoID, mmsID string) string {
	header, metadata := Header("urm_publish:"+primoID, "", mmsID == ""), ""
	if mmsID != "" {
		metadata = MARC(mmsID, "")
	}
	return "<OAI-PMH><ListRecords>" + Wrap(header, metadata) + "</ListRecords></OAI-PMH>"
}

// WriteDrop writes a tar.gz of files.
func WriteDrop(path string, members ...string) (err error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	for i, member := range members {
		headerErr := archive.WriteHeader(&tar.Header{Name: fmt.Sprint("part", i), Mode: 0o600, Size: int64(len(member))})
		_, writeErr := archive.Write([]byte(member))
		err = cmp.Or(err, headerErr, writeErr)
	}
	if err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	if err := zipper.Close(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o600)
}
