package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
)

func TestDublinCoreAsRepositoriesWriteIt(t *testing.T) {
	const deposit = "date=2018-11-27T01:39:58Z"
	cases := []struct{ elements, path, want string }{
		{"type=info:eu-repo/semantics/article|type=info:eu-repo/semantics/publishedVersion", "[type,subject]", "[article]"},
		{"type=Article|source=Mud; Vol. 3 No. 2 (2019); 12-20", "[journal.name,volume,number,pages]", "[Mud 3 2 12-20]"},
		{"type=Thesis|type=info:eu-repo/semantics/masterThesis", "type", "mastersthesis"},
		{"type=Book Section|type=PeerReviewed", "[type,subject.#.name]", "[incollection [Book Section]]"},
		{"type=Conference or Workshop Item", "type", "inproceedings"},
		{"type=Text|type=Technical Report", "type", "techreport"},
		{"type=http://purl.org/coar/resource_type/c_ddb1", "type", "dataset"},
		{deposit + "|" + deposit + "|date=2019-03|date=info:eu-repo/date/embargoEnd/2017-01-01", "year", "2019"},
		{deposit + "|" + deposit, "[year]", "[]"},
		{"creator=Berg, Åse|contributor=Holm, Bo", "[author.#.name,contributor.#.name]", "[[Berg, Åse] [Holm, Bo]]"},
	}
	l := newLibrary(t, "oai: {url: PEERS/oai}")
	l.alma.Prefix = "oai_dc"
	for i, c := range cases {
		var xml strings.Builder
		for element := range strings.SplitSeq(fmt.Sprintf("title=Work %d|%s", i, c.elements), "|") {
			name, value, _ := strings.Cut(element, "=")
			fmt.Fprintf(&xml, "<dc:%s>%s</dc:%[1]s>", name, value)
		}
		l.put(i+1, `<oai_dc:dc xmlns:dc="http://purl.org/dc/elements/1.1/">`+xml.String()+"</oai_dc:dc>")
	}
	l.run(catalog.Done)
	records := l.records()
	for i, c := range cases {
		record := records.Get(fmt.Sprintf(`#(title=="Work %d").bibjson`, i))
		if got := fmt.Sprint(record.Get(c.path).Value()); got != c.want {
			t.Errorf("%s: %s is %s, want %s", c.elements, c.path, got, c.want)
		}
	}
}
