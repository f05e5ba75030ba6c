package harvester

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// An Item is a record as a repository or a file has it.
type Item struct {
	// Identifier and Datestamp are the header's, and may be missing.
	Identifier string
	Datestamp  time.Time
	IsDeleted  bool
	// Metadata is an element as it was written, but in UTF-8 and without what XML forbids.
	Metadata   []byte
	WasCleaned bool
	// Problem says why there is no Metadata.
	Problem error
}

// ReadFile gives visit each record of a document: those in OAI-PMH's wrappers, and bare MARCXML.
func ReadFile(r io.Reader, visit func(Item) error) error {
	xml, room := xmlstream.NewReader(r), make([]byte, 0, 64<<10)
	for isKnown := false; ; isKnown = true {
		switch err := xml.Find("record", "collection", "OAI-PMH", "ListRecords"); {
		case errors.Is(err, io.EOF) && !isKnown:
			return errors.New("it is neither MARCXML nor OAI-PMH")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case string(xml.Name()) != "record":
			continue
		}
		item, err := readItem(xml, room)
		if err == nil {
			item.Metadata = bytes.Clone(item.Metadata)
			err = visit(item)
		}
		if err != nil {
			return err
		}
	}
}

// readItem reads the record or the header at whose start the document stands. Broken markup costs that item only.
// The metadata is appended to room, which is empty.
func readItem(xml *xmlstream.Reader, room []byte) (item Item, err error) {
	depth := xml.Depth()
	err = item.read(xml, room)
	if errors.Is(err, xmlstream.ErrMismatch) {
		item.Metadata, item.Problem = nil, errors.Unwrap(err)
		return item, xml.Abandon(depth)
	}
	item.Metadata, item.WasCleaned = dropIllegal(item.Metadata)
	return item, err
}

func (item *Item) read(xml *xmlstream.Reader, room []byte) (err error) {
	var bare []byte
	depth, inMetadata := xml.Depth(), false
	for kind := xmlstream.Start; xml.Depth() >= depth && err == nil; {
		var text string
		switch name := xml.Name(); {
		case kind != xmlstream.Start:
		case inMetadata && item.Metadata == nil:
			// MARCXML's record has the name of its wrapper, so it is the metadata's end that is sought.
			wrapper := xml.Depth() - 1
			item.Metadata, err = xml.AppendElement(room)
			if errors.Is(err, xmlstream.ErrMismatch) {
				item.Problem = errors.Unwrap(err)
				inMetadata = false
				err = xml.Abandon(wrapper)
			}
		case string(name) == "metadata":
			inMetadata = true
		case string(name) == "header":
			item.IsDeleted = strings.EqualFold(string(xml.Attr("status")), "deleted")
		case string(name) == "identifier" && item.Identifier == "":
			item.Identifier, err = trimmedContent(xml)
		case string(name) == "datestamp":
			text, err = trimmedContent(xml)
			item.Datestamp = parseStamp(text)
		case string(name) == "about":
			_, err = xml.Content()
		case string(name) == "leader", bytes.HasSuffix(name, []byte("field")):
			if bare == nil {
				bare = append(make([]byte, 0, 4<<10), "<record>"...)
			}
			bare, err = xml.AppendElement(bare)
		}
		if err == nil {
			kind, err = xml.Next()
		}
	}
	if bare != nil {
		bare = append(bare, "</record>"...)
		item.Metadata = bare
	}
	return err
}
