/** The word by which `preparing` asks `ctx` for the archive. */
export const bundleCall = 'container-files-bundle';

/** On another machine, or after somebody has made it anew, the same path is another folder. */
const prelude = `#!/bin/sh
set -e
inode_now() { ls -di "$destination" | { read -r number _ && echo "$number"; }; }
is_there() { [ -e "$destination" ] || [ -L "$destination" ]; }
`;

/**
 * The removal takes the whole folder, so one that holds anything is never taken over, unless an
 * earlier attempt has recorded its `inode`. That record is made before the first file.
 */
export const preparing = `${prelude}
if [ -z "$destination" ]; then
  destination=$(mktemp -d "\${TMPDIR:-/tmp}/topoplan-files-XXXXXXXX")
  chmod 755 "$destination"
elif is_there; then
  [ "$(inode_now)" = "$inode" ] || {
    [ ! -L "$destination" ] && [ -d "$destination" ] &&
      entries=$(ls -A "$destination") && [ -z "$entries" ]
  } || {
    echo "$destination exists and is no empty folder. An uninstall would delete all that it holds." >&2
    exit 1
  }
else
  mkdir -p "$destination" 2>/dev/null || sudo -n -- mkdir -p "$destination"
fi
ctx ${bundleCall} "$destination" "$(inode_now)" "$0.tar"
ctx instance update
[ -w "$destination" ] || sudo -n -- chown "$(id -u):$(id -g)" "$destination"
[ ! -f "$0.tar" ] || tar -xpof "$0.tar" -C "$destination"
`;

/** A container may have left files that belong to root. A folder that Cloudify made has no `inode`. */
export const removing = `${prelude}
is_there || exit 0
if [ -n "$inode" ] && [ "$(inode_now)" != "$inode" ]; then
  echo "leaving $destination, which is not the folder that this node filled" >&2
  exit 0
fi
rm -rf -- "$destination" 2>/dev/null || sudo -n -- rm -rf -- "$destination"
`;
