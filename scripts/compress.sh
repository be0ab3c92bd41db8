#!/bin/sh
# Trunk's last step: a gzipped copy of each built file.
set -eu

find "$TRUNK_STAGING_DIR" -type f -exec gzip -9nk {} +
# Zopfli is slow but 5% smaller, which a first visit needs to stay within its budget.
if [ "$TRUNK_PROFILE" = release ] && command -v zopfli >/dev/null; then
    zopfli --i5 "$TRUNK_STAGING_DIR"/first-*.wasm "$TRUNK_STAGING_DIR"/first-*.js
fi
