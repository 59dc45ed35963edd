// Package explain writes the page for a diagnostic code, an op or a steering attribute, and the
// reference manual that holds them all.
package explain

import (
	"cmp"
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

// description returns the long text of an imported op, type or attribute.
func description(source *opdef.Source) string {
	if source == nil || source.Description == "" {
		return ""
	}
	return "\n" + source.Description + "\n"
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
		return "# " + def.Name + "\n\n" + describeOp(def, func(text string) string { return text }) + description(def.Source), nil
	}
	if source := language.SourceOf(topic); source != nil {
		return "# " + topic + "\n\n" + source.Summary + "\n" + description(source), nil
	}
	if a := steering.Named(topic); a != nil {
		return fmt.Sprintf("# %s\n\n%s It must be %s.\n\n    {%s}\n", a.Name, a.Doc, a.Wants, a.Usage()), nil
	}
	// People leave out the dialect, as MLIR does for return and call.
	topics := Topics(language)
	members := slices.DeleteFunc(slices.Clone(topics), func(name string) bool { return !strings.HasSuffix(name, "."+topic) })
	if meant := cmp.Or(strings.Join(members, " or "), spell.Nearest(topic, slices.Values(topics))); meant != "" {
		return "", fmt.Errorf("%q is neither a diagnostic code nor an op; did you mean %s?", topic, meant)
	}
	return "", fmt.Errorf("%q is neither an op nor one of the codes %s", topic, strings.Join(slices.Sorted(maps.Keys(pages)), ", "))
}
