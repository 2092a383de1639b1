SHOWCASE := configs/island

LINTER_VERSION := v2.15.0
LINTER := .cache/golangci-lint-$(LINTER_VERSION)/golangci-lint

# The packages that run threads of their own, for the race detector.
THREADED := ./sdk/... ./subsystems/... ./plugins/... ./scripthost/internal/group/... \
	$(addprefix ./host/internal/,audio/... display/... game/... logbook/... saves/... scripts/... slots/... supervisor/... watch/...) \
	$(addprefix ./host/internal/room/,agones client lossy manifest transport)

# System packages, by their names in Debian and Ubuntu.
TO_BUILD := gcc libc6-dev xorg-dev libgl1-mesa-dev libopenal-dev libvorbis-dev
TO_DRAW := libgl1-mesa-dri $(if $(DISPLAY),,xvfb)
TO_TEST := libgl1-mesa-dri xvfb xdotool lua5.4 vorbis-tools
FOR_EDITOR := g++
FOR_BULLET := g++ pkgconf libbullet-dev

.PHONY: run build editor bullet test test-bullet lint bench soak fuzz dist system-packages

# Builds and plays the showcase: in a window, or off screen where there is no display.
run: NEEDED := $(TO_DRAW)
run: build
ifdef DISPLAY
	bin/bulkhead play $(SHOWCASE)
else
	bin/bulkhead shot $(SHOWCASE) --frames 120 --out bin/showcase.png
	bin/bulkhead run $(SHOWCASE)
endif

# Only the host and the speaker need cgo, for the window and for sound.
build: system-packages
	CGO_ENABLED=1 go build -o bin/ ./host/cmd/bulkhead ./host/cmd/bulkhead-speaker
	CGO_ENABLED=0 go build -o bin/ ./scripthost/cmd/bulkhead-scripthost ./plugins/...

# Dear ImGui takes minutes to compile the first time, so nothing else links it.
editor: build
	@.ci/install-packages $(FOR_EDITOR)
	CGO_ENABLED=1 go build -o bin/ ./host/cmd/bulkhead-editor

# A release: see docs/install.md. Its programs are built apart from bin/, which may hold others, and with no debugging tables.
DIST := dist
dist: NEEDED := $(FOR_EDITOR)
dist: system-packages
	rm -rf "$(DIST)/.programs"
	CGO_ENABLED=1 go build -ldflags='-s -w' -o "$(DIST)/.programs/" ./host/cmd/...
	CGO_ENABLED=0 go build -ldflags='-s -w' -o "$(DIST)/.programs/" ./scripthost/cmd/... ./plugins/...
	go run -tags generate ./host/internal/shipping/distgen "$(DIST)/.programs" "$(DIST)"
	rm -r "$(DIST)/.programs"

# The second physics plugin. Nothing else needs Bullet, but for its tests and the linter.
bullet:
	@.ci/install-packages $(FOR_BULLET)
	CGO_ENABLED=1 go build -tags bullet -o bin/ ./plugins/bulkhead-physics-bullet

test-bullet: system-packages bullet
	CGO_ENABLED=1 go test -count=1 -tags bullet ./plugins/bulkhead-physics-bullet/...
	CGO_ENABLED=1 go test -count=1 -tags bullet -run Bullet ./host/internal/e2e

# Go's test cache cannot see the binaries that end-to-end tests build, hence -count=1.
# The test of `go install` uses no network, and needs modules that no test compiles.
# The sandbox runs twice because threads start differently with and without cgo.
test:
	@.ci/install-packages $(TO_BUILD) $(TO_TEST) $(FOR_EDITOR)
	go mod download
	CGO_ENABLED=1 go test -count=1 -timeout 60m ./...
	CGO_ENABLED=0 go test -count=1 ./scripthost/internal/sandbox
	CGO_ENABLED=0 go build -o /dev/null ./host/cmd/bulkhead
	go test -count=1 -tags bench ./host/internal/bench
	CGO_ENABLED=1 go test -count=1 -race $(THREADED)

lint: NEEDED := $(FOR_BULLET)
lint: system-packages $(LINTER)
	$(LINTER) run ./...
	go vet -tags bench,bullet,generate ./...
	@unformatted=$$(gofmt -l */) && test -z "$$unformatted" || { echo "Run gofmt -w on:" $$unformatted; exit 1; }
	.ci/check-generated

# `make bench ONLY="pyramid movers"` runs some. See docs/performance.md.
bench: build
	go run -tags bench ./host/internal/bench $(ONLY)

# `make soak SOAK="-time 10m -seed 7"` plays for less than the hour. See docs/robustness.md.
soak: build
	CGO_ENABLED=0 go build -o bin/ ./host/internal/soak
	bin/soak $(SOAK)

# `make fuzz FUZZTIME=5m ONLY=plugins` runs the targets in some folders. A failure ends the run.
FUZZTIME := 30s
fuzz: system-packages
	@grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z0-9_]*' $(or $(ONLY),host plugins scripthost sdk subsystems) | sort | \
	while read -r place name; do \
		echo "$${place%/*} $$name"; \
		go test "./$${place%/*}" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $(FUZZFLAGS) || exit 1; \
	done

system-packages:
	@.ci/install-packages $(TO_BUILD) $(NEEDED)

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
