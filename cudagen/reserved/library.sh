#!/usr/bin/env bash
# Rewrites library.txt: each header of the C library, followed by the functions that it adds.
# Rewrites cuda.txt: the functions of CUDA's headers whose names generate.sh leaves out. Needs gcc and nvcc.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

touch "$work/seen"
for header in math.h string.h stdio.h stdlib.h ctype.h time.h unistd.h fcntl.h signal.h sys/time.h sys/stat.h sys/mman.h \
  sys/ioctl.h sys/socket.h dirent.h dlfcn.h poll.h pthread.h locale.h wchar.h; do
  echo "#include <$header>" | gcc -D_GNU_SOURCE -fsyntax-only -aux-info "$work/info" -x c -
  sed -En 's|^/\*.*\*/ [^(]*\b([a-z]\w*) \(.*|\1|p' "$work/info" | sort -u | comm -23 - "$work/seen" >"$work/new"
  sort -o "$work/seen" "$work/seen" "$work/new"
  echo "$header"
  fmt -w 120 "$work/new"
done >library.txt

printf '#include <%s>\n' cuda_runtime.h cuda_fp16.h cuda_bf16.h >"$work/cuda.cu"
nvcc -arch=sm_100 -E "$work/cuda.cu" | awk '/^# [0-9]/ { ours = $3 !~ /^"\/usr\/(include|lib\/gcc)\//; next } ours' |
  grep -Eo '\b(__[a-z]\w*[a-zA-Z0-9]|cuda[A-Z]\w*) *\(' | tr -d ' (' | grep -Ev '^__(nv|internal|builtin|cuda)' | sort -u | fmt -w 120 >cuda.txt
