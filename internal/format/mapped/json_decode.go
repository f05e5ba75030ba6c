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

// countValues counts those in the value that a text begins with. It needs no valid JSON, and counts an empty list or object as two.
func countValues(text string) int {
	text = strings.TrimLeft(text, " \t\r\n")
	count, depth, inString := 1, 0, false
	for i := 0; i < len(text) && (i == 0 || depth > 0); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case inString:
		case c == ',':
			count++
		case c == '[' || c == '{':
			count++
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return count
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
	decoder := newDecoder(text)
	for {
		if countValues(text[decoder.InputOffset():]) > maxValues {
			return errTooManyValues
		}
		var document any
		err := decoder.Decode(&document)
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
