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
  'STOA_CLAUDE',
  'B3EHIVE_AGENT_RUNNER',
  ...Object.keys(SPACE_DEFAULTS),
];

// How the client reaches its API: proxies, certificates, providers, regions and models.
const CONNECTION = [
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_(FILE|DIR)|CLAUDE_CODE_(CLIENT_(CERT|KEY)|CERT_STORE))$/,
  /^CLAUDE_CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)|SKIP_\w+_AUTH)$/,
  /^ANTHROPIC_(\w*BASE_URL|\w*MODEL(_AWS_REGION)?|VERTEX_PROJECT_ID|FOUNDRY_RESOURCE)$/,
  /^AWS_((DEFAULT_)?REGION|PROFILE|CONFIG_FILE|SHARED_CREDENTIALS_FILE|CA_BUNDLE|ROLE_ARN|WEB_IDENTITY_TOKEN_FILE)$/,
  /^(CLOUD_ML_REGION|VERTEX_REGION_\w+|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_PROJECT)|GCLOUD_PROJECT|CLOUDSDK_CONFIG)$/,
];
const PROVIDER_KEY = /^(AWS_(SECRET_ACCESS_KEY|BEARER_TOKEN_BEDROCK)|ANTHROPIC_FOUNDRY_API_KEY)$/;

const isConnection = (name: string): boolean => CONNECTION.some((pattern) => pattern.test(name));
const holdsLogin = (name: string): boolean => /^(\w+:\/\/[^/]*|[^/@]*:[^/@]*)@/.test(process.env[name] ?? '');
const namesWhere = (test: (name: string) => boolean): string[] =>
  Object.keys(process.env).filter((name) => process.env[name] && test(name));

/** The variables that agents may need and that the script does not carry, because they hold a secret. */
export function credentialsLeftOut(): string[] {
  const usesProvider = namesWhere((name) => /^CLAUDE_CODE_USE_/.test(name) && isConnection(name)).length > 0;
  return namesWhere((name) => (usesProvider && PROVIDER_KEY.test(name)) || (isConnection(name) && holdsLogin(name)));
}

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
  const carried = namesWhere((name) => CARRIED.includes(name) || (isConnection(name) && !holdsLogin(name)));
  const exports = carried.sort().map((name) => `export ${name}=${quote(process.env[name] ?? '')}`);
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
