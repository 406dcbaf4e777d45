version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports point down the layers of docs/architecture.md. Each rule names a layer, and what it may or may not import.
    depguard:
      rules:
        core:
          files: ["**/internal/core/**"]
          list-mode: strict
          allow: [$gostd, routa/internal/core]
        self-contained:
          files: ["**/internal/{crdt,jsonout,footprint,demo}/**", "!$test"]
          deny: &ours [{pkg: routa/, desc: imports point down; see docs/architecture.md}]
        formats:
          files: ["**/internal/{spec,specialist,workflow,config,cron,brief}/**", "!$test"]
          list-mode: lax
          allow: [routa/internal/core, routa/internal/config, routa/internal/cron]
          deny: *ours
        wrappers:
          files: ["**/internal/{store,git,acp,sandbox,github}/**", "!$test"]
          list-mode: lax
          allow: [routa/internal/core, routa/internal/crdt, routa/internal/jsonout, routa/internal/config, routa/internal/specialist, routa/internal/brief, routa/internal/sandbox]
          deny: *ours
        service:
          files: ["**/internal/service/**", "!$test"]
          deny: [{pkg: routa/internal/orchestrator, desc: imports point down}]
        below-the-queue:
          files: ["**/internal/{service,orchestrator}/**", "!$test"]
          deny: [{pkg: routa/internal/jobs, desc: imports point down}]
        below-the-doors:
          files: ["**/internal/{service,orchestrator,jobs}/**", "!$test"]
          deny:
            - {pkg: routa/internal/a2a, desc: imports point down}
            - {pkg: routa/internal/editor, desc: imports point down}
            - {pkg: routa/internal/mcp, desc: imports point down}
            - {pkg: routa/internal/rest, desc: imports point down}
            - {pkg: routa/internal/term, desc: imports point down}
            - {pkg: routa/internal/tui, desc: imports point down}
            - {pkg: routa/internal/web, desc: imports point down}
        below-the-wiring:
          files: ["**/internal/**", "!**/internal/cli/**", "!$test"]
          deny:
            - {pkg: routa/internal/cli, desc: imports point down}
            - {pkg: routa/internal/server, desc: imports point down}
        doors:
          files: ["**/internal/{cli,server,tui,term,mcp,rest,web,a2a,editor}/**", "!$test"]
          deny:
            - {pkg: routa/internal/store, desc: a door calls the service}
            - {pkg: routa/internal/git, desc: a door calls the service}

formatters:
  enable: [gofmt]
