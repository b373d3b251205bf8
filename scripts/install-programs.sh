#!/bin/sh
# Installs the programs that the tests drive, if they are missing.
set -eu
PATH="$PATH:/usr/sbin"

has_chromium() {
    command -v chromium >/dev/null || python -c '
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
sys.exit(not found)'
}

missing=""
has_chromium || missing="$missing chromium"
command -v nginx >/dev/null || missing="$missing nginx"
python -m tests.databases >/dev/null || missing="$missing postgresql"
# Only Debian packages both of these in a form that the tests can drive.
if grep -qsx 'ID=debian' /etc/os-release; then
    command -v firefox-esr >/dev/null || missing="$missing firefox-esr"
    command -v WebKitWebDriver >/dev/null || missing="$missing webkit2gtk-driver fonts-dejavu-core"
    command -v xvfb-run >/dev/null || missing="$missing xvfb"
    command -v xauth >/dev/null || missing="$missing xauth"
fi
[ -n "$missing" ] || exit 0

[ "$(id -u)" = 0 ] && sudo="" || sudo="sudo"
if command -v apt-get >/dev/null; then
    # Ubuntu's chromium is a snap that Playwright cannot drive.
    grep -qx 'ID=debian' /etc/os-release || missing=$(echo "$missing" | sed 's/ chromium//')
    if [ -n "$missing" ]; then
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    fi
elif command -v brew >/dev/null; then
    for program in $missing; do
        [ "$program" = chromium ] || brew install "$program"
    done
fi
has_chromium || python -m playwright install --with-deps chromium
