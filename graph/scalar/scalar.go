// Package scalar reads and writes the schema's scalars.
package scalar

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// MarshalUUID writes an ID.
func MarshalUUID(id uuid.UUID) graphql.Marshaler { return graphql.MarshalString(id.String()) }

// UnmarshalUUID reads an ID. Null gives uuid.Nil.
func UnmarshalUUID(value any) (uuid.UUID, error) {
	if value == nil {
		return uuid.Nil, nil
	}
	text, _ := graphql.UnmarshalString(value)
	id, err := uuid.Parse(text)
	if err != nil {
		return uuid.Nil, fault.New(fault.BadInput, "%.60q is not a UUID.", text)
	}
	return id, nil
}

// MarshalTime writes whole seconds, since BNF's clients cannot read a fraction.
func MarshalTime(t time.Time) graphql.Marshaler {
	return graphql.MarshalString(t.UTC().Format(time.RFC3339))
}

// UnmarshalTime reads RFC 3339.
func UnmarshalTime(value any) (time.Time, error) {
	text, _ := graphql.UnmarshalString(value)
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return time.Time{}, fault.New(fault.BadInput, "%.60q is not a time such as 2026-05-01T10:00:00+02:00.", text)
	}
	return t, nil
}

// MarshalTimestamp writes Unix seconds.
func MarshalTimestamp(seconds int64) graphql.Marshaler { return graphql.MarshalInt64(seconds) }

// UnmarshalTimestamp reads Unix seconds or RFC 3339.
func UnmarshalTimestamp(value any) (int64, error) {
	if seconds, err := graphql.UnmarshalInt64(value); err == nil {
		return seconds, nil
	}
	t, err := UnmarshalTime(value)
	return t.Unix(), err
}

// MarshalInt writes an Int.
func MarshalInt(n int) graphql.Marshaler { return graphql.MarshalInt(n) }

// UnmarshalInt keeps to GraphQL's 32 bits, so that sums and products of arguments cannot overflow.
func UnmarshalInt(value any) (int, error) {
	n, err := graphql.UnmarshalInt32(value)
	return int(n), err
}

// MarshalString writes a String.
func MarshalString(text string) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) { NewStringWriter(w).Write(text) })
}

// A StringWriter escapes long texts many bytes at a time, where gqlgen takes one rune at a time.
type StringWriter struct {
	encoder *json.Encoder
	// text saves an allocation for each string that is handed to the encoder.
	text string
}

// NewStringWriter makes one that writes to w.
func NewStringWriter(w io.Writer) *StringWriter {
	encoder := json.NewEncoder(withoutNewline{w})
	encoder.SetEscapeHTML(false)
	return &StringWriter{encoder: encoder}
}

// Write writes a string as JSON.
func (s *StringWriter) Write(text string) {
	s.text = text
	_ = s.encoder.Encode(&s.text) // any string can be written
}

// withoutNewline drops what an Encoder ends its one write with. Marshal would copy the text once more.
type withoutNewline struct{ io.Writer }

func (w withoutNewline) Write(p []byte) (int, error) {
	return w.Writer.Write(bytes.TrimSuffix(p, []byte("\n")))
}

// UnmarshalString reads a String. A NUL is refused, since not every database can store one.
func UnmarshalString(value any) (string, error) {
	text, err := graphql.UnmarshalString(value)
	if strings.ContainsRune(text, 0) {
		return "", fault.New(fault.BadInput, "Text cannot hold the character U+0000.")
	}
	return text, err
}

// MarshalJSON writes stored JSON as it is.
func MarshalJSON(value json.RawMessage) graphql.Marshaler {
	if value == nil {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = w.Write(value) })
}

// UnmarshalJSON takes any value.
func UnmarshalJSON(value any) (json.RawMessage, error) { return json.Marshal(value) }

// An Upload is a file in a multipart request. It can be read once, and may still be arriving.
type Upload struct {
	Name string
	Data io.Reader
}

// UnmarshalGQL takes what the request's reader has put among the variables.
func (u *Upload) UnmarshalGQL(value any) error {
	upload, ok := value.(Upload)
	*u = upload
	if !ok {
		return fault.New(fault.BadInput, "Send a file as a part of a multipart request.")
	}
	return nil
}

// MarshalGQL is required of a scalar, though no field has this type.
func (Upload) MarshalGQL(w io.Writer) { graphql.Null.MarshalGQL(w) }
