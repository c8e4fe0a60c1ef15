// The client keeps a plugin in `cache/<marketplace>/<plugin>/<version>`, and deletes old versions after an update.
import { basename, dirname } from 'node:path';
import { pluginRoot } from '../platform/plugin-root.ts';
import { posixWord } from '../platform/shell-quote.ts';

/** Lines of POSIX shell that set `$stoa` to the folder of the newest version that is installed when they run. */
export function findNewestVersion(): string {
  const root = pluginRoot();
  const versions = dirname(root);
  if (basename(dirname(dirname(versions))) !== 'cache') return `stoa=${posixWord(root)}`;
  return `stoa=${posixWord(root)}
versions=${posixWord(versions)}
for version in $(cd "$versions" && printf '%s\\n' * | sort -t . -k 1,1n -k 2,2n -k 3,3n); do
  if [ -f "$versions/$version/mcp-server/launch.cjs" ] && [ ! -e "$versions/$version/.orphaned_at" ]; then
    stoa=$versions/$version
  fi
done`;
}
