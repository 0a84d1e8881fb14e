#!/bin/sh
# Containers cannot see each other's processes, so a second one on the same volume would take the embedded
# database for stopped, and start another server over its files. A file lock reaches across containers.
set -e
if [ -z "${DATABASE_URL:-}" ]; then
  mkdir -p "$DATA_DIR"
  exec 9<"$DATA_DIR"
  if ! flock --nonblock 9; then
    echo "botyard: Another container is using DATA_DIR $DATA_DIR. Stop it, or run commands in it with docker exec." >&2
    exit 1
  fi
fi
exec botyard "$@"
