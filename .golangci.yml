version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - wastedassign
  settings:
    errcheck:
      exclude-functions: # They return the diagnostic that they report, so that more can be added to it.
        - (*irls/internal/cursor.Cursor).Errorf
        - (*irls/internal/cursor.Cursor).Missing
        - (*irls/internal/diag.Diagnostic).Offer
        - (*irls/internal/diag.Diagnostic).Relate
        - (*irls/internal/opdef.Checker).Errorf
        - (*irls/internal/opdef.Review).Errorf
        - (*irls/internal/opdef.Review).Warnf
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # printing to a terminal, and closing what was only read

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
