package workspace

import (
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
// a file that it wrote itself and that nobody has edited or protected since; otherwise it numbers the name.
func SaveBeside(sourcePath, function, cuda string) (Saved, error) {
	if info, err := os.Stat(sourcePath); err == nil && info.IsDir() { // Neovim gives a nameless buffer the path /.
		return Saved{}, errors.New("save the file first: its CUDA is written beside it")
	}
	stem := strings.TrimSuffix(sourcePath, filepath.Ext(sourcePath))
	if function != "" {
		stem += "." + fileSafe(function)
	}
	saved := Saved{Path: stem + ".cu", Text: Seal(cuda)}
	for n := 2; ; n++ {
		err := create(saved.Path, saved.Text)
		if !errors.Is(err, fs.ErrExist) {
			return saved, err
		}
		// A link is someone's arrangement, and may lead anywhere.
		if info, err := os.Lstat(saved.Path); err == nil && info.Mode().IsRegular() && !IsReadOnly(info) && IsUnedited(saved.Path) {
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
	if err = errors.Join(err, file.Close()); err != nil { // Half a file would pass for an edited one.
		return errors.Join(err, os.Remove(path))
	}
	return nil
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
