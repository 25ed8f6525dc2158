# Every target sets up the environment that it needs, in $(VENV).
PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)
RUN := $(VENV)/bin/python

.PHONY: kernels wheel demo test test-neural test-trainers test-torch lint packages bench agreement fit

demo: $(VENV)/has-base
	$(RUN) examples/demo.py

test: $(VENV)/has-dev
	$(RUN) -m pytest --numprocesses 2 --dist loadfile

# The neural metrics, with their real models. Downloads about 1 GB.
test-neural: $(VENV)/has-dev $(VENV)/has-neural-dev
	$(RUN) -m pytest -m torch tests/neural tests/adapter tests/faithfulness tests/pins tests/plugins \
		tests/entailment tests/integrations/test_summary_reward.py tests/test_docs.py

# verl and OpenRLHF pin clashing libraries for GPUs, which their code for rewards does without.
# That code is plain Python, but their wheels are marked for only some machines.
TRAINERS := --platform manylinux1_x86_64 --python-version 3.11 --ignore-requires-python verl==0.9.1 openrlhf==0.11.2
test-trainers: $(VENV)/has-dev $(VENV)/has-trainers-dev
	$(RUN) -m pip install --quiet --no-deps --upgrade --target $(VENV)/trainers $(TRAINERS)
	rm -rf $(VENV)/trainers/tests
	PYTHONPATH=$(VENV)/trainers $(RUN) -c 'import openrlhf, verl'  # Or their tests would only skip.
	PYTHONPATH=$(VENV)/trainers $(RUN) -m pytest -m torch tests/integrations/test_verl_and_openrlhf.py

# The training adapters and neural models, against the real libraries. Downloads small models.
test-torch: $(VENV)/has-dev $(VENV)/has-neural-dev $(VENV)/has-training
	$(RUN) -m pytest -m torch

lint: $(VENV)/has-dev
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy
	$(VENV)/bin/lint-imports

packages: $(VENV)/has-dev
	.ci/check_packages

# These two read public data sets from ../shared/data, or from $PARAEVAL_DATA.
bench: $(VENV)/has-dev
	$(RUN) -m benchmarks $(SUITES)

agreement: $(VENV)/has-base
	$(RUN) -m benchmarks.agreement

# Refits the shipped weights that are out of date, or those in FITS. See docs/architecture.md.
fit: $(VENV)/has-base $(VENV)/has-neural
	$(RUN) -m tools.fits $(FITS)

# Compiles those whose source has changed. PARAEVAL_BOUNDS_CHECKS=1 adds bounds checks.
kernels: $(VENV)/has-compiler
	$(RUN) -m tools.kernels

wheel: $(VENV)/has-compiler
	$(RUN) -m hatchling build --target wheel

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-compiler: pyproject.toml | $(VENV)/pyvenv.cfg
	@echo "Installing the compiler for ParaEval's kernels in $(VENV)."
	@$(RUN) -c 'import tomllib; print(*tomllib.load(open("$<", "rb"))["build-system"]["requires"], sep="\n")' > $@.txt
	@$(RUN) -m pip install --quiet --no-compile --requirement $@.txt editables
	@touch $@

# So each target has fresh kernels, and pip does not hide the progress of their build.
# The dependencies come second, since some of them need build environments of their own.
$(VENV)/has-%: pyproject.toml | kernels
	@echo "Installing ParaEval and its $* dependencies in $(VENV)."
	@$(RUN) -m pip install --quiet --no-build-isolation --no-deps --editable .
	@$(RUN) -m pip install --quiet 'paraeval$(subst [base],,[$*])'
	@touch $@
