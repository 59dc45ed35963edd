package lsp

import (
	"errors"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// longText is a string that is decoded with one copy. The library makes two, and a document may be megabytes.
type longText string

func (t *longText) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	quoted, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	if quoted.Kind() != '"' {
		return errors.New("the text is not a string")
	}
	// The only error left is about bytes that are not UTF-8, which become U+FFFD as they do elsewhere.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	*t = longText(unsafe.String(unsafe.SliceData(text), len(text))) // Nothing else holds these bytes.
	return nil
}
