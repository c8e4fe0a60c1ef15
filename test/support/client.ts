// The project's own copy of the real client, with a scratch home, against the scripted model.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ScriptedModel } from './model.ts';
import { exec, type RunOptions } from './product.ts';
import { cleanEnv, ROOT, scratch } from './scratch.ts';

const packages = join(ROOT, 'test', 'node_modules', '@anthropic-ai');
export const CLIENT = readdirSync(packages)
  .filter((name) => name.startsWith(`claude-code-${process.platform}-${process.arch}`))
  .map((name) => join(packages, name, process.platform === 'win32' ? 'claude.exe' : 'claude'))
  .find(existsSync);

export interface ClientOptions extends RunOptions {
  args?: string[];
  /** False when the plugin is installed in the scratch home instead. */
  pluginDir?: string | false;
}

/** One user's machine for one test: a home, a model, and the client working in `project`. */
export async function startClient(project: string) {
  const model = await new ScriptedModel().start();
  const home = scratch();
  const tmp = join(home, 'tmp');
  mkdirSync(tmp, { mode: 0o700 });
  const settings = {
    hasCompletedOnboarding: true,
    theme: 'dark',
    customApiKeyResponses: { approved: ['scripted'], rejected: [] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(home, '.claude.json'), JSON.stringify(settings));
  /** Give this to any stoa command that starts headless agents or reads this home's transcripts. */
  const env = {
    ...cleanEnv(home),
    STOA_CLAUDE: CLIENT,
    STOA_BACKOFF_MS: '20',
    ANTHROPIC_API_KEY: 'scripted',
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    DISABLE_AUTOUPDATER: '1',
    TMPDIR: tmp,
    CLAUDE_CODE_TMPDIR: tmp,
    XDG_RUNTIME_DIR: tmp,
  };
  const started = [];
  onTestFinished(() => {
    for (const child of started) child.kill('SIGKILL');
    model.stop();
    model.rethrow();
  });

  function claude(args: string[], options: RunOptions = {}) {
    const run = exec(CLIENT, args, project, { ...options, env: { ...env, ...options.env } });
    started.push(run.child);
    return run;
  }

  /** Starts `claude -p` with the prompt on standard input. */
  function spawn(prompt: string, { args = [], pluginDir = ROOT, env: extra }: ClientOptions = {}) {
    const plugin = pluginDir ? ['--plugin-dir', pluginDir] : [];
    return claude(['-p', '--output-format', 'stream-json', '--verbose', ...plugin, ...args], {
      input: prompt,
      env: extra,
    });
  }

  /** Runs one prompt to its end, and gives the client's result object with every event before it. */
  async function run(prompt: string, options?: ClientOptions) {
    const { code, stdout, stderr } = await spawn(prompt, options);
    model.rethrow();
    const events = stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const result = events.findLast((event) => event.type === 'result');
    if (!result) throw new Error(`The client exited ${code} with no result: ${stderr}`);
    return { ...result, code, events };
  }

  return { model, home, env, claude, spawn, run };
}
