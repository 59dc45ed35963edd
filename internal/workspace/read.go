package workspace

import (
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"irls/internal/opdef"
	"irls/internal/source"
)

// Read checks a file as people save it: in UTF-8, or with a byte order mark in UTF-8 or UTF-16.
func Read(file fs.File, language *opdef.Language) (*Document, error) {
	var text strings.Builder
	if info, err := file.Stat(); err == nil && info.Size() > source.MaxSize {
		return oversized(), nil
	} else if err == nil {
		text.Grow(int(info.Size()))
	}
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(&text, io.LimitReader(decoded, source.MaxSize+1)); err != nil {
		return nil, err
	}
	return open(text.String(), language), nil
}
