# Each step of CI by itself. CONTRIBUTING.md says what they need, and `make tools` installs that on Debian or Ubuntu.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c

TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/parand-ci
LINT_VERSION := v2.15.0
LINT := $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
ACTIONLINT := $(TOOLS)/actionlint/bin/actionlint
MONO := $(TOOLS)/mono/bin
PYTHON := $(TOOLS)/python-3.13/bin
INTEL_OPENCL := $(TOOLS)/intel-opencl-2026.2/etc/OpenCL/vendors
export PARAND_NVRTC ?= $(TOOLS)/nvrtc-12.9/lib/libnvrtc.so.12
export PARAND_FILL_NVRTC ?= $(TOOLS)/nvrtc-12.0/lib/libnvrtc.so.12
export PARAND_CURAND ?= $(TOOLS)/curand-10.4/targets/x86_64-linux
export PARAND_CUDA_TOOLS ?= $(TOOLS)/cuda-tools-13.2/bin
export PARAND_CACHE := off

DEBIAN := gcc g++ libc6-dev pkg-config hipcc libamdhip64-dev pocl-opencl-icd ocl-icd-opencl-dev openmpi-bin qemu-user $(if $(shell command -v node),,nodejs)
CONDA := micromamba create --yes --quiet --channel conda-forge --prefix
FULL := go test -tags full -timeout 40m
PINNED := CGO_ENABLED=0 go test -tags nogpu -timeout 40m -run 'Golden|Pinned'
PINNED_PACKAGES := ./internal/conformance ./pmath ./sample
ON_NEON := Steps|Halves|LowBits|ForEachElement|Fused|WorkingAhead|Layouts|SciPy|FollowAt|OneToOne|Published|Pinned|WordsEqual|Saturates

.PHONY: ci tools test python lint compatible generate generated platforms intel race nocgo bench
ci: tools lint compatible generated test python intel race nocgo platforms

tools: $(LINT) $(ACTIONLINT) $(MONO) $(PYTHON) $(INTEL_OPENCL) $(PARAND_NVRTC) $(PARAND_FILL_NVRTC) $(PARAND_CURAND) $(PARAND_CUDA_TOOLS)
	dpkg -s $(DEBIAN) >/dev/null 2>&1 || { $(SUDO) apt-get update -q && $(SUDO) apt-get install -qy --no-install-recommends $(DEBIAN); }

$(LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
$(ACTIONLINT):
	$(CONDA) $(TOOLS)/actionlint actionlint
$(INTEL_OPENCL):
	$(CONDA) $(TOOLS)/intel-opencl-2026.2 intel-opencl-rt=2026.2
$(TOOLS)/nvrtc-%/lib/libnvrtc.so.12:
	$(CONDA) $(TOOLS)/nvrtc-$* cuda-nvrtc=$*
$(TOOLS)/curand-10.4/targets/x86_64-linux:
	$(CONDA) $(TOOLS)/curand-10.4 libcurand-dev=10.4 cuda-cudart-dev=13.2 cuda-crt=13.2 cuda-cccl=13.2
$(MONO):
	$(CONDA) $(TOOLS)/mono mono
$(PYTHON):
	$(CONDA) $(TOOLS)/python-3.13 python=3.13 pip hatchling numpy scipy scikit-learn mpmath pytorch-cpu pytest ruff mypy
$(TOOLS)/cuda-tools-13.2/bin:
	$(CONDA) $(TOOLS)/cuda-tools-13.2 cuda-nvcc-tools=13.2 cuda-nvdisasm

# Every case on every device. Plain `go test ./...` runs a sample of them.
test: $(PARAND_NVRTC) $(PARAND_FILL_NVRTC) $(PARAND_CURAND) $(PARAND_CUDA_TOOLS) $(MONO)
	PATH="$$PATH:$(MONO)" $(FULL) ./...

# The installed wheel, away from its source, with a stand-in for the CUDA driver.
python: $(PYTHON)
	work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	$(PYTHON)/pip wheel --quiet --no-build-isolation --no-deps --wheel-dir $$work ./python; \
	$(PYTHON)/pip install --quiet --no-index --no-deps --target $$work/site $$work/*.whl; \
	$(FULL) -count=1 ./capi -run StandIn -driver $$work; \
	PYTHONPATH=$$work/site PARAND_STAND_IN=1 LD_LIBRARY_PATH=$$work $(PYTHON)/pytest -q python

lint: $(LINT) $(ACTIONLINT) $(PYTHON)
	for module in . internal/numeric/simd/gen; do (cd $$module; go mod tidy -diff; go vet ./...; $(LINT) run ./...); done
	$(ACTIONLINT)
	$(PYTHON)/ruff check
	$(PYTHON)/mypy

compatible:
	.ci/compatible

# The other generators need package dist to build, and so need its steps.
generate: $(PARAND_NVRTC) $(PARAND_FILL_NVRTC)
	go generate ./internal/numeric/simd
	go generate ./...

# Fails if generating changes a file.
generated: $(PARAND_NVRTC) $(PARAND_FILL_NVRTC)
	snapshot() { git ls-files --cached --others --exclude-standard -z | xargs -0 sha256sum; }; \
	before=$$(snapshot); go generate ./...; diff <(echo "$$before") <(snapshot)

# A second OpenCL, on a few cases.
intel: export OCL_ICD_VENDORS := $(INTEL_OPENCL)
intel: $(INTEL_OPENCL)
	$(FULL) -count=1 ./internal/backend/opencl
	$(FULL) -count=1 -run '(Probes|CutLaunches|Failures)/opencl' ./internal/cli/selfcheck/probe ./gpu
	$(FULL) -count=1 -run LocalVariables ./internal/compiler/compile

race:
	go test -race -timeout 40m . ./sample ./kernel ./qmc ./gpu ./cmd/parand
	$(FULL) -race -run '(Goroutines|Slices)/opencl' ./gpu
	go test -race -run 'Continue/(xorwow|philox|mtgp)' ./curand

nocgo:
	CGO_ENABLED=0 go test ./gpu

# The same bits on every processor. GOAMD64=v3 is where Go fuses a product with a sum.
platforms:
	for platform in linux/arm64 linux/386 linux/s390x darwin/arm64 darwin/amd64 windows/amd64 windows/arm64; do \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go vet ./...; \
	done
	go vet -tags nogpu,purego ./...
	if grep -qw avx2 /proc/cpuinfo; then export GOAMD64=v3; $(PINNED) $(PINNED_PACKAGES) ./curand; go test ./examples/... ./kernel ./pmath; fi
	GOAMD64=v1 $(PINNED) $(PINNED_PACKAGES)
	GOARCH=386 $(PINNED) $(PINNED_PACKAGES)
	for pair in arm64:aarch64 s390x:s390x riscv64:riscv64 ppc64le:ppc64le loong64:loongarch64; do \
		GOARCH=$${pair%:*} $(PINNED) -exec qemu-$${pair#*:} $(PINNED_PACKAGES); \
	done
	GOARCH=arm64 CGO_ENABLED=0 go test -tags nogpu -exec qemu-aarch64 -run 'EveryPath|NoRead|Paths|FuzzParameters' ./internal/conformance
	GOARCH=arm64 CGO_ENABLED=0 go test -tags nogpu -exec qemu-aarch64 -timeout 40m -run '$(ON_NEON)' . ./dist ./kernel ./qmc ./sample ./engine ./curand ./internal/sequence/...
	GOOS=js GOARCH=wasm $(PINNED) -exec "$$(go env GOROOT)/lib/wasm/go_js_wasm_exec" $(PINNED_PACKAGES)

# BENCH=gpu or BENCH=python for the others. docs/speed.md says which peers they look for.
bench:
	go run ./bench/$(or $(BENCH),cpu)
