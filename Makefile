# The judges' folder; internal/judge looks in the same place.
IRLS_JUDGES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/irls
export IRLS_JUDGES

LINT_VERSION := v2.15.0
LINT := $(IRLS_JUDGES)/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: build test lint judges

build:
	go build -o bin/irls ./cmd/irls

test: judges lint
	go test -timeout 18m ./...
	go test -race ./lsp -run Soak -soak 1000

# The linter stays out of go.mod, which would otherwise list its hundreds of dependencies.
lint:
	test -x "$(LINT)" || GOBIN="$$(dirname "$(LINT)")" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	"$(LINT)" run
	go vet ./...
	@PATH="$(IRLS_JUDGES)/python-lint/bin:$$PATH"; cd bench/gpu; \
	if command -v ruff >/dev/null && command -v mypy >/dev/null; then set -x; ruff check && ruff format --check && mypy; \
	else echo "lint: bench/gpu is skipped, as ruff or mypy is missing; make judges installs them" >&2; test -z "$$CI"; fi

judges:
	@bash scripts/install-judges
