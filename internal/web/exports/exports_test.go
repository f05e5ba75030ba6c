package exports_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/outlet/export"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const fromMARC = "=LDR  00000nam a2200000 a 4500\n=001  77\n=245  10$aApples\n"

func TestACollectionASearchAndARecordAreDownloads(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, hubtest.Works(1, 1100))
	hub.Load(t, upload.Upload{Collection: "Hidden"}, hubtest.Works(5000, 5001))

	whole := hub.Get(t, "/export/bibtex?collection=papers").Want(t, http.StatusOK)
	if count, disposition := strings.Count(whole.Body, "@book{"), whole.Header.Get("Content-Disposition"); count != 1100 || disposition != "attachment; filename=papers.bib" {
		t.Errorf("%d entries as %s", count, disposition)
	}
	if got := hub.Get(t, "/export/bibjson?collection=papers"); got.Get("metadata.label").Str != "Papers" || got.Get("records.#").Int() != 1100 {
		t.Errorf("BibJSON: %.300s", got.Body)
	}
	hub.Get(t, "/export/ris?q=author7").Want(t, http.StatusOK, "TI  - Work 7\r\n").WantNone(t, "Work 8")
	hub.Get(t, "/export/csv").Want(t, http.StatusOK, "Work 1100").WantNone(t, "Work 5000")
	hub.Get(t, "/export/csl-json?q=nothing").Want(t, http.StatusOK, "[\n\n]")
	hub.Get(t, "/export/csv?collection=hidden").Want(t, http.StatusNotFound)
	hub.Get(t, "/collections/papers").Want(t, http.StatusOK, `href="/export/ris?collection=papers"`).WantNone(t, "MARCXML")
	hub.Get(t, "/search?q=work&type=book").Want(t, http.StatusOK, `href="/export/csv?q=work&amp;type=book"`)
	hub.Get(t, "/export/word").Want(t, http.StatusBadRequest, "Choose one of bibtex")
	hub.Get(t, "/export/marcxml?collection=papers").Want(t, http.StatusBadRequest, "none of these did")

	hidden := hub.Do(t, `{ records(collection: "hidden", first: 1) { nodes { id ris: export(format: RIS) marc: export(format: MARC21) }
		exportUrl(format: CSL_JSON) } }`, nil)
	if record := hidden.Get("records.nodes.0"); !strings.Contains(record.Get("ris").Str, "Work 5000") || record.Get("marc").Raw != "null" {
		t.Errorf("in GraphQL: %s", record)
	}
	hub.Page(t, strings.TrimPrefix(hidden.Get("records.exportUrl").Str, hub.URL)).Want(t, http.StatusOK, "Work 5001")
	one := "/export/bibtex?record=" + hidden.Get("records.nodes.0.id").Str
	hub.Get(t, one).Want(t, http.StatusNotFound)
	hub.Page(t, one).Want(t, http.StatusOK, "Work 5000").WantNone(t, "Work 5001")
}

func TestPrivateFieldsReachOnlyTheOwner(t *testing.T) {
	hub := hubtest.NewHub(t)
	owner := hub.NewToken(t, auth.Contributor)
	answer := hub.Ask(t, owner, `mutation($text: String) { upload(input: {collection: "Papers", public: true, text: $text}) { id } }`,
		hubtest.M{"text": `@book{a, title = {Pears}, file = {/home/secret\_1.pdf}, annote = {\emph{secret} doubts}}`})
	id := answer.Get("data.upload.id").Str
	hub.Page(t, "/ticket/"+id+"/data").Want(t, http.StatusForbidden, "may have private fields")
	papers := hub.Attend(t, uuid.MustParse(id)).CollectionID
	hub.Load(t, upload.Upload{Collection: papers.String()}, fromMARC)

	for _, file := range []string{"/data", "/bibjson"} {
		hub.Page(t, "/ticket/"+id+file).Want(t, http.StatusForbidden, "has private fields")
		hub.Send(t, owner, http.MethodGet, "/ticket/"+id+file, nil).Want(t, http.StatusOK, "secret")
	}
	hubtest.Want(t, hub.Do(t, `query($id: ID!) { ticket(id: $id) { preview } }`, hubtest.M{"id": id}), "ticket.preview.0", `{"id":"a","type":"book","title":"Pears"}`)

	for _, format := range export.Formats {
		for _, query := range []string{"collection=papers", "sort=title"} {
			file := hub.Page(t, "/export/"+format.Name+"?marc_only=1&"+query)
			if format.Name == "xlsx" { // which is packed
				file.Body = strings.Join(formatstest.Describe(table.Workbook{}.Parse(t.Context(), strings.NewReader(file.Body))), "\n")
			}
			file.Want(t, http.StatusOK, "Apples").WantNone(t, "secret")
		}
	}
	hub.Get(t, "/oai?verb=ListRecords&metadataPrefix=oai_dc").Want(t, http.StatusOK, "Pears").WantNone(t, "secret")
	hub.Send(t, owner, http.MethodGet, "/export/bibtex?collection=papers", nil).Want(t, http.StatusOK, `annote = {\emph{secret} doubts}`, `/home/secret\_1.pdf`)
}

func TestEveryReferenceManagersPathsAndNotesArePrivate(t *testing.T) {
	hub := hubtest.NewHub(t)
	for _, file := range []string{
		"TY  - BOOK\nTI  - Apples\nL1  - file:///secret.pdf\nRN  - secret doubts\nER  - \n",
		"%0 Book\n%T Pears\n%< secret doubts\n%> file:///secret.pdf\n",
		"Title,Author,File Attachments,Research Notes\nPlums,Gray A,/home/secret.pdf,secret doubts\n",
		`<xml><records><record><database name="a.enl" path="/home/secret/a.enl">a.enl</database><ref-type>6</ref-type>
		<titles><title>Figs</title></titles><research-notes>secret doubts</research-notes></record></records></xml>`,
	} {
		hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, file)
	}
	hub.Get(t, "/export/bibjson?collection=papers").Want(t, http.StatusOK, "Apples", "Pears", "Plums", "Figs").WantNone(t, "secret")
}

func TestADownloadLeavesNoRecordOutUnasked(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, fromMARC)
	hub.Load(t, upload.Upload{Collection: "Papers"}, `@book{a, title = {Pears}}`)
	for _, format := range []string{"marcxml", "marc21", "argot"} {
		path := "/export/" + format + "?collection=papers"
		hub.Get(t, path).Want(t, http.StatusConflict, "marc_only=1")
		hub.Send(t, "", http.MethodGet, path, nil, "Accept", "text/html").Want(t, http.StatusOK, "cannot hold them", path+"&amp;marc_only=1")
		hub.Get(t, path+"&marc_only=1").Want(t, http.StatusOK, "Apples").WantNone(t, "Pears")
		hub.Get(t, path+"&q=apples").Want(t, http.StatusOK, "Apples")
	}
}

func TestEntitiesInMARCAreDecodedForPeopleOnly(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, "=LDR  00000nam a2200000 a 4500\n=001  77\n=245  10$a&quot;Apples&quot;\n"+
		"=500  \\\\$aOn &quot;windfalls&quot;.\n=650  \\0$a&quot;Cider&quot;\n")
	hub.Get(t, "/search?q=windfalls").Want(t, http.StatusOK, "&#34;Apples&#34;", "&#34;Cider&#34;").WantNone(t, "&amp;quot")
	hub.Get(t, "/export/ris?collection=papers").Want(t, http.StatusOK, `TI  - "Apples"`).WantNone(t, "&quot")
	hub.Get(t, "/export/marc21?collection=papers").Want(t, http.StatusOK, "&quot;Apples&quot;")
	hub.Get(t, "/export/argot?collection=papers").Want(t, http.StatusOK, "&quot;Apples")
}
