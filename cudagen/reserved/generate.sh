#!/usr/bin/env bash
# Rewrites macros.txt and globals.txt from the headers that exported CUDA is compiled with. POSIX
# headers count too: a launcher named `write` would replace the C library's in the whole program.
# Needs nvcc and g++. Names that names.go rules out by their form are left out.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

includes() { for header in "$@"; do echo "#include <$header>"; done; }
ordinary() { grep -Ev '^(__|_[A-Z]|cuda[A-Z])' | sort -u; }

includes cuda_runtime.h cuda_fp16.h cuda_bf16.h math.h stdint.h stdio.h string.h type_traits initializer_list atomic stdexcept >"$work/own.cu"
nvcc -E -Xcompiler -dM "$work/own.cu" | sed -En 's/^#define (\w+).*/\1/p' | ordinary >macros.txt

# A namespace cannot share its name with any other kind of declaration.
{ cat "$work/own.cu"; includes dlfcn.h dirent.h fcntl.h poll.h pthread.h signal.h sys/ioctl.h sys/mman.h sys/socket.h sys/stat.h sys/time.h unistd.h; } >"$work/all.cu"
nvcc -E "$work/all.cu" | grep -v '^#' >"$work/probe.ii"
grep -Eo '\b[A-Za-z_]\w*' "$work/probe.ii" | ordinary | comm -23 - <(tr -s ' \n' '\n' <keywords.txt | sort) >"$work/candidates"
sed 's/.*/namespace & {}/' "$work/candidates" >>"$work/probe.ii"
{ g++ -fsyntax-only -w -fno-diagnostics-show-caret "$work/probe.ii" 2>&1 || true; } |
  sed -En "s/.*error: 'namespace (\w+) \{ \}' (redeclared|conflicts).*/\1/p" | sort -u | comm -23 - macros.txt >globals.txt
