# The judges' folder; internal/judge looks in the same place.
IRLS_JUDGES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/irls
export IRLS_JUDGES

# As in a release, so that the tests of installing find every package in Go's cache.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

LINT_VERSION := v2.15.0
LINT := $(IRLS_JUDGES)/golangci-lint-$(LINT_VERSION)/golangci-lint

# $(call in_vscode,COMMAND) runs a command in the extension's folder. code-server brings a recent Node with it.
in_vscode = @PATH="$(IRLS_JUDGES)/code-server/bin:$$PATH"; cd editors/vscode; \
	if node -p process.features.typescript 2>/dev/null | grep -q strip; then set -x; $(1); \
	else echo "$@: editors/vscode is skipped, as Node 22.18 is missing; make judges installs it" >&2; test -z "$(NEEDS_NODE)$$CI"; fi

# Without Node, these would make nothing.
vsix screenshots: NEEDS_NODE := yes

.PHONY: build test lint judges release reference vsix vscode-packages vscode-test screenshots

build:
	go build -o bin/irls ./cmd/irls

test: judges lint
	go test -timeout 18m ./...
	CGO_ENABLED=1 go test -race ./lsp -run Soak -soak 1000
	CGO_ENABLED=1 go test -race ./semantic -run Scouts
	$(MAKE) vscode-test

# The linter stays out of go.mod, which would otherwise list its hundreds of dependencies.
lint: vscode-packages
	test -x "$(LINT)" || GOBIN="$$(dirname "$(LINT)")" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	"$(LINT)" run
	go vet ./...
	@PATH="$(IRLS_JUDGES)/python-lint/bin:$$PATH"; cd bench/gpu; \
	if command -v ruff >/dev/null && command -v mypy >/dev/null; then set -x; ruff check && ruff format --check && mypy; \
	else echo "lint: bench/gpu is skipped, as ruff or mypy is missing; make judges installs them" >&2; test -z "$$CI"; fi
	@bash scripts/lint-scripts
	$(call in_vscode,npm run --silent lint)

judges:
	@bash scripts/install-judges

release: vscode-packages
	@bash scripts/release

# Rewrites the pages under docs/reference, and the output that the tutorial shows.
reference:
	go test ./internal/explain ./cmd/irls -run 'TestTheReference|TestTheTutorial' -update

# The VS Code extension for this machine, with the server in it.
vsix: build vscode-packages
	$(call in_vscode,node scripts/package.ts --server ../../bin/irls --out ../../bin/irls.vsix)

vscode-packages:
	$(call in_vscode,test node_modules/.package-lock.json -nt package-lock.json || npm ci --no-audit --no-fund)

vscode-test: build vscode-packages
	$(call in_vscode,npm test)

# Rewrites the pictures in docs/images.
screenshots: build vscode-packages
	$(call in_vscode,IRLS_SCREENSHOTS=light npm run screenshots && IRLS_SCREENSHOTS=dark npm run screenshots)
