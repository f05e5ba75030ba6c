package client

import (
	"bytes"

	"github.com/goccy/go-json"
)

// decodeTypeName reads an object's __typename. It is asked for first, so most answers begin with it.
func decodeTypeName(object []byte, name *string) error {
	rest, isFirst := bytes.CutPrefix(object, []byte(`{"__typename":"`))
	if end := bytes.IndexAny(rest, `"\`); isFirst && end >= 0 && rest[end] == '"' {
		*name = string(rest[:end])
		return nil
	}
	var named struct {
		Name string `json:"__typename"`
	}
	err := json.Unmarshal(object, &named)
	*name = named.Name
	return err
}

// decodeMember is json.Unmarshal for an object that has been cut from valid JSON.
func decodeMember(object []byte, member any) error {
	if own, ok := member.(json.Unmarshaler); ok {
		return own.UnmarshalJSON(object)
	}
	return json.Unmarshal(object, member)
}
