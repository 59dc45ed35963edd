package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/workspace"
)

// settings is what the user has chosen. It is replaced, never changed.
type settings struct {
	arch  string // empty for the default
	hints workspace.HintKinds
	muted map[diag.Code]bool
}

func defaultSettings() *settings {
	return &settings{hints: workspace.HintKinds{Types: true, Kernels: true}, muted: map[diag.Code]bool{}}
}

// mutes reports whether a finding is a warning that has been turned off.
func (c *settings) mutes(d *diag.Diagnostic) bool { return d.Severity != diag.Error && c.muted[d.Code] }

// read takes in an object of settings, and says what is wrong with those that it cannot take.
// A name may have dots in place of nested objects, as in "hints.types", and may start with "irls".
func (c *settings) read(prefix string, value any) (faults []string) {
	name := strings.TrimPrefix(prefix, ".")
	if name == section || strings.HasPrefix(name, section+".") {
		name = strings.TrimPrefix(name[len(section):], ".")
	}
	group := name == "" || name == "hints" || name == "warnings"
	list, isList := value.([]any)
	members, isObject := value.(map[string]any)
	switch {
	case value == nil, group && isList && len(list) == 0: // Lua cannot tell an empty object from an empty list.
	case group && isObject:
		for _, key := range slices.Sorted(maps.Keys(members)) {
			faults = append(faults, c.read(prefix+"."+key, members[key])...)
		}
	case group:
		return []string{strings.TrimSuffix(section+"."+name, ".") + " must be an object"}
	default:
		if err := c.set(name, value); err != nil {
			return []string{fmt.Sprintf("%s.%s: %v", section, name, err)}
		}
	}
	return faults
}

func (c *settings) set(name string, value any) error {
	if name == "arch" {
		arch := fmt.Sprint(value)
		err := workspace.CheckArch(arch)
		if err == nil {
			c.arch = arch
		}
		return err
	}
	on, isSwitch := value.(bool)
	code, isWarning := strings.CutPrefix(name, "warnings.")
	hint := map[string]*bool{"hints.types": &c.hints.Types, "hints.kernels": &c.hints.Kernels}[name]
	switch {
	case isWarning && diag.Code(code).Severity() == diag.Error:
		return fmt.Errorf("%q is not the code of a warning", code)
	case !isWarning && hint == nil:
		return errors.New("there is no such setting")
	case !isSwitch:
		spelled, _ := json.Marshal(value) // It came from JSON.
		return fmt.Errorf("it must be true or false, not %.40s", spelled)
	case !isWarning:
		*hint = on
	case on:
		delete(c.muted, diag.Code(code))
	default:
		c.muted[diag.Code(code)] = true
	}
	return nil
}
