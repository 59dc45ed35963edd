package lsp

import (
	"bytes"
	"context"
	"io"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// stream cancels the running requests when the client goes, which the library does not.
type stream struct {
	in io.Reader
	io.Writer
	gone context.CancelFunc
}

func (s stream) Read(buffer []byte) (int, error) {
	n, err := s.in.Read(buffer)
	if err != nil {
		s.gone()
	}
	return n, err
}

func (stream) Close() error { return nil }

// codec knows the protocol's unions, and accepts text that is not UTF-8. It sends none, though an escape in the file can make any byte.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) {
	if raw, ok := value.(jsonrpc2.RawMessage); ok {
		return raw, nil
	}
	data, err := protocol.Marshal(value)
	if !utf8.Valid(data) {
		data = bytes.ToValidUTF8(data, []byte("\uFFFD"))
	}
	return data, err
}

func (codec) Unmarshal(data []byte, value any) error {
	if raw, ok := value.(*jsonrpc2.RawMessage); ok {
		*raw = bytes.Clone(data)
		return nil
	}
	return protocol.Unmarshal(data, value)
}
