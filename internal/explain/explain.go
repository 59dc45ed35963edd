// Package explain writes the page for a diagnostic code, an op or a steering attribute.
package explain

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"irls/internal/opdef"
	"irls/internal/spell"
	"irls/internal/steering"
)

//go:embed codes.md
var codes string

func codePages() map[string]string {
	pages := map[string]string{}
	for _, section := range strings.Split(strings.ReplaceAll(codes, "\r\n", "\n"), "\n## ")[1:] {
		code, _, _ := strings.Cut(section, "\n")
		pages[code] = "# " + strings.TrimSpace(section) + "\n"
	}
	return pages
}

// Topics returns all that has a page, in order.
func Topics(language *opdef.Language) []string {
	topics := slices.AppendSeq(slices.Collect(maps.Keys(codePages())), language.OpNames())
	for _, attribute := range steering.All {
		topics = append(topics, attribute.Name)
	}
	slices.Sort(topics)
	return topics
}

// Page returns the Markdown page for a code, an op or a steering attribute.
func Page(topic string, language *opdef.Language) (string, error) {
	pages := codePages()
	if page, ok := pages[topic]; ok {
		return page, nil
	}
	if def := language.Def(topic); def != nil {
		return opPage(def), nil
	}
	if a := steering.Named(topic); a != nil {
		return fmt.Sprintf("# %s\n\n%s It must be %s.\n\n    {%s}\n", a.Name, a.Doc, a.Wants, a.Usage()), nil
	}
	if meant := spell.Nearest(topic, slices.Values(Topics(language))); meant != "" {
		return "", fmt.Errorf("%q is neither a diagnostic code nor an op; did you mean %s?", topic, meant)
	}
	return "", fmt.Errorf("%q is neither an op nor one of the codes %s", topic, strings.Join(slices.Sorted(maps.Keys(pages)), ", "))
}

func opPage(def *opdef.Def) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n\n%s\n", def.Name, def.Doc)
	if def.Format != "" {
		fmt.Fprintf(&b, "\n    %s %s\n", def.Name, def.Format)
	}
	list(&b, "Operands", def.Operands, describeSlot)
	list(&b, "Results", def.Results, describeSlot)
	list(&b, "Attributes", def.Attrs, func(a opdef.AttrSlot) string {
		if a.Optional {
			return a.Name + " (optional): " + a.Kind.Summary
		}
		return a.Name + ": " + a.Kind.Summary
	})
	list(&b, "Regions", def.Regions, func(r opdef.RegionSlot) string {
		return r.Name + [...]string{opdef.One: ": one block", opdef.Optional: ": at most one block", opdef.Many: ": any number of blocks"}[r.Blocks]
	})
	list(&b, "Belongs in", def.Parents, func(name string) string { return name })
	return b.String()
}

func list[T any](b *strings.Builder, title string, items []T, describe func(T) string) {
	if len(items) > 0 {
		fmt.Fprintf(b, "\n%s:\n", title)
	}
	for _, item := range items {
		fmt.Fprintf(b, "- %s\n", describe(item))
	}
}

func describeSlot(slot opdef.Slot) string {
	summary := slot.Type.Summary
	if summary == "" {
		summary = "the type of '" + slot.Type.From + "'"
	}
	return slot.Name + [...]string{opdef.Optional: " (optional)", opdef.Many: " (any number)"}[slot.Arity] + ": " + summary
}
