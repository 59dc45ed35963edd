// Package tablegen makes dialect files from TableGen's records. Invariants:
//   - It recognises a predicate, trait or syntax by its structure, or else leaves it to C++. It never guesses.
//   - The same inputs give the same bytes, in whatever order and wherever the project lies.
//   - It holds one dump in memory at a time, and writes nothing outside a temporary folder.
package tablegen

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"irls/internal/dialect"
)

// Options says how to import.
type Options struct {
	Tblgen string // the program; if it is empty, the one that goes with the headers
	Output string // the folder that the files are meant for, from which their paths count
}

// Import returns a file for each dialect that the inputs declare, in the order of their names.
// It also returns the dialects, ops, types and attributes that it leaves out, since custom syntax cannot spell their names.
func Import(ctx context.Context, inputs []Input, options Options) (files []*dialect.File, skipped []string, err error) {
	output, err := filepath.Abs(options.Output)
	if err != nil {
		return nil, nil, err
	}
	scratch, err := os.MkdirTemp("", "irls-import-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	inputs = slices.SortedFunc(slices.Values(inputs), func(a, b Input) int {
		return cmp.Or(strings.Compare(filepath.Base(a.Path), filepath.Base(b.Path)), strings.Compare(a.Path, b.Path))
	})
	im := &importer{classes: classes{}, files: map[string]*dialect.File{}, wanted: map[string]bool{}, declared: map[string]bool{}}
	dumps, errs := dumpAll(ctx, inputs, options.Tblgen, scratch)
	if err := cmp.Or(errs...); err != nil {
		return nil, nil, err
	}
	var useful []dumped
	for _, in := range dumps {
		if declares, err := im.survey(in); err != nil {
			return nil, nil, err
		} else if declares {
			useful = append(useful, in)
		}
	}
	for _, in := range useful {
		d, err := readDump(in.json)
		if err != nil {
			return nil, nil, &InputError{in.Path, err}
		}
		im.add(d, newSources(in.sources, output))
	}
	slices.Sort(im.skipped)
	return im.finish(), slices.Compact(im.skipped), nil
}

func dumpAll(ctx context.Context, inputs []Input, tblgen, scratch string) ([]dumped, []error) {
	dumps, errs := make([]dumped, len(inputs)), make([]error, len(inputs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, in := range inputs {
		group.Go(func() error {
			dumps[i], errs[i] = in.dump(ctx, tblgen, filepath.Join(scratch, fmt.Sprint(i)))
			return nil
		})
	}
	_ = group.Wait() // Each input has an error of its own.
	return dumps, errs
}

type importer struct {
	classes  classes
	wanted   map[string]bool // the dialects to write
	files    map[string]*dialect.File
	declared map[string]bool // "d.op", "!d.type" and "#d.attribute"
	skipped  []string
}

// survey notes the classes and dialects of a dump, and reports whether it declares anything. A dialect
// whose types an input merely includes is not wanted: its file would replace a fuller one.
func (im *importer) survey(in dumped) (bool, error) {
	d, err := readDump(in.json)
	if err != nil {
		return false, &InputError{in.Path, err}
	}
	im.classes.add(d)
	ops, entities := d.instances("Op"), d.instances("AttrOrTypeDef")
	for _, op := range ops {
		im.wanted[op.def("opDialect").text("name")] = true
	}
	for _, e := range entities {
		if name, _ := place(e); name == filepath.Base(in.Path) || in.json == in.Path && len(ops) == 0 {
			im.wanted[e.def("dialect").text("name")] = true
		}
	}
	return len(ops)+len(entities) > 0, nil
}

func (im *importer) add(d dump, sources *sources) {
	c := &converter{classes: im.classes, sources: sources}
	// isNew also turns c to the file of the record's dialect.
	isNew := func(sigil string, owner record, name string) bool {
		key := sigil + owner.text("name") + "." + name
		switch {
		case !im.wanted[owner.text("name")], im.declared[key], name == "": // Text never names what has no mnemonic.
		case !dialect.IsDialectName(owner.text("name")):
			im.skipped = append(im.skipped, owner.text("name"))
		case !dialect.IsMemberName(name):
			im.skipped = append(im.skipped, key)
		default:
			im.declared[key], c.file = true, im.fileOf(owner)
			return true
		}
		return false
	}
	for _, r := range d.instances("Op") {
		if name := r.text("opName"); isNew("", r.def("opDialect"), name) {
			c.file.Ops = append(c.file.Ops, c.op(name, r))
		}
	}
	for _, r := range d.instances("TypeDef") {
		if name := r.text("mnemonic"); isNew("!", r.def("dialect"), name) {
			c.file.Types = append(c.file.Types, c.entity(name, r))
		}
	}
	for _, r := range d.instances("AttrDef") {
		if name := r.text("mnemonic"); isNew("#", r.def("dialect"), name) {
			c.file.Attributes = append(c.file.Attributes, c.entity(name, r))
		}
	}
}

func (im *importer) fileOf(owner record) *dialect.File {
	name := owner.text("name")
	if im.files[name] == nil {
		im.files[name] = &dialect.File{
			Version: dialect.Version, Name: name,
			CppTypeParser: !owner.flag("useDefaultTypePrinterParser"), CppAttributeParser: !owner.flag("useDefaultAttributePrinterParser"),
			TypeConstraints: map[string]*dialect.Constraint{}, AttributeConstraints: map[string]*dialect.Constraint{},
		}
	}
	return im.files[name]
}

func (im *importer) finish() (files []*dialect.File) {
	byName := func(a, b *dialect.Entity) int { return strings.Compare(a.Name, b.Name) }
	for _, name := range slices.Sorted(maps.Keys(im.files)) {
		f := im.files[name]
		slices.SortFunc(f.Ops, func(a, b *dialect.Op) int { return strings.Compare(a.Name, b.Name) })
		slices.SortFunc(f.Types, byName)
		slices.SortFunc(f.Attributes, byName)
		f.CppTypeParser, f.CppAttributeParser = f.CppTypeParser && f.Types != nil, f.CppAttributeParser && f.Attributes != nil
		files = append(files, f)
	}
	return files
}
