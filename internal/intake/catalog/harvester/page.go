package harvester

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// A Page is one reply.
type Page struct {
	// Date is the repository's clock, or ours if it did not say.
	Date  time.Time
	Items []Item
	// Token is empty on the last page of a list.
	Token   string
	IsFirst bool
	// ListSize is what the repository says that the whole list holds; zero is unknown.
	ListSize int
	// WasMended says that the reply held bytes that are not UTF-8.
	WasMended bool

	name        string
	sets        []Set
	granularity string
	prefixes    []string
	refusal     *ProtocolError
}

// readPage cuts the items' metadata from room, for as long as that lasts.
func readPage(body []byte, verb string, room []byte) (*Page, error) {
	page, answered := &Page{Date: time.Now()}, false
	body, page.WasMended = mendUTF8(body)
	xml := xmlstream.NewReader(bytes.NewReader(body))
	if err := xml.Find("OAI-PMH", "html", "HTML"); err != nil || string(xml.Name()) != "OAI-PMH" {
		return nil, errors.New("it is not OAI-PMH")
	}
	for {
		err := xml.Find("record", "header", "resumptionToken", "responseDate", "error", "granularity", "metadataPrefix", "repositoryName", "setSpec", "setName", verb)
		switch name := string(xml.Name()); {
		case errors.Is(err, io.EOF) && !answered && page.refusal == nil:
			return nil, fmt.Errorf("it has no %s element", verb)
		case errors.Is(err, io.EOF):
			return page, nil
		case err != nil:
		case name == verb:
			answered = true
		case name == "record", name == "header":
			var item Item
			item, err = readItem(xml, room[:0])
			room = room[min(len(room), len(item.Metadata)):]
			page.Items = append(page.Items, item)
		default:
			err = page.readValue(xml, name)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (p *Page) readValue(xml *xmlstream.Reader, name string) error {
	code, size := string(xml.Attr("code")), string(xml.Attr("completeListSize"))
	text, err := trimmedContent(xml)
	switch name {
	case "resumptionToken":
		p.Token = text
		p.ListSize, _ = strconv.Atoi(strings.TrimSpace(size))
	case "responseDate":
		p.Date = cmp.Or(parseStamp(text), p.Date)
	case "error":
		p.refusal = cmp.Or(p.refusal, &ProtocolError{Code: code, Text: text})
	case "repositoryName":
		p.name = text
	case "setSpec":
		p.sets = append(p.sets, Set{Spec: text})
	case "setName":
		if len(p.sets) > 0 {
			p.sets[len(p.sets)-1].Name = text
		}
	case "granularity":
		p.granularity = text
	case "metadataPrefix":
		p.prefixes = append(p.prefixes, text)
	}
	return err
}

func trimmedContent(xml *xmlstream.Reader) (string, error) {
	text, err := xml.Content()
	text, _ = dropIllegal(text)
	return strings.ToValidUTF8(string(bytes.TrimSpace(text)), "\uFFFD"), err
}

// parseStamp gives the zero time for what is none.
func parseStamp(text string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.UTC()
		}
	}
	return time.Time{}
}
