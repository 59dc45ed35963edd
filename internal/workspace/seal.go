package workspace

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

const sealPrefix = "// irls replaces this file only while it is unedited; checksum "

// Seal ends generated text with a checksum of itself, by which [IsUnedited] knows it.
func Seal(text string) string {
	return fmt.Sprintf("%s%s%.8x\n", text, sealPrefix, sha256.Sum256([]byte(text)))
}

// IsUnedited reports whether a file holds sealed text and no one's work. Git or an editor may have
// changed its line breaks, the last one included, or added a byte order mark.
func IsUnedited(path string) bool {
	content, err := os.ReadFile(path)
	text := strings.ReplaceAll(strings.TrimPrefix(string(content), "\uFEFF"), "\r\n", "\n")
	i := strings.LastIndex(text, sealPrefix)
	return err == nil && i >= 0 && strings.TrimRight(text, "\n")+"\n" == Seal(text[:i])
}

// IsReadOnly reports whether a file's mode asks that it be kept. A rename, or root, would get past that.
func IsReadOnly(info fs.FileInfo) bool { return info.Mode()&0o222 == 0 }
