package lsp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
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

// forgiving answers a frame that holds no message with an error, where the library would end the connection.
// A batch is such a frame: the protocol has none.
type forgiving struct{ jsonrpc2.Stream }

func (f forgiving) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := f.Stream.Read(ctx)
		if !errors.Is(err, jsonrpc2.ErrParse) && !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			return message, size, err
		}
		if _, err := f.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// sendable makes an error's message UTF-8. It may quote the file, and does not pass the codec.
func sendable(err error) error {
	if err == nil || utf8.ValidString(err.Error()) {
		return err
	}
	code := jsonrpc2.InternalError
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		code = coded.Code
	}
	return jsonrpc2.NewError(code, strings.ToValidUTF8(err.Error(), "\uFFFD"))
}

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
