# These need only Python 3.11+ and make. Each installs what it uses.
PYTHON ?= python3
UV = $(PYTHON) -m scripts.uv
CHECKS = $(UV) sync --locked && $(UV) run --no-sync python -m scripts.checks

.PHONY: run dev messages quick test test-all lint format bundle pictures puzzles stage-sheet stage-grades bench

# Serves the game. Pass options like this: make run ARGS="--host 0.0.0.0 --port 9000"
run:
	@$(UV) run --locked --no-dev blockfit serve $(ARGS)

# Serves the game with debug pages and its own data, and shows each edit in the open browser.
dev:
	@BLOCKFIT_DATA_DIR=.dev-data DATABASE_URL= REDIS_URL= $(UV) run --locked python manage.py runserver $(ARGS)

# Updates the catalogues in game/locale. Add a language like this: make messages ARGS=pt_BR
messages:
	@BLOCKFIT_DATA_DIR=.dev-data $(UV) run --locked python -m scripts.messages $(ARGS)

# Runs everything in `lint`, then the tests, with a fixed sample of each wide sweep.
test:
	@$(CHECKS) test

# The same at full width: every size, proxy and database, and the long searches.
test-all:
	@export TEST_ALL=1; $(CHECKS) test

# Runs the tests that need no server, database program or browser.
quick:
	@$(CHECKS) quick

# Runs the linters, the type checkers and the import rules.
lint:
	@$(CHECKS) lint

# Builds frontend/built from the rest of frontend/. Commit the result with the change.
bundle:
	@$(CHECKS) bundle

# Formats the code, applies the linters' safe fixes, and bundles.
format:
	@$(CHECKS) format

# Redraws the README's pictures and the app icons. Needs Chromium.
pictures:
	@$(UV) run --locked python -m scripts.pictures

# Mines seeds/puzzles again, the same every time. Needs Node. Choose chapters like this: make puzzles ARGS=the-cross
puzzles:
	@$(UV) run --locked node scripts/puzzles/mine.js $(ARGS)

# Checks seeds/adventure/, and draws it in .dev-data/stages.png.
stage-sheet:
	@$(UV) run --locked python -m scripts.stage_sheet $(ARGS)

# Has model players grade the adventure's stages. Choose some like this: make stage-grades ARGS="apple 6"
stage-grades:
	@$(UV) run --locked node scripts/adventure/grade.js $(ARGS)

# Measures what docs/contributing/performance.md reports. Choose some like this: make bench ARGS="moves page"
bench:
	@$(UV) run --locked python -m tests.benchmarks $(ARGS)
