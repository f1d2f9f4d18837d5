#!/bin/sh
# Starts GoNB with its log in a private file, which cells can read to learn
# whether an earlier cell failed to compile. The file is unlinked at once, so it
# disappears with the kernel, however that ends.
set -eu

log=$(mktemp)
exec 8>>"$log" 9<"$log"
rm "$log"
export PERCEPTRONLAB_KERNEL_LOG=/dev/fd/9

# On a shared server, each user's build cache starts from the compiled packages
# of the installation. Go makes up for whatever cannot be copied.
if [ -n "${PERCEPTRONLAB_COMPILED:-}" ]; then
	export GOCACHE="${XDG_CACHE_HOME:-$HOME/.cache}/perceptronlab/go-build"
	mkdir -p "$GOCACHE"
	cp -Rn "$PERCEPTRONLAB_COMPILED/." "$GOCACHE" 2>/dev/null || true
fi

# -extra_log is written unbuffered. -log_file stops GoNB from leaving files of
# warnings in the temporary folder.
exec gonb -raw_error -extra_log=/dev/fd/8 -vmodule=execcode=1 \
	-logtostderr=false -stderrthreshold=FATAL -log_file=/dev/null "$@"
