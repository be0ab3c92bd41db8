#!/usr/bin/env bash
# Draws the home-screen icons from the logo. Needs rsvg-convert and pngquant.
set -euo pipefail
cd "$(dirname "$0")/../public"

# draw NAME PIXELS, from the SVG on standard input
draw() {
    rsvg-convert --width "$2" --height "$2" | pngquant --strip --speed 1 16 - >"icons/$1.png"
}

# Phones cut their own shape out of these, so the ground fills the square and the rook stands back.
with_margin() {
    local margin=$1 side=$((32 + 2 * $1))
    sed -e "s|viewBox=\"[^\"]*\"|viewBox=\"-$margin -$margin $side $side\"|" \
        -e "s|<rect [^>]*rx=\"[^\"]*\"|<rect x=\"-$margin\" y=\"-$margin\" width=\"$side\" height=\"$side\"|" logo.svg
}

draw 192 192 <logo.svg
draw 512 512 <logo.svg
with_margin 3 | draw 180 180
with_margin 7 | draw maskable 512
