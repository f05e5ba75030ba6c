package store

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// EncodeCursor joins a number and an ID: a position and its epoch, or a sort key and its item.
func EncodeCursor(number int64, id uuid.UUID) string {
	return base64.RawURLEncoding.EncodeToString(binary.AppendVarint(id[:], number))
}

// NumberCursor is the cursor in a list whose items are numbered.
func NumberCursor(number int64) string { return EncodeCursor(number, uuid.Nil) }

// DecodeCursor takes apart what EncodeCursor made.
func DecodeCursor(cursor string) (number int64, id uuid.UUID, err error) {
	raw, err := base64.RawURLEncoding.DecodeString(cursor)
	if err == nil && len(raw) > len(id) {
		if number, size := binary.Varint(raw[len(id):]); size == len(raw)-len(id) {
			return number, uuid.UUID(raw[:len(id)]), nil
		}
	}
	return 0, uuid.Nil, BadCursor(cursor)
}

func encodeText(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }

func decodeText(cursor string) (string, error) {
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return "", BadCursor(cursor)
	}
	return string(text), nil
}

// BadCursor is the error for a cursor that cannot be read.
func BadCursor(cursor string) error {
	return fault.New(fault.BadInput, "%.60q is not a cursor that this server gave out.", cursor)
}
