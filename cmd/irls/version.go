package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set by the linker, in a release. Any other build has the version that Go takes from Git.
var release string

// build says where this program comes from.
type build struct {
	version      string
	commit, time string // empty if Go was not told
	modified     bool
}

func thisBuild() build {
	var b build
	if info, ok := debug.ReadBuildInfo(); ok {
		b.version = strings.TrimPrefix(info.Main.Version, "v")
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.revision":
				b.commit = setting.Value
			case "vcs.time":
				b.time = setting.Value
			case "vcs.modified":
				b.modified = setting.Value == "true"
			}
		}
	}
	b.version = cmp.Or(release, b.version, "(devel)")
	return b
}

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	b := thisBuild()
	text := fmt.Sprintf("irls %s\nbuilt with %s for %s/%s", b.version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if b.commit != "" {
		text += fmt.Sprintf(" from commit %.12s of %s", b.commit, b.time)
	}
	if b.modified {
		text += ", with changes"
	}
	return env.print(text + "\n")
}
