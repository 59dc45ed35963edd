package ir

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var bareSymbol = regexp.MustCompile(`^[A-Za-z_][\w$.]*$`)

// SpellSymbol returns the token for a symbol's name, which may hold any bytes: one line of UTF-8.
func SpellSymbol(name string) string {
	if bareSymbol.MatchString(name) {
		return "@" + name
	}
	var b strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if !unicode.IsControl(r) && r != '"' && r != '\\' && r != utf8.RuneError {
			b.WriteRune(r)
		} else {
			for _, c := range []byte(name[:size]) {
				fmt.Fprintf(&b, `\%02X`, c)
			}
		}
		name = name[size:]
	}
	return `@"` + b.String() + `"`
}
