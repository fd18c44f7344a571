#!/bin/sh
# Rebuilds paper.pdf and slides.pptx in the folder above. It needs Chromium,
# LibreOffice and the Liberation fonts.
set -eu
cd "$(dirname "$0")"
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT
# The page is our own, and the sandbox cannot start in most containers.
chromium --headless --no-sandbox --disable-background-networking --user-data-dir="$profile/chromium" \
	--no-pdf-header-footer --print-to-pdf=../paper.pdf paper.html
soffice -env:UserInstallation="file://$profile/office" --headless --convert-to pptx --outdir .. slides.fodp
