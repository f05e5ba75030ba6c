package table

import "testing"

func TestPagesAreRestoredFromADateThatHasOneReading(t *testing.T) {
	for cell, want := range map[string]string{
		"Oct-20": "10-20", "20-Oct": "10-20", "okt-35": "10-35", "12-May": "", "09-May": "5-9", "05-Dec": "", "01. Dez": "1-12",
		"27-Mar": "3-27", "Sep-21": "9-21", "21-Sep": "", "2020-10-01": "", "20/10/2026": "",
	} {
		if got, isDate := restorePages(cell); got != want || !isDate {
			t.Errorf("%s gives %q, %t, want %q", cell, got, isDate, want)
		}
	}
	for _, cell := range []string{"10-20", "xii-20", "S12-S20", "e1234", "12 pp", "1999-2004", "Art 12"} {
		if IsDate(cell) {
			t.Errorf("%s is taken for a date", cell)
		}
	}
}
