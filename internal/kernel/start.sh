#!/bin/sh
# Starts GoNB with its log in a private file, which cells can read to learn
# whether an earlier cell failed to compile. The file is unlinked at once, so it
# disappears with the kernel, however that ends.
set -eu

log=$(mktemp)
exec 8>>"$log" 9<"$log"
rm "$log"
export PERCEPTRONLAB_KERNEL_LOG=/dev/fd/9

# -extra_log is written unbuffered. -log_file stops GoNB from leaving files of
# warnings in the temporary folder.
exec gonb -raw_error -extra_log=/dev/fd/8 -vmodule=execcode=1 \
	-logtostderr=false -stderrthreshold=FATAL -log_file=/dev/null "$@"
