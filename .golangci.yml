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
    # The import table of docs/architecture.md. Tests may import anything.
    depguard:
      rules:
        internal:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        plan:
          list-mode: lax
          files: ["${base-path}/plan/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
            - github.com/railcheck/railcheck/plan
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        snapshot:
          list-mode: lax
          files: ["${base-path}/collectors/snapshot/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
            - github.com/railcheck/railcheck/plan
            - github.com/railcheck/railcheck/collectors/snapshot
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        collectors:
          list-mode: lax
          files: ["${base-path}/collectors/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
            - github.com/railcheck/railcheck/plan
            - github.com/railcheck/railcheck/collectors
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        verify:
          list-mode: lax
          files: ["${base-path}/verify/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
            - github.com/railcheck/railcheck/plan
            - github.com/railcheck/railcheck/collectors/snapshot
            - github.com/railcheck/railcheck/verify
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        render:
          list-mode: lax
          files: ["${base-path}/render/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
            - github.com/railcheck/railcheck/plan
            - github.com/railcheck/railcheck/collectors/snapshot
            - github.com/railcheck/railcheck/verify
            - github.com/railcheck/railcheck/render
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        samples:
          list-mode: lax
          files: ["${base-path}/samples/**", "!$test"]
          allow:
            - github.com/railcheck/railcheck/internal
            - github.com/railcheck/railcheck/plan
            - github.com/railcheck/railcheck/samples
          deny:
            - pkg: github.com/railcheck/railcheck
              desc: outside the import table
        verify-is-pure:
          list-mode: lax
          files: ["${base-path}/verify/**", "!$test"]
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
