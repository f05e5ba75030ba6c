package marc

import (
	"cmp"

	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// XMLStart and XMLEnd enclose the records of a MARCXML file.
const (
	XMLStart = `<?xml version="1.0" encoding="UTF-8"?>` + "\n<collection" + xmlNamespace + ">\n"
	XMLEnd   = "</collection>\n"

	xmlNamespace = ` xmlns="http://www.loc.gov/MARC21/slim"`
)

// ExchangeStart begins a MarcXchange file, which XMLEnd ends.
const ExchangeStart = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<collection xmlns="info:lc/xmlns/marcxchange-v1">` + "\n"

// AppendExchange appends the record as a MarcXchange element, which can hold any dialect.
func (r *Record) AppendExchange(dst []byte) []byte {
	leader := r.Leader
	if len(leader) != leaderSize {
		leader = r.conformingLeader()
	}
	dst = xmlstream.AppendText(append(dst, `<record format="`...), cmp.Or(string(r.Dialect), "MARC21"))
	return r.appendXMLContent(append(dst, `" type="Bibliographic">`...), leader)
}

// AppendXML appends the record as a MARCXML element, without the characters that XML forbids.
func (r *Record) AppendXML(dst []byte) []byte {
	return r.appendXMLContent(append(dst, "<record"+xmlNamespace+">"...), r.Leader)
}

func (r *Record) appendXMLContent(dst []byte, leader string) []byte {
	dst = append(xmlstream.AppendText(append(dst, "<leader>"...), leader), "</leader>"...)
	for i := range r.Fields {
		f := &r.Fields[i]
		if f.IsControl() {
			dst = xmlstream.AppendText(append(dst, `<controlfield tag="`...), f.Tag)
			dst = append(xmlstream.AppendText(append(dst, `">`...), f.Value), "</controlfield>"...)
			continue
		}
		dst = xmlstream.AppendText(append(dst, `<datafield tag="`...), f.Tag)
		dst = xmlstream.AppendRune(append(dst, `" ind1="`...), rune(f.Ind1))
		dst = append(xmlstream.AppendRune(append(dst, `" ind2="`...), rune(f.Ind2)), `">`...)
		for _, sub := range f.Subfields {
			dst = xmlstream.AppendRune(append(dst, `<subfield code="`...), sub.Code)
			dst = append(xmlstream.AppendText(append(dst, `">`...), sub.Value), "</subfield>"...)
		}
		dst = append(dst, "</datafield>"...)
	}
	return append(dst, "</record>"...)
}
