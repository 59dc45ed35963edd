package main

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// flagsLast moves the flags behind the other arguments, since kong ends a list of paths at the first flag.
func flagsLast(args []string, model *kong.Application) []string {
	if slices.Contains(args, "--") {
		return args
	}
	takesValue := map[string]bool{}
	for _, command := range model.Leaves(false) {
		for _, flag := range command.Flags {
			takesValue["--"+flag.Name], takesValue["-"+string(flag.Short)] = !flag.IsBool(), !flag.IsBool()
		}
	}
	var words, flags []string
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && arg != "-" || i > 0 && takesValue[args[i-1]] {
			flags = append(flags, arg)
		} else {
			words = append(words, arg)
		}
	}
	return append(words, flags...)
}
