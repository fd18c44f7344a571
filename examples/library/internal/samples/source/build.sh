#!/bin/sh
# Rebuilds the samples' slides, captions and recordings. It needs chromium, the
# Carlito font, python3, espeak-ng and opusenc.
set -eu
cd "$(dirname "$0")"
profile=$(mktemp -d)
trap 'rm -rf "$profile" bits.png' EXIT

browse() {
	if [ "$(id -u)" = 0 ]; then set -- --no-sandbox "$@"; fi
	chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
		--disable-component-update --disable-sync --hide-scrollbars --user-data-dir="$profile" "$@" 2>/dev/null
}

browse --window-size=800,260 --screenshot=bits.png bits.svg
python3 speak.py bloom.txt ../files/works/bloom/talk
for lecture in 1-hashing 2-filters 3-sketches; do
	browse --no-pdf-header-footer --print-to-pdf="../files/course/$lecture-slides.pdf" "$lecture.html"
	python3 speak.py "$lecture.txt" "../files/course/$lecture"
done
