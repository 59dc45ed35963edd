# Run it through scripts/release, which finds the version and gathers the notices.
version: 2
project_name: irls

# Nothing is published, so to GoReleaser each release is a snapshot.
snapshot:
  version_template: "{{ .Env.IRLS_VERSION }}"

builds:
  - main: ./cmd/irls
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    hooks:
      post:
        - >-
          {{- $platform := print (replace .Os "windows" "win32") "-" (replace .Arch "amd64" "x64") -}}
          node editors/vscode/scripts/package.ts --target {{ $platform }} --version {{ .Version }}
          --notices bin/NOTICES.txt --server "{{ .Path }}" --out dist/irls-{{ .Version }}-{{ $platform }}.vsix

archives:
  - name_template: "irls-{{ .Version }}-{{ .Os }}-{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs
      - examples
      - editors/nvim
      - editors/vscode/README.md
      - { src: bin/NOTICES.txt, dst: NOTICES.txt }
      - { src: cmd/irls/completions, dst: completions }

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.vsix
