package marc_test

import (
	"encoding/xml"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

func TestWrittenXMLKeepsTextAndDropsWhatXMLForbids(t *testing.T) {
	record := marc.Record{Leader: "00000nam", Fields: []marc.Field{
		{Tag: "001", Value: "a<1"},
		{Tag: "245", Ind1: '"', Ind2: ' ', Subfields: []marc.Subfield{{Code: '&', Value: "Tom & \"Åse\"\x1a\uFFFE\r\n<3"}}},
	}}
	var read struct {
		Control string `xml:"record>controlfield"`
		Field   struct {
			Ind1 string `xml:"ind1,attr"`
			Text string `xml:"subfield"`
		} `xml:"record>datafield"`
	}
	err := xml.Unmarshal(append(record.AppendXML([]byte(marc.XMLStart)), marc.XMLEnd...), &read)
	if err != nil || read.Control != "a<1" || read.Field.Ind1 != `"` || read.Field.Text != "Tom & \"Åse\"\r\n<3" {
		t.Errorf("read %+v, %v", read, err)
	}
}
