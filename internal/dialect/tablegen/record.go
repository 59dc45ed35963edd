package tablegen

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// dump is what llvm-tblgen --dump-json prints: each record by its name.
type dump map[string]any

func readDump(path string) (dump, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var d dump
	if err := json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), &d, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, fmt.Errorf("it is not the JSON that llvm-tblgen --dump-json prints: %w", err)
	}
	if d["!tablegen_json_version"] != 1.0 {
		return nil, errors.New("it is not version 1 of the JSON that llvm-tblgen --dump-json prints")
	}
	return d, nil
}

// record is a TableGen def. The zero record is absent. A field that is missing, or of another
// kind than was asked for, gives a zero value, so no dump can cause a panic.
type record struct {
	dump   dump
	fields map[string]any
}

func (d dump) record(name string) record {
	fields, _ := d[name].(map[string]any)
	return record{d, fields}
}

// instances returns the records of a class, in the order of their names.
func (d dump) instances(class string) (records []record) {
	for _, name := range d.record("!instanceof").texts(class) {
		records = append(records, d.record(name))
	}
	return records
}

func (r record) exists() bool { return r.fields != nil }

func (r record) name() string { return r.text("!name") }

func (r record) is(class string) bool {
	classes, _ := r.fields["!superclasses"].([]any)
	return slices.ContainsFunc(classes, func(c any) bool { return c == class })
}

func (r record) text(field string) string {
	text, _ := r.fields[field].(string)
	return text
}

// line returns a field with each run of blanks as one space.
func (r record) line(field string) string { return strings.Join(strings.Fields(r.text(field)), " ") }

func (r record) number(field string) float64 {
	n, _ := r.fields[field].(float64)
	return n
}

func (r record) flag(field string) bool { return r.number(field) != 0 }

func (r record) list(field string) []any {
	list, _ := r.fields[field].([]any)
	return list
}

func (r record) texts(field string) (texts []string) {
	for _, item := range r.list(field) {
		text, _ := item.(string)
		texts = append(texts, text)
	}
	return texts
}

func (r record) resolve(reference any) record {
	fields, _ := reference.(map[string]any)
	name, _ := fields["def"].(string)
	return r.dump.record(name)
}

func (r record) def(field string) record { return r.resolve(r.fields[field]) }

func (r record) defs(field string) (records []record) {
	for _, reference := range r.list(field) {
		records = append(records, r.resolve(reference))
	}
	return records
}

// argument is an entry of a dag such as (ins I32:$a, "int":$b).
type argument struct {
	name, literal string
	record
}

func (r record) arguments(field string) (arguments []argument) {
	dag, _ := r.fields[field].(map[string]any)
	for _, entry := range (record{fields: dag}).list("args") {
		if pair, _ := entry.([]any); len(pair) == 2 {
			a := argument{record: r.resolve(pair[0])}
			a.literal, _ = pair[0].(string)
			a.name, _ = pair[1].(string)
			if a.is("OpVariable") { // Arg<...> and Res<...>
				a.record = a.def("constraint")
			}
			arguments = append(arguments, a)
		}
	}
	return arguments
}

// deepest bounds each walk along references, which in a forged dump could go round.
const deepest = 40

// innermost follows a field, such as the baseAttr of OptionalAttr<...>, as far as it goes.
func (r record) innermost(field string) record {
	for n := 0; n < deepest && r.def(field).exists(); n++ {
		r = r.def(field)
	}
	return r
}
