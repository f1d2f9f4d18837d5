#!/bin/sh
# Starts GoNB in a private scratch folder, with a janitor to clear up after it.
# Usage: start.sh MODULE_FOLDER CONNECTION_FILE
set -eu

TMPDIR=$(mktemp -d)
export TMPDIR
perceptronlab-janitor $$ "$PPID" "$TMPDIR" &

# Cells read GoNB's log to learn whether an earlier cell failed to compile.
exec 8>>"$TMPDIR/log"
exec 9<"$TMPDIR/log"
export PERCEPTRONLAB_KERNEL_LOG=/dev/fd/9

# On a shared server, each user's build cache starts from the compiled packages
# of the installation. Go makes up for whatever cannot be copied.
if [ -n "${PERCEPTRONLAB_COMPILED:-}" ]; then
	export GOCACHE="${XDG_CACHE_HOME:-$HOME/.cache}/perceptronlab/go-build"
	mkdir -p "$GOCACHE"
	cp -Rn "$PERCEPTRONLAB_COMPILED/." "$GOCACHE" 2>/dev/null || true
fi

module=$1
shift
case $module in *,*) # GoNB would split the path at the comma
	ln -s "$module" "$TMPDIR/module"
	module=$TMPDIR/module
	;;
esac

# -extra_log is written unbuffered. -log_file stops GoNB from leaving files of
# warnings in the temporary folder.
exec gonb -raw_error -extra_log=/dev/fd/8 -vmodule=execcode=1 \
	-logtostderr=false -stderrthreshold=FATAL -log_file=/dev/null -go_work="$module" -kernel "$@"
