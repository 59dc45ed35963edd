package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/navigate"
)

func init() {
	addFeature(map[string]method{"textDocument/documentLink": typed((*server).documentLink)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.DocumentLinkProvider = &protocol.DocumentLinkOptions{}
		})
}

func (s *server) documentLink(params *protocol.DocumentLinkParams) (any, error) {
	return s.read(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		found, err := at.core.Links(ctx)
		if err != nil {
			return nil, s.failure(at, err)
		}
		var links []protocol.DocumentLink
		places := at.pace()
		files := map[string]uri.URI{} // An export names a few files many thousand times.
		for _, link := range found {
			file, known := files[link.File]
			if !known {
				file = linkedFile(at.key, link.File)
				files[link.File] = file
			}
			if file != "" {
				links = append(links, protocol.DocumentLink{Range: places.rangeOf(link.Span), Target: new(file + linkFragment(link))})
			}
		}
		return links, nil
	})
}

// linkedFile takes a location's string for a path, never for a URI. It returns "" for
// what is no file, such as - or <stdin>, and for a path that names another machine.
func linkedFile(document uri.URI, path string) uri.URI {
	switch {
	case path == "" || path == "-" || path[0] == '<' || strings.HasPrefix(strings.ReplaceAll(path, `\`, "/"), "//"):
		return ""
	case !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl):
		return ""
	case filepath.IsAbs(path):
		return uri.File(filepath.Clean(path))
	case document.IsFile():
		return uri.File(filepath.Join(filepath.Dir(document.FsPath()), path))
	}
	return ""
}

// linkFragment gives the place as VS Code reads it. The protocol has no way of its own.
func linkFragment(link navigate.Link) uri.URI {
	if link.Line == 0 {
		return ""
	}
	return uri.URI(fmt.Sprintf("#L%d,%d", link.Line, max(1, link.Column)))
}
