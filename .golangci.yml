version: "2"

run:
  timeout: 20m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gochecknoinits
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # A buffered writer keeps its first error for Flush, which is checked.
        - fmt.Fprint(*bufio.Writer)
        - fmt.Fprintf(*bufio.Writer)
        - fmt.Fprintln(*bufio.Writer)
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
    # The import table of docs/architecture.md. Tests may import anything. A name that ends in $ is one package.
    depguard:
      rules:
        internal:
          list-mode: lax
          files:
            - "${base-path}/internal/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/internal/
          deny: &rest-of-the-module
            - pkg: github.com/railcheck/railcheck/
              desc: outside the import table
        plan:
          list-mode: lax
          files:
            - "${base-path}/plan/*.go"
            - "${base-path}/plan/internal/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/plan/internal/
          deny: *rest-of-the-module
        generate-and-lint:
          list-mode: lax
          files:
            - "${base-path}/plan/generate/**"
            - "${base-path}/plan/lint/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/plan/generate/internal/
            - github.com/railcheck/railcheck/plan/internal/
          deny: *rest-of-the-module
        snapshot:
          list-mode: lax
          files:
            - "${base-path}/collectors/snapshot/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        access-and-screen:
          list-mode: lax
          files:
            - "${base-path}/collectors/access/**"
            - "${base-path}/collectors/internal/screen/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/internal/
          deny: *rest-of-the-module
        fact:
          list-mode: lax
          files:
            - "${base-path}/collectors/internal/fact/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        parsers:
          list-mode: lax
          files:
            - "${base-path}/collectors/internal/parse/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/internal/fact$
            - github.com/railcheck/railcheck/collectors/internal/parse/
            - github.com/railcheck/railcheck/collectors/internal/screen$
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        platforms:
          list-mode: lax
          files:
            - "${base-path}/collectors/internal/platform/*/*.go"
            - "!${base-path}/collectors/internal/platform/platformtest/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/internal/fact$
            - github.com/railcheck/railcheck/collectors/internal/parse/
            - github.com/railcheck/railcheck/collectors/internal/screen$
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        saved-and-commands:
          list-mode: lax
          files:
            - "${base-path}/collectors/internal/saved/**"
            - "${base-path}/collectors/internal/commands/**"
            - "${base-path}/collectors/internal/platform/*.go"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/internal/fact$
            - github.com/railcheck/railcheck/collectors/internal/parse/
            - github.com/railcheck/railcheck/collectors/internal/platform
            - github.com/railcheck/railcheck/collectors/internal/screen$
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        transports:
          list-mode: lax
          files:
            - "${base-path}/collectors/internal/transport/**"
            - "!${base-path}/collectors/internal/transport/transporttest/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/access$
            - github.com/railcheck/railcheck/collectors/internal/commands$
            - github.com/railcheck/railcheck/collectors/internal/fact$
            - github.com/railcheck/railcheck/collectors/internal/parse/
            - github.com/railcheck/railcheck/collectors/internal/platform
            - github.com/railcheck/railcheck/collectors/internal/screen$
            - github.com/railcheck/railcheck/collectors/internal/transport$
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        collectors:
          list-mode: lax
          files:
            - "${base-path}/collectors/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        report:
          list-mode: lax
          files:
            - "${base-path}/verify/report/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        placement-and-fabric:
          list-mode: lax
          files:
            - "${base-path}/verify/placement/**"
            - "${base-path}/verify/internal/fabric/**"
            - "${base-path}/verify/internal/words/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/verify/internal/words$
            - github.com/railcheck/railcheck/verify/report$
          deny: *rest-of-the-module
        routes-and-outcomes:
          list-mode: lax
          files:
            - "${base-path}/verify/internal/routes/**"
            - "${base-path}/verify/internal/check/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/verify/internal/fabric$
            - github.com/railcheck/railcheck/verify/internal/words$
            - github.com/railcheck/railcheck/verify/report$
          deny: *rest-of-the-module
        families:
          list-mode: lax
          files:
            - "${base-path}/verify/internal/{cabling,health,hosts,drift,traffic,job}/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/verify/internal/check$
            - github.com/railcheck/railcheck/verify/internal/fabric$
            - github.com/railcheck/railcheck/verify/internal/routes$
            - github.com/railcheck/railcheck/verify/internal/words$
            - github.com/railcheck/railcheck/verify/placement$
            - github.com/railcheck/railcheck/verify/report$
          deny: *rest-of-the-module
        verify:
          list-mode: lax
          files:
            - "${base-path}/verify/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/verify
          deny: *rest-of-the-module
        render:
          list-mode: lax
          files:
            - "${base-path}/render/*.go"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/plan/lint$
            - github.com/railcheck/railcheck/render/internal/
            - github.com/railcheck/railcheck/verify/report$
          deny: *rest-of-the-module
        deliverables:
          list-mode: lax
          files:
            - "${base-path}/render/*/**"
            - "!${base-path}/render/internal/scene/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/collectors/snapshot$
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
            - github.com/railcheck/railcheck/render$
            - github.com/railcheck/railcheck/render/graph$
            - github.com/railcheck/railcheck/render/graph/internal/
            - github.com/railcheck/railcheck/render/internal/
            - github.com/railcheck/railcheck/render/page/internal/
            - github.com/railcheck/railcheck/verify/placement$
            - github.com/railcheck/railcheck/verify/report$
          deny: *rest-of-the-module
        samples:
          list-mode: lax
          files:
            - "${base-path}/samples/**"
            - "!$test"
          allow:
            - github.com/railcheck/railcheck/internal/
            - github.com/railcheck/railcheck/plan$
          deny: *rest-of-the-module
        verify-is-pure:
          list-mode: lax
          files: ["${base-path}/verify/**", "!${base-path}/verify/internal/testhall/**", "!$test"]
          deny:
            - pkg: os
              desc: verify does no I/O
            - pkg: net/http
              desc: verify does no I/O
  exclusions:
    rules:
      # Nothing is lost when closing something that was only read fails.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)$'

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
