#!/bin/sh
# Backs up a game that runs in a container, into a new file that only you can read. See docs/hosting/backups.md.
#
#     deploy/backup.sh FOLDER                         under Compose
#     deploy/backup.sh FOLDER docker exec blockfit    with any other way into the container
set -eu
umask 077

if [ $# -eq 0 ]; then
    echo "usage: $0 FOLDER [COMMAND...]" >&2
    exit 2
fi
mkdir -p -- "$1"
folder=$(CDPATH= cd -- "$1" && pwd)
shift
if [ $# -eq 0 ]; then
    cd -- "$(dirname -- "$0")/.."
    set -- docker compose exec -T game
fi

draft=$(mktemp "$folder/.blockfit-XXXXXX")
trap 'rm -f -- "$draft"' EXIT
trap 'exit 1' HUP INT TERM

# A lost connection to the container can look like success, so the file itself is checked too.
if ! "$@" blockfit backup - < /dev/null > "$draft" || [ ! -s "$draft" ] || ! gzip -t < "$draft"; then
    echo "No backup was made. The earlier ones are as they were." >&2
    exit 1
fi

target="$folder/blockfit-$(date -u +%Y-%m-%d-%H%M%S).backup"
if [ -e "$target" ]; then
    echo "$target exists already." >&2
    exit 1
fi
mv -- "$draft" "$target"
echo "Wrote $target"
