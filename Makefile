.DEFAULT_GOAL := help
.PHONY: help build demo picture test test-short test-windows test-arm64 lint bench fuzz package

# Extra flags for go test, such as TESTFLAGS=-race.
TESTFLAGS ?=
FUZZTIME ?= 20s
SCREENSHOT = chromium --headless --no-sandbox --hide-scrollbars --window-size=1200,472 --virtual-time-budget=3000 --screenshot

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/railcheck
	CGO_ENABLED=0 go build -o bin/railcheck ./cmd/railcheck

demo: build ## Check a simulated fabric and write its reports to railcheck-demo/
	bin/railcheck demo

picture: build ## Redraw the manual's pictures from the demo; needs Chromium
	bin/railcheck demo --out bin/picture --graph png --view overview
	cp bin/picture/overview.png docs/overview.png
	$(SCREENSHOT)=docs/page.png file://$(CURDIR)/bin/picture/report.html
	bin/railcheck demo --out bin/picture --lang zh
	$(SCREENSHOT)=docs/zh/page.png file://$(CURDIR)/bin/picture/report.html

test: ## Run the tests; those that lack root or a server skip
	go test -timeout 40m $(TESTFLAGS) ./...

test-short: ## Run the quick tests only
	go test -short $(TESTFLAGS) ./...

test-windows: ## Run the demo and the quick tests of the Windows build, under Wine
	.ci/emulate windows

test-arm64: ## Run the demo and the quick tests of the Linux arm64 build, under QEMU
	.ci/emulate arm64

lint: ## Run golangci-lint and go vet
	golangci-lint run
	go vet ./...

bench: ## Run the benchmarks
	go test -run '^$$' -bench . -benchtime 1x -timeout 60m -p 1 ./...

fuzz: ## Run every fuzz target for FUZZTIME
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package; \
		done; \
	done

package: ## Build archives and Debian packages in dist/; takes VERSION and TARGETS
	.ci/package
