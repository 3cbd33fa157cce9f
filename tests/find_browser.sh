#!/usr/bin/env bash
# Makes sure that the game's tests have a browser: one on PATH, else Playwright's own download.
for name in chromium chromium-browser google-chrome; do
  command -v "$name" >/dev/null && exit 0
done
"$1/playwright" install chromium && exit 0
echo "*** NO BROWSER: the game's tests will be SKIPPED. Install chromium to run them. ***"
test -z "${CI:-}"
