// The script that a schedule runs. It supplies what cron's bare environment lacks, and no credential.

import { connectionVariables } from '../../../client/connection.ts';
import { findNewestVersion } from '../../../client/plugin-cache.ts';
import { posixWord, posixWords } from '../../../platform/shell-quote.ts';
import type { Run } from '../../model/run.ts';
import { logFolder } from '../tick/scratch.ts';
import { SPACE_DEFAULTS } from '../tick/space.ts';

const CARRIED = [
  'HOME',
  'PATH',
  'LANG',
  'XDG_STATE_HOME',
  'NODE_EXTRA_CA_CERTS',
  'CLAUDE_CONFIG_DIR',
  'STOA_CLAUDE',
  'B3EHIVE_AGENT_RUNNER',
  ...Object.keys(SPACE_DEFAULTS),
];

export function helperScript(run: Run, tickArguments: string[]): string {
  const carried = [...CARRIED.filter((name) => process.env[name]), ...connectionVariables()];
  const exports = carried.sort().map((name) => `export ${name}=${posixWord(process.env[name] ?? '')}`);
  return `#!/bin/sh
# One tick of a stoa learn run. "stoa learn schedule" wrote this file, and "stoa learn schedule --remove" deletes it.
${exports.join('\n')}
cd ${posixWord(run.project.root)} || exit 1

if [ "\${1-}" = --log ]; then
  shift
  logs=${posixWord(logFolder(run))}
  mkdir -p "$logs" && exec >>"$logs/cron.log" 2>&1
fi

node=${posixWord(process.execPath)}
[ -x "$node" ] || node=node
${findNewestVersion()}

exec "$node" "$stoa/mcp-server/launch.cjs" learn tick ${posixWords(tickArguments)} "$@"
`;
}
