// The script that a schedule runs. It supplies what cron's bare environment lacks, and no credential.
import { basename, dirname } from 'node:path';
import { pluginRoot } from '../../../platform/plugin-root.ts';
import type { Run } from '../../model/run.ts';
import { logFolder } from '../tick/scratch.ts';
import { SPACE_DEFAULTS } from '../tick/space.ts';
import { quote, shellWords } from './shell.ts';

const CARRIED = [
  'HOME',
  'PATH',
  'LANG',
  'XDG_STATE_HOME',
  'NODE_EXTRA_CA_CERTS',
  'CLAUDE_CONFIG_DIR',
  'ANTHROPIC_BASE_URL',
  'STOA_CLAUDE',
  'B3EHIVE_AGENT_RUNNER',
  ...Object.keys(SPACE_DEFAULTS),
];

/** The client keeps a plugin in `cache/<marketplace>/<plugin>/<version>`, and deletes old versions after an update. */
function findStoa(): string {
  const root = pluginRoot();
  const versions = dirname(root);
  if (basename(dirname(dirname(versions))) !== 'cache') return `stoa=${quote(root)}`;
  return `stoa=${quote(root)}
versions=${quote(versions)}
for version in $(cd "$versions" && printf '%s\\n' * | sort -t . -k 1,1n -k 2,2n -k 3,3n); do
  if [ -f "$versions/$version/mcp-server/launch.cjs" ] && [ ! -e "$versions/$version/.orphaned_at" ]; then
    stoa=$versions/$version
  fi
done`;
}

export function helperScript(run: Run, tickArguments: string[]): string {
  const exports = CARRIED.flatMap((name) => (process.env[name] ? `export ${name}=${quote(process.env[name])}` : []));
  return `#!/bin/sh
# One tick of a stoa learn run. "stoa learn schedule" wrote this file, and "stoa learn schedule --remove" deletes it.
${exports.join('\n')}
cd ${quote(run.project.root)} || exit 1

if [ "\${1-}" = --log ]; then
  shift
  logs=${quote(logFolder(run))}
  mkdir -p "$logs" && exec >>"$logs/cron.log" 2>&1
fi

node=${quote(process.execPath)}
[ -x "$node" ] || node=node
${findStoa()}

exec "$node" "$stoa/mcp-server/launch.cjs" learn tick ${shellWords(tickArguments)} "$@"
`;
}
