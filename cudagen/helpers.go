package cudagen

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"irls/internal/kir"
)

// Each paragraph of these files defines one name, and is printed only if that name is used.
//
//go:embed helpers/*.cuh
var helperFiles embed.FS

type helper struct {
	name, text string
	needs      []string // earlier helpers
}

var (
	comment     = regexp.MustCompile(`//.*`)
	inclusion   = regexp.MustCompile(`#include "(.*)"`)
	identifier  = regexp.MustCompile(`\w+`)
	definedName = regexp.MustCompile(`struct (?:alignas\(.*\) )?(\w+) \{|(\w+)\(`)
)

// helpers returns them all, each file's after those of the files that it includes.
var helpers = sync.OnceValue(func() []helper {
	var all []helper
	seen := map[string]bool{}
	var include func(name string)
	include = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		text, err := helperFiles.ReadFile("helpers/" + name)
		if err != nil {
			panic(err)
		}
		for _, match := range inclusion.FindAllStringSubmatch(string(text), -1) {
			include(match[1])
		}
		for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n") {
			if !strings.Contains(paragraph, "#include") && !strings.Contains(paragraph, "#pragma once") {
				all = append(all, parseHelper(paragraph, all))
			}
		}
	}
	files, err := helperFiles.ReadDir("helpers")
	if err != nil {
		panic(err)
	}
	for _, file := range files {
		include(file.Name())
	}
	return append(all, matrixHelpers()...)
})

func parseHelper(text string, earlier []helper) helper {
	code := comment.ReplaceAllString(text, "")
	match, words := definedName.FindStringSubmatch(code), identifier.FindAllString(code, -1)
	h := helper{name: match[1] + match[2], text: text}
	for _, other := range earlier {
		if slices.Contains(words, other.name) {
			h.needs = append(h.needs, other.name)
		}
	}
	return h
}

// helperLines returns the helpers that are used, and those that they use.
func helperLines(used map[any]bool) []kir.Line {
	for _, h := range slices.Backward(helpers()) {
		for _, need := range h.needs {
			used[need] = used[need] || used[h.name]
		}
	}
	var w kir.Writer
	for _, h := range helpers() {
		if used[h.name] {
			w.Gap()
			for line := range strings.SplitSeq(h.text, "\n") {
				w.Write(nil, line)
			}
		}
	}
	return w.Lines
}
