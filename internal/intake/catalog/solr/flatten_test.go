package solr_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/catalog/solr"
)

func TestArgotIsFlattenedAndSuffixed(t *testing.T) {
	for argot, want := range map[string]string{
		`{"id":"A1","rollup_id":"OCLC1","mms_id":["99"],"language":["Danish","English"],"publication_year":[1999],"lcc_top":[]}`: `{"id":"A1","rollup_id":"OCLC1",` +
			`"mms_id_a":"99","language_f_stored":["Danish","English"],"publication_year_isort_stored":"1999"}`,
		`{"title_main":[{"value":"Mir"},{"value":"Мир","lang":"rus"}]}`: `{"title_main_t_stored_single":"Mir / Мир","title_main_indexed_t":"Mir",` +
			`"title_suggest":["Mir","Мир"],"title_main_rus_v":"Мир"}`,
		`{"local_id":{"value":"A1","other":[]},"isbn":[{"number":"1","qualifying_info":"pbk"},{"number":"2","qualifying_info":""}]}`: `{"local_id_str_stored_single":"A1",` +
			`"isbn_number_isbn_stored":["1","2"],"isbn_qualifying_info_t_stored":["pbk",""]}`,
		`{"items":["{\"loc_b\":\"X\"}"],"publisher":[{"value":"書局","lang":"cjk"}]}`: `{"items_str_stored":"{\"loc_b\":\"X\"}","publisher_cjk_v":"書局"}`,
		`{"note_general":[{"label":"Cast","value":"A"},{"value":"B","indexed":"false"},{"indexed_value":"C"}]}`: `{"note_general_a":["Cast: A","B"],` +
			`"note_general_indexed_t":["A","C"]}`,
		`{"misc_id":[{"value":"1","type":"LCCN","qual":"old"},{"value":"2","display":"false"}]}`: `{"misc_id_a":"LCCN: 1 (old)","misc_id_indexed_str":["1","2"]}`,
		`{"names":[{"name":"Eliot","rel":["author","editor"],"type":"creator"}]}`: `{"names_a":"{\"name\":\"Eliot\",\"rel\":\"author, editor\"}",` +
			`"names_creator_t":"Eliot","author_suggest":"Eliot","author_facet_f":"Eliot"}`,
		`{"related_work":[{"type":"later","author":"X","title":["A.","B."],"issn":"1"}]}`: `{"later_work_a":"{\"author\":\"X\",\"title\":[\"A.\",\"B.\"],\"issn\":\"1\"}",` +
			`"later_work_indexed_t":"X A. B.","later_author_t":"X","later_title_t":"A. B.","later_issn_num":"1"}`,
		`{"title_variant":[{"type":"former","value":"Old","issn":"1"}]}`: `{"title_former_a":"Old. ISSN: 1","title_former_indexed_t":"Old","title_former_issn_num":"1"}`,
	} {
		if got := string(solr.AppendDocument(nil, argot)); got != want {
			t.Errorf("%s\n got %s\nwant %s", argot, got, want)
		}
	}
}
