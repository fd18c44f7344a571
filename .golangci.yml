version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    depguard: # the import directions of docs/architecture.md
      rules:
        model:
          list-mode: strict
          files: ["${base-path}/*.go", "!$test"]
          allow: [$gostd]
        textsim:
          list-mode: lax
          files: ["${base-path}/textsim/*.go", "!$test"]
          deny: [{ pkg: github.com/slideseer/slideseer, desc: see docs/architecture.md }]
          allow:
            - github.com/slideseer/slideseer$
            - github.com/slideseer/slideseer/internal/
        on-textsim:
          list-mode: lax
          files: ["${base-path}/nilclass/*.go", "${base-path}/linkage/*.go", "${base-path}/reuse/*.go", "${base-path}/extract/*.go", "${base-path}/extract/catalog/*.go", "${base-path}/extract/render/*.go", "${base-path}/extract/lecture/*.go", "${base-path}/extract/slidegen/*.go", "!$test"]
          deny: [{ pkg: github.com/slideseer/slideseer, desc: see docs/architecture.md }]
          allow:
            - github.com/slideseer/slideseer$
            - github.com/slideseer/slideseer/internal/
            - github.com/slideseer/slideseer/textsim$
        align:
          list-mode: lax
          files: ["${base-path}/align/*.go", "!$test"]
          deny: [{ pkg: github.com/slideseer/slideseer, desc: see docs/architecture.md }]
          allow:
            - github.com/slideseer/slideseer$
            - github.com/slideseer/slideseer/internal/
            - github.com/slideseer/slideseer/textsim$
            - github.com/slideseer/slideseer/nilclass$
        discover:
          list-mode: lax
          files: ["${base-path}/discover/*.go", "!$test"]
          deny: [{ pkg: github.com/slideseer/slideseer, desc: see docs/architecture.md }]
          allow:
            - github.com/slideseer/slideseer$
            - github.com/slideseer/slideseer/internal/
            - github.com/slideseer/slideseer/textsim$
            - github.com/slideseer/slideseer/align$
            - github.com/slideseer/slideseer/linkage$
        web:
          list-mode: lax
          files: ["${base-path}/discover/web/*.go", "!$test"]
          deny: [{ pkg: github.com/slideseer/slideseer, desc: see docs/architecture.md }]
          allow:
            - github.com/slideseer/slideseer$
            - github.com/slideseer/slideseer/internal/
            - github.com/slideseer/slideseer/discover$
        visual:
          list-mode: lax
          files: ["${base-path}/reuse/visual/**.go", "!$test"]
          deny: [{ pkg: github.com/slideseer/slideseer, desc: see docs/architecture.md }]
          allow:
            - github.com/slideseer/slideseer$
            - github.com/slideseer/slideseer/internal/
            - github.com/slideseer/slideseer/reuse$
            - github.com/slideseer/slideseer/reuse/visual/internal/
        network:
          files: ["$all", "!$test", "!${base-path}/discover/web/*.go", "!${base-path}/examples/**"]
          deny:
            - { pkg: net/http, desc: only discover/web uses the network }
            - { pkg: net$, desc: only discover/web uses the network }
        host:
          files: ["${base-path}/examples/library/**"]
          deny: [{ pkg: github.com/slideseer/slideseer/internal, desc: the reference library has only what any host has }]
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    misspell:
      ignore-rules: [conclusiones] # Spanish
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB,*testing.B" }]
        - name: error-naming
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  relative-path-mode: cfg
  allow-parallel-runners: true
