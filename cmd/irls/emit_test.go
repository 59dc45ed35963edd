package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailedEmitWritesNothing(t *testing.T) {
	folder := t.TempDir()
	input, output := writeFile(t, folder+"/in.mlir", misspelt), writeFile(t, folder+"/out.cu", "mine")
	here, err := os.Getwd()
	must(t, err)
	relative, err := filepath.Rel(here, folder)
	must(t, err)
	for args, status := range map[string]int{
		input + " -o " + output + " --header " + folder + "/out.h --force":     1,
		softmax + " -o " + output + " --header " + output + " --force":         2,
		softmax + " -o " + folder + "/new --header " + relative + "/new":       2,
		softmax + " -o " + output + " --header " + folder + "/out.h":           2,
		softmax + " -o " + folder + "/new.cu --header " + output:               2,
		softmax + " -o " + folder + " --header " + folder + "/out.h":           2,
		softmax + " -o " + folder + "/no/out.cu --header " + folder + "/out.h": 2,
		input + " -o " + folder + "/./in.mlir --force":                         2,
	} {
		have := irls(t, "", append([]string{"emit"}, strings.Fields(args)...)...)
		if files, _ := os.ReadDir(folder); have.status != status || readFile(t, input) != misspelt || readFile(t, output) != "mine" || len(files) != 2 {
			t.Errorf("emit %s: have %+v and %v", args, have, files)
		}
	}
}

func TestEmitWritesWhatItWouldPrint(t *testing.T) {
	output, header := writeFile(t, t.TempDir()+"/out.cu", "mine"), writeFile(t, t.TempDir()+"/out.h", "")
	printed := irls(t, "", "emit", softmax).stdout
	for _, flags := range [][]string{{"--force"}, nil} {
		have := irls(t, "", append([]string{"emit", softmax, "-o", output, "--header", header}, flags...)...)
		if have != (outcome{}) || readFile(t, output) != printed {
			t.Errorf("with %v: have %+v", flags, have)
		}
		requireAll(t, readFile(t, header), "softmax_workspace_size")
	}
	if have := irls(t, "", "emit", softmax, "-o", os.DevNull); have != (outcome{}) {
		t.Errorf("have %+v", have)
	}
}
