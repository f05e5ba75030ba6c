package bibjson

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseNames(t *testing.T) {
	for list, want := range map[string]string{
		"Darwin, Charles":                                "Darwin, Charles",
		"Lloyd George, David":                            "Lloyd George, David",
		"van der Waals, Johannes Diderik":                "van der Waals, Johannes Diderik",
		"Darwin CR, Wallace AR.":                         "Darwin, CR|Wallace, AR",
		"Darwin C.R., De Vries H.":                       "Darwin, C.R.|De Vries, H.",
		"Darwin, C. R., Wallace, A., & Gray, A.":         "Darwin, C. R.|Wallace, A.|Gray, A.",
		"Darwin, Charles, Gray, Asa":                     "Darwin, Charles|Gray, Asa",
		"Darwin, Charles, 1809-1882":                     "Darwin, Charles, 1809-1882",
		"Darwin, Charles, 1809-1882, Gray, Asa, b. 1810": "Darwin, Charles, 1809-1882|Gray, Asa, b. 1810",
		"Darwin, Charles and Gray, Asa":                  "Darwin, Charles|Gray, Asa",
		"C. R. Darwin; J.-B. Lamarck; ":                  "Darwin, C. R.|Lamarck, J.-B.",
		"Charles Darwin,Asa Gray":                        "Charles Darwin|Asa Gray",
		"Charles Darwin, Asa Gray and Karl Marx":         "Charles Darwin|Asa Gray|Karl Marx",
		"Holmes, Oliver W., Jr.":                         "Holmes, Oliver W., Jr.",
		"Holmes OW Jr, Gray A":                           "Holmes, OW, Jr|Gray, A",
		"Holm, Anna og Berg, Bo":                         "Holm, Anna|Berg, Bo",
		"Anna Holm, Bo Berg und Karl Marx":               "Anna Holm|Bo Berg|Karl Marx",
		"Institut for Nordiske Studier og Anvendt Sprog": "Institut for Nordiske Studier og Anvendt Sprog",
		"Department of Health and Human Services":        "Department of Health and Human Services",
		"Gray, Asa; Owen, Richard & Lyell, Charles":      "Gray, Asa|Owen, Richard|Lyell, Charles",
		"Asa Gray; Richard Owen and Charles Lyell":       "Asa Gray|Richard Owen|Charles Lyell",
		"Gray, Asa; and Owen, Richard":                   "Gray, Asa|Owen, Richard",
		"Gray, A.; Natural History and Science Society":  "Gray, A.|Natural History and Science Society",
		"C.R., Darwin, Charles Robert; A., Gray":         "Darwin, Charles Robert|Gray, A.",
		"E., Pardo Bazán, Emilia Antonia":                "Pardo Bazán, Emilia Antonia",
		"Gray A, Owen R, et al.":                         "Gray, A|Owen, R",
		"Gray, Asa; Owen, Richard; et al":                "Gray, Asa|Owen, Richard",
		"Holm, Anna m.fl.":                               "Holm, Anna",
		"Holm, U.A.":                                     "Holm, U.A.",
		"Gray, A., Owen, R., ... Lyell, C.":              "Gray, A.|Owen, R.|Lyell, C.",
		"Gray A, Owen R; Lyell C":                        "Gray, A|Owen, R|Lyell, C",
		"Gray A, Owen R & Lyell C, Holm A":               "Gray, A|Owen, R|Lyell, C|Holm, A",
		"O.W., Holmes, Oliver W., Jr.":                   "Holmes, Oliver W., Jr.",
		"Ministry of Health, Labour and Welfare":         "Ministry of Health, Labour and Welfare",
		"Food and Drug Administration":                   "Food and Drug Administration",
	} {
		var names []string
		for _, person := range ParseNames(list) {
			names = append(names, person.Name)
		}
		if got := strings.Join(names, "|"); got != want {
			t.Errorf("ParseNames(%q) = %q, want %q", list, got, want)
		}
	}
}

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"1859-11-24": {
			"1859-11-24", "1859/11/24/", "24 Nov 1859", "November 24, 1859", "1859 Nov 24", "24.11.1859",
			"11/24/1859", "24/11/1859", "24-Nov-1859", "18591124", "1859-11-24 00:00:00",
		},
		"1859-11":      {"1859/11//", "Nov. 1859", "11/1859"},
		"1859-03-04":   {"4.3.1859", "4 March 1859"},
		"4/3/1859":     {"4/3/1859"},
		"Spring 1859":  {"Spring 1859"},
		"1859 Nov-Dec": {"1859 Nov-Dec"},
		"1859-60":      {"1859-60"},
		"":             {"1859", "1859///"},
	} {
		for _, spelling := range spellings {
			for _, key := range []string{"year", "date"} {
				var b Builder
				b.Add(key, spelling)
				if record, _ := b.Finish(); record.Year != "1859" || record.Fields.Get("date") != want {
					t.Errorf("%s %q gives %s, want the date %q", key, spelling, record.AppendJSON(nil), want)
				}
			}
		}
	}
}

func TestBuilder(t *testing.T) {
	for _, c := range []struct {
		fields []string
		want   string
	}{
		{[]string{"title", " Se\u0301rie\u00a0 \t I\r\n"}, `"title":"Série I"`},
		{[]string{"title", "A", "title", "A", "title", "B"}, `"title":"A","other_title":"B"`},
		{[]string{"title", "CO<inf>2</inf> &amp; <i>E. coli</i>, R&D"}, `"title":"CO2 & E. coli, R&D"`},
		{[]string{"title", "The <b> tag, p<0.05"}, `"title":"The <b> tag, p<0.05"`},
		{[]string{"year", "in press"}, `"year":"in press"`},
		{[]string{"year", "in press", "date", "1900"}, `"year":"1900","other_year":"in press"`},
		{[]string{"last_page", "9", "first_page", "1", "pages", "1 – 9"}, `"pages":"1-9"`},
		{[]string{"doi", "DOI: 10.5555/a.", "doi", "https://doi.org/10.5555%2FA"}, `"identifier":[{"type":"doi","id":"10.5555/a"}]`},
		{[]string{"doi", "none"}, `"other_doi":"none"`},
		{[]string{"url", "http://dx.doi.org/10.5555/a"}, `"identifier":[{"type":"doi","id":"10.5555/a"}],"link":[{"url":"http://dx.doi.org/10.5555/a"}]`},
		{[]string{"url", "http://example.org/1; http://example.org/2"}, `"link":[{"url":"http://example.org/1"},{"url":"http://example.org/2"}]`},
		{[]string{"standard_number", "0028 0836, R-12"}, `"identifier":[{"type":"issn","id":"0028-0836"}],"other_standard_number":"R-12"`},
		{[]string{"keywords", "a (b, c), d"}, `"keyword":["a (b, c)","d"]`},
		{[]string{"z", "1", "link", "2", "z", "3"}, `"other_link":"2","z":["1","3"]`},
	} {
		var b Builder
		for i := 0; i < len(c.fields); i += 2 {
			b.Add(c.fields[i], c.fields[i+1])
		}
		record, _ := b.Finish()
		if diff := cmp.Diff(`{"type":"misc",`+c.want+`}`, string(record.AppendJSON(nil))); diff != "" {
			t.Errorf("%q (-want +got):\n%s", c.fields, diff)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("1234567  8 \t9\r\n\u00a0e\u0301 !")
	f.Fuzz(func(t *testing.T, text string) {
		got := Clean(text)
		if strings.Contains(got, "  ") || strings.ContainsFunc(got, func(r rune) bool { return r < ' ' && r != '\n' }) {
			t.Errorf("Clean(%q) = %q", text, got)
		}
	})
}

func TestAMadeUpKeyLeavesAnothersOwnAlone(t *testing.T) {
	var keys CitationKeys
	made := keys.Next(&Record{Title: "Tides", Author: ParseNames("Holm, Anna"), Year: "2020"})
	if own := keys.Next(&Record{ID: "holm2020"}); own != "holm2020" || !strings.HasPrefix(made, "holm2020_") {
		t.Errorf("the keys are %s and %s", made, own)
	}
}

func TestASuffixIsNoGivenName(t *testing.T) {
	people := ParseNames("Martin Luther King, Jr.")
	if len(people) != 1 || people[0].Name != "Martin Luther King, Jr." || people[0].Firstname != "" {
		t.Errorf("got %+v", people)
	}
}
