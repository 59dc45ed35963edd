package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/google/renameio/v2/maybe"
)

// Saved says where exported CUDA has gone.
type Saved struct {
	Path, Text string
	Spared     string // the file that has the usual name, if it is someone's work and was left alone
}

// SaveBeside writes a function's CUDA to FILE.NAME.cu beside its source. It overwrites only
// a file that it wrote itself and that nobody has edited since; otherwise it numbers the name.
func SaveBeside(sourcePath, function, cuda string) (Saved, error) {
	stem := strings.TrimSuffix(sourcePath, filepath.Ext(sourcePath))
	if function != "" {
		stem += "." + fileSafe(function)
	}
	saved := Saved{Path: stem + ".cu", Text: cuda + seal(cuda)}
	for n := 2; ; n++ {
		err := create(saved.Path, saved.Text)
		if !errors.Is(err, fs.ErrExist) {
			return saved, err
		}
		if isSealed(saved.Path) {
			return saved, maybe.WriteFile(saved.Path, []byte(saved.Text), 0o666)
		}
		saved.Spared, saved.Path = stem+".cu", fmt.Sprintf("%s.%d.cu", stem, n)
	}
}

func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// fileSafe keeps a symbol, which may be any string, from naming another folder.
func fileSafe(name string) string {
	const longest = 100 // bytes
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, strings.ToValidUTF8(name[:min(len(name), longest)], ""))
}

const sealPrefix = "// irls replaces this file only while it is unedited; checksum "

func seal(text string) string {
	return fmt.Sprintf("%s%.8x\n", sealPrefix, sha256.Sum256([]byte(text)))
}

func isSealed(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, err := os.ReadFile(path)
	text := strings.ReplaceAll(string(content), "\r\n", "\n") // Git may have changed the line breaks.
	i := strings.LastIndex(text, sealPrefix)
	return err == nil && i >= 0 && text[i:] == seal(text[:i])
}
