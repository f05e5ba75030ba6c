package mapped

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// maxValues bounds what is decoded at once.
const maxValues = 250_000

var errTooManyValues = fmt.Errorf("the JSON has more than %d values to be read at once; a longer list can be read if items, drop and next each begin with a path, such as .events[]", maxValues)

// countValues needs no valid JSON, and counts an empty list or object as two.
func countValues(text string) (count int) {
	inString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count + 1
}

// newDecoder keeps long numbers exact.
func newDecoder(text string) *json.Decoder {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decoder
}

func decodeValue(text string) (value any, err error) {
	if countValues(text) > maxValues {
		return nil, errTooManyValues
	}
	err = newDecoder(text).Decode(&value)
	return value, err
}

// eachDocument decodes one value, or several as in JSON Lines.
func eachDocument(text string, visit func(document any) error) error {
	decoder, isSmall := newDecoder(text), countValues(text) <= maxValues
	for {
		var document any
		var err error
		if isSmall {
			err = decoder.Decode(&document)
		} else {
			document, err = decodeCounted(decoder)
		}
		switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return source.ErrCutOff
		case isSyntax:
			return source.Stop(1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), 0, fmt.Errorf("the JSON is not valid: %w", err))
		case err != nil:
			return err
		}
		if err := visit(document); err != nil {
			return err
		}
	}
}

func decodeCounted(decoder *json.Decoder) (any, error) {
	var raw json.RawMessage
	if err := decoder.Decode(&raw); err != nil {
		return nil, err
	}
	return decodeValue(string(raw))
}
