#!/bin/sh
# Tests `xenna` itself and `xenna info`; tests/content has the latter on assets.
# Usage: command_test.sh XENNA VERSION RENDERER...
set -eux
xenna=$1 version=$2
shift 2

# fails STATUS WORDS ARGUMENT...: the words go to standard error.
fails() {
    expected=$1 words=$2 status=0
    shift 2
    errors=$("$xenna" "$@" 2>&1 >"${output:-/dev/null}") || status=$?
    test "$status" = "$expected"
    echo "$errors" | grep -q -- "$words"
}

test "$("$xenna" --version)" = "xenna $version"
for command in info post shader; do
    "$xenna" --help | grep -q "^  $command "
    "$xenna" $command --help | grep -q "^Usage: xenna $command "
done
fails 2 '^Usage: xenna COMMAND'
fails 2 "no command 'draw'" draw
fails 2 'no option -x$' post -xo out.png
fails 2 'must follow --effect' post --effect

test "$("$xenna" info --list | cut -d ' ' -f 1 | sort)" = "$(printf '%s\n' "$@" | sort)"
XN_RENDERER=software "$xenna" info | grep -qx 'Renderer: software'
XN_RENDERER=absent "$xenna" info --renderer software --json | python3 -c '
import json, sys
report = json.load(sys.stdin)
sys.exit(report["renderer"] != "software" or report["features"]["ThreeD"]["support"] != "supported")'
fails 1 "'absent'.*software" info --renderer absent
fails 1 "cannot open 'absent.png'" info absent.png
fails 2 '^Usage: xenna info' info --renderer
fails 2 '^Usage: xenna info' info absent.png --json

font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
if [ "$HAS_TRUETYPE" = 1 ] && [ -f $font ]; then
    "$xenna" info $font | grep -q '^Outline font: line spacing 19 '
else
    echo 'Skipped: describing a font needs TrueType and fonts-dejavu-core'
fi

output=/dev/full
fails 1 'cannot write' --version
fails 1 'cannot write' info --renderer software --json
