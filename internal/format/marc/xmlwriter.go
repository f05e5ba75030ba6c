package marc

import "unicode/utf8"

// XMLStart and XMLEnd enclose the records of a MARCXML file.
const (
	XMLStart = `<?xml version="1.0" encoding="UTF-8"?>` + "\n<collection" + xmlNamespace + ">\n"
	XMLEnd   = "</collection>\n"

	xmlNamespace = ` xmlns="http://www.loc.gov/MARC21/slim"`
)

// AppendXML appends the record as a MARCXML element, without the characters that XML forbids.
func (r *Record) AppendXML(dst []byte) []byte {
	dst = append(appendXMLText(append(dst, "<record"+xmlNamespace+"><leader>"...), r.Leader), "</leader>"...)
	for i := range r.Fields {
		f := &r.Fields[i]
		if f.IsControl() {
			dst = appendXMLText(append(dst, `<controlfield tag="`...), f.Tag)
			dst = append(appendXMLText(append(dst, `">`...), f.Value), "</controlfield>"...)
			continue
		}
		dst = appendXMLText(append(dst, `<datafield tag="`...), f.Tag)
		dst = appendXMLRune(append(dst, `" ind1="`...), rune(f.Ind1))
		dst = append(appendXMLRune(append(dst, `" ind2="`...), rune(f.Ind2)), `">`...)
		for _, sub := range f.Subfields {
			dst = appendXMLRune(append(dst, `<subfield code="`...), sub.Code)
			dst = append(appendXMLText(append(dst, `">`...), sub.Value), "</subfield>"...)
		}
		dst = append(dst, "</datafield>"...)
	}
	return append(dst, "</record>"...)
}

func appendXMLText(dst []byte, text string) []byte {
	for _, c := range text {
		if c > '>' && c < utf8.RuneSelf || c == ' ' {
			dst = append(dst, byte(c))
		} else {
			dst = appendXMLRune(dst, c)
		}
	}
	return dst
}

var xmlEntities = [...]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\t': "&#9;", '\n': "&#10;", '\r': "&#13;"}

func appendXMLRune(dst []byte, c rune) []byte {
	switch {
	case int(c) < len(xmlEntities) && xmlEntities[c] != "":
		return append(dst, xmlEntities[c]...)
	case c < ' ', c == 0xFFFE, c == 0xFFFF:
		return dst
	}
	return utf8.AppendRune(dst, c)
}
