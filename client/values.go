package client

import "github.com/google/uuid"

// A DateTime is an instant in Unix seconds and the zone that decides its calendar day.
type DateTime struct {
	Timestamp int64  `json:"timestamp"`
	Timezone  string `json:"timezone"`
}

// A Credit names someone who takes part in an event.
type Credit struct {
	Role      string  `json:"role"`
	Name      string  `json:"name"`
	Character *string `json:"character"`
}

// A Place is where an event is held.
type Place struct {
	ID         uuid.UUID `json:"id"`
	Name       string    `json:"name"`
	Street     string    `json:"street"`
	PostalCode string    `json:"postalCode"`
	City       string    `json:"city"`
	Online     bool      `json:"online"`
}

// A Price is that of one kind of ticket.
type Price struct {
	Name     *string `json:"name"`
	Amount   float64 `json:"amount"`
	Currency string  `json:"currency"`
}

// A Series is what the dates of a repeating event share.
type Series struct {
	ID        uuid.UUID `json:"id"`
	Frequency string    `json:"frequency"`
	Interval  int       `json:"interval"`
	Until     DateTime  `json:"until"`
	Planned   DateTime  `json:"planned"`
}

// Text is HTML, or plain text if Format is "plain_text".
type Text struct {
	Value  string `json:"value"`
	Format string `json:"format"`
}

// A Link leads to a node or to an address.
type Link struct {
	Title    *string    `json:"title"`
	URL      *string    `json:"url"`
	Internal bool       `json:"internal"`
	ID       *uuid.UUID `json:"id"`
}

// An Image is a picture file.
type Image struct {
	URL   string  `json:"url"`
	Hash  string  `json:"hash"`
	Alt   *string `json:"alt"`
	Title *string `json:"title"`
}

// A File is a file of any kind.
type File struct {
	URL         string  `json:"url"`
	Hash        string  `json:"hash"`
	Name        *string `json:"name"`
	Description *string `json:"description"`
}

// A WorkID names a work in the catalogue.
type WorkID struct {
	WorkID       *string `json:"work_id"`
	MaterialType *string `json:"material_type"`
	Title        *string `json:"workTitle"`
	Author       *string `json:"workAuthor"`
	URL          *string `json:"workUrl"`
}

// A CQLSearch is a catalogue search.
type CQLSearch struct {
	Value *string `json:"value"`
}

// A Term is a tag or a category.
type Term struct {
	ID       uuid.UUID `json:"id"`
	Name     string    `json:"name"`
	Kind     string    `json:"kind"`
	Position int64     `json:"position"`
}

// A Summary is a node of any type, in brief.
type Summary struct {
	Type            string    `json:"__typename"`
	ID              uuid.UUID `json:"id"`
	Title           string    `json:"title"`
	Status          bool      `json:"status"`
	TeaserText      *string   `json:"teaserText"`
	PublicationDate DateTime  `json:"publicationDate"`
	Terms           []Term    `json:"terms"`
}

// A Mark is a place in a server's feed.
type Mark struct {
	Cursor   string `json:"cursor"`
	Position int64  `json:"position"`
}

// Nested is a paragraph inside another. It has the Go type that it would have at the top.
type Nested struct{ Block Block }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Nested) UnmarshalJSON(data []byte) error { return __unmarshalBlock(data, &n.Block) }

// MarshalJSON implements json.Marshaler.
func (n Nested) MarshalJSON() ([]byte, error) { return __marshalBlock(&n.Block) }

// An Entry is a node in a page, or the reason why it could not be decoded, which
// would otherwise fail the whole page. Both are nil if the server sent null.
type Entry struct {
	Node Remote
	Err  error
}

// UnmarshalJSON implements json.Unmarshaler.
func (e *Entry) UnmarshalJSON(data []byte) error {
	e.Err = __unmarshalRemote(data, &e.Node)
	if e.Err != nil {
		e.Node = nil
	}
	return nil
}

// MarshalJSON implements json.Marshaler.
func (e Entry) MarshalJSON() ([]byte, error) { return __marshalRemote(&e.Node) }
