version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errname
    - errorlint
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # gqlgen writes these signatures.
      - path: \.resolvers\.go$
        linters: [revive]
        text: ^(exported|unused-parameter|var-naming)
      # The schema describes these types, which come in groups.
      - path: ^graph/model/
        linters: [revive]
        text: comment on exported type
      # The interfaces describe these one-line methods.
      - path: ^content/
        linters: [revive]
        text: exported method \w+\.(TypeName|StoredFile|NodeIDs) should

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/shelfwire/shelfwire
