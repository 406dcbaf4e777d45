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
    # Imports point down: doors, orchestrator, service, wrappers, formats, core.
    depguard:
      rules:
        core:
          files: ["**/internal/core/**"]
          list-mode: strict
          allow: [$gostd, routa/internal/core]
        formats:
          files: ["**/internal/{spec,specialist,config,brief,crdt,workflow,cron}/**"]
          list-mode: lax
          allow: [routa/internal/core, routa/internal/spec, routa/internal/config, routa/internal/brief, routa/internal/crdt, routa/internal/cron]
          deny: [{pkg: routa/, desc: a format imports only core and other formats}]
        wrappers:
          files: ["**/internal/{store,acp,git,github,sandbox}/**"]
          deny:
            - {pkg: routa/internal/service, desc: imports point down}
            - {pkg: routa/internal/orchestrator, desc: imports point down}
        service:
          files: ["**/internal/service/**"]
          deny: [{pkg: routa/internal/orchestrator, desc: imports point down}]
        below-the-doors:
          files: ["**/internal/{store,acp,git,github,sandbox,service,orchestrator}/**"]
          deny:
            - {pkg: routa/internal/cli, desc: imports point down}
            - {pkg: routa/internal/mcp, desc: imports point down}
            - {pkg: routa/internal/rest, desc: imports point down}
            - {pkg: routa/internal/tui, desc: imports point down}
            - {pkg: routa/internal/term, desc: imports point down}
            - {pkg: routa/internal/web, desc: imports point down}
            - {pkg: routa/internal/server, desc: imports point down}
            - {pkg: routa/internal/jobs, desc: imports point down}
        doors:
          files: ["**/internal/{cli,tui,term,mcp,rest,web,a2a,editor}/**", "!$test"]
          deny:
            - {pkg: routa/internal/store, desc: a door calls the service}
            - {pkg: routa/internal/git, desc: a door calls the service}

formatters:
  enable: [gofmt]
