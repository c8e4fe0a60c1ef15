import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MAIN_STATE_FILE, SESSIONS_FOLDER } from '../../mcp-server/src/workflow/state-names.ts';
import { finish, marksOf, moduleNamed } from '../learn/project.ts';
import { startClient } from '../support/client.ts';
import { call, connect, exec, stoa } from '../support/product.ts';
import { cleanEnv, Folder, LAUNCHER, scratch } from '../support/scratch.ts';
import { CRON_ENV, commandIn, copyPlugin, learn, lockedRepo, ownCrontab, ROOMY, runner } from './project.ts';

const ONE_FILE = { 'a.ts': moduleNamed('a') };
const STATE_FILE = `${SESSIONS_FOLDER}/${MAIN_STATE_FILE}`;
const AWKWARD = "it's 100% mine";
// With a byte that is no UTF-8, as an old crontab may hold.
const OTHERS = 'MAILTO=me\n\n# caf\xe9\n0 5 * * * date +\\%F >> dates # stoa-learn-000000000000\n';

const fire = (table: string, home: string) =>
  exec('env', ['-i', `HOME=${home}`, `PATH=${CRON_ENV.PATH}`, '/bin/sh', '-c', commandIn(table)], home);

function helperIn(home: string) {
  const folder = join(home, '.local/state/stoa/schedules');
  return readdirSync(folder).map((name) => join(folder, name, 'tick.sh'));
}

test('the line keeps the other entries, runs under a bare environment, and removes itself on completion', async () => {
  const repo = await lockedRepo(ONE_FILE, { root: join(scratch(), AWKWARD) });
  const { bin, table, env } = ownCrontab(new Folder(join(scratch(), AWKWARD)).write({ '.keep': '' }).root);
  bin.write({ table: Buffer.from(OTHERS, 'latin1') });
  const schedule = (every: string) =>
    learn(repo, ['schedule', `--every=${every}`, `--runner=${runner()}`], { ...env, ANTHROPIC_API_KEY: 'secret-key' });
  await schedule('1h');
  const { text, code, log } = await schedule('10min');
  expect(code, log).toBe(0);
  expect(text).toMatch(/^\*\/10 \* \* \* \* \/bin\/sh /);
  expect(table()).toBe(`${OTHERS}${text}\n`);
  const [helper] = helperIn(env.HOME);
  expect(await exec('bash', ['-n', helper], '/')).toMatchObject({ code: 0, stderr: '' });
  expect(readFileSync(helper, 'utf8')).not.toContain('secret-key');

  expect(await fire(table(), env.HOME)).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(marksOf(repo)).toEqual({ 'a.ts': '[x]', './': '[x]' });
  expect(repo.read('.git/stoa/learn/main/logs/cron.log')).toMatch(/complete: .* The schedule is removed\.\n$/);
  expect(table()).toBe(OTHERS);
  expect(helperIn(env.HOME)).toEqual([]);
  expect((await schedule('1h')).log).toContain('nothing to schedule');
});

test('a blocked run unschedules itself, and leaves the schedule of another project', async () => {
  const [repo, other] = [await lockedRepo(ONE_FILE, { settings: { parkAfter: 2 } }), await lockedRepo(ONE_FILE)];
  const { table, env } = ownCrontab();
  const kept = await learn(other, ['schedule', `--runner=${runner()}`], env);
  await learn(repo, ['schedule', `--runner=HOLLOW=a.ts ${runner()}`], env);
  expect((await fire(table(), env.HOME)).code).toBe(1);
  expect(repo.read('.git/stoa/learn/main/logs/cron.log')).toMatch(/a\.ts is parked[\s\S]*blocked: 1 item is parked/);
  expect(table()).toBe(`${kept.text}\n`);
});

test('the tool takes the run off its session, --remove and cleanup each unschedule it, and a worker may do neither', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const crontab = ownCrontab();
  const env = { ...crontab.env, ...ROOMY, B3EHIVE_AGENT_RUNNER: runner() };
  const server = await connect(repo.root, { env, session: 'one' });
  await server.call('startLearn', { arguments: 'understand a.ts' });
  await expect(server.call('scheduleLearn', {}, { agentType: 'stoa:learn-worker' })).rejects.toThrow(/worker may not/);
  expect(await server.call('scheduleLearn', { dryRun: true })).toMatchObject({ changed: false });
  expect(crontab.table()).toBe('');
  expect(repo.has(STATE_FILE)).toBe(true);
  await server.call('scheduleLearn', { budget: ['30min'] });
  expect(repo.has(STATE_FILE)).toBe(false);
  expect((await learn(repo, ['schedule', '--remove'], { ...env, STOA_ROLE: 'worker' })).code).toBe(1);
  expect(await learn(repo, ['schedule', '--remove'], env)).toMatchObject({ changed: true });
  expect(await learn(repo, ['schedule', '--remove'], env)).toMatchObject({ code: 0, changed: false });
  expect(crontab.table()).toBe('');

  await server.call('scheduleLearn');
  await expect(server.call('cleanupLearn')).rejects.toThrow(/not complete/);
  expect(crontab.table()).toContain('stoa-learn-');
  await finish(repo, server.call);
  await server.call('cleanupLearn');
  expect(crontab.table()).toBe('');
});

test("nothing is installed while the client's key is only in this shell, or the crontab cannot be read", async () => {
  const repo = await lockedRepo(ONE_FILE);
  const client = await startClient(repo.root);
  const { bin, table, env: own } = ownCrontab(client.home);
  const env = { ...client.env, ...own };
  bin.write({ table: '0 5 * * * date' });
  const refused = await learn(repo, ['schedule'], env);
  expect(refused).toMatchObject({
    code: 1,
    log: expect.stringMatching(/dry run failed in cron's bare.*not signed in/),
  });

  repo.write({ '.git/key.env': 'ANTHROPIC_API_KEY=scripted\nCLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1\n' });
  bin.write({ 'table.broken': '' });
  expect((await learn(repo, ['schedule', '--env-from=.git/key.env'], env)).log).toMatch(/unchanged.*Permission denied/);
  expect(table()).toBe('0 5 * * * date');
  expect(helperIn(client.home)).toEqual([]);

  bin.write({ 'table.broken': null });
  const { text } = await learn(repo, ['schedule', '--env-from=.git/key.env'], env);
  expect(table()).toBe(`0 5 * * * date\n${text}\n`);
});

test('a /loop line names a script that works, and takes the place of the crontab line', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { table, env } = ownCrontab();
  await learn(repo, ['schedule', `--runner=${runner()}`], env);
  const { text } = await learn(repo, ['schedule', '--via=loop', '--every=30min', `--runner=${runner()}`], env);
  expect(table()).toBe('');
  const [, command] = /^\/loop 30m Run `(.*?)`/.exec(text);
  expect((await exec('/bin/sh', ['-c', command], '/')).stdout).toMatch(/The schedule is removed\.\n$/);
});

test('a schedule outlives the version of the plugin that made it', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { table, env } = ownCrontab();
  const versions = new Folder(join(env.HOME, '.claude/plugins/cache/stoa/stoa'));
  const launcher = copyPlugin(versions.path('0.8.0'));
  const made = await exec(process.execPath, [launcher, 'learn', 'schedule', `--runner=${runner()}`], repo.root, {
    env: { ...env, ...ROOMY },
  });
  expect(made.code, made.stderr).toBe(0);
  rmSync(versions.path('0.8.0'), { recursive: true });
  copyPlugin(versions.path('0.10.0'));
  const wrong = 'process.exit(9)';
  versions.write({
    '0.9.0/mcp-server/launch.cjs': wrong,
    '0.11.0/mcp-server/launch.cjs': wrong,
    '0.11.0/.orphaned_at': '1',
  });
  expect((await fire(table(), env.HOME)).code).toBe(0);
  expect(await call(repo.root, 'learnStatus')).toMatchObject({ complete: true });
});

test('options that do not fit the kind of schedule are refused', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { table, env } = ownCrontab();
  const cases = [
    [['--every=7min'], /no schedule/],
    [['--shards=2'], /Only a ci schedule/],
    [['--via=loop', '--every=0 2 * * *'], /no cron fields/],
    [['--via=ci', '--total-budget=5usd'], /no total budget/],
    [['--budget=plenty'], /budget must be like/],
  ];
  for (const [args, message] of cases) {
    expect(await stoa(repo.root, ['learn', 'schedule', ...args], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  }
  expect(table()).toBe('');
});

const NOBODY = { uid: 65_534, gid: 65_534, cwd: '/' };
const canMakeUser =
  process.getuid?.() === 0 &&
  ['/usr/sbin/useradd', '/usr/bin/crontab'].every(existsSync) &&
  spawnSync(process.execPath, [LAUNCHER, '--version'], NOBODY).status === 0;

test.skipIf(!canMakeUser)("a new user's real crontab gets the line and loses it again", async () => {
  const name = `stoa-test-${randomBytes(4).toString('hex')}`;
  const top = scratch();
  const home = new Folder(join(top, '100% of a home')).write({ '.keep': '' }).root;
  const repo = await lockedRepo(ONE_FILE, { root: join(home, AWKWARD) });
  const template = runner(top);
  execFileSync('/usr/sbin/useradd', ['--no-create-home', '--home-dir', home, '--shell', '/bin/sh', name]);
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, name])));
  const asUser = (program: string, args: string[], env: object = { ...cleanEnv(home), ...ROOMY }, input = '') =>
    execFileSync(program, args, { uid, gid, cwd: repo.root, env, input, encoding: 'utf8', stdio: 'pipe' });
  onTestFinished(() => {
    spawnSync('/usr/bin/crontab', ['-r'], { uid, gid, cwd: '/' });
    execFileSync('/usr/sbin/userdel', ['--force', name], { stdio: 'pipe' });
  });
  execFileSync('chown', ['-R', `${uid}:${gid}`, top]);
  const others = '# Mine\n0 5 29 2 * date +\\%F\n';
  // A day that hardly ever comes, in case a cron daemon is running here.
  const schedule = () =>
    asUser(process.execPath, [LAUNCHER, 'learn', 'schedule', '--every=0 5 29 2 *', `--runner=${template}`]);

  const line = schedule();
  expect(asUser('crontab', ['-l'])).toBe(line);
  asUser('crontab', ['-'], undefined, line + others);
  schedule();
  const table = asUser('crontab', ['-l']);
  expect(table).toBe(others + line);
  asUser('/bin/sh', ['-c', commandIn(table)], { ...CRON_ENV, HOME: home, LOGNAME: name });
  expect(marksOf(repo)).toEqual({ 'a.ts': '[x]', './': '[x]' });
  expect(asUser('crontab', ['-l'])).toBe(others);
});

test("a schedule carries proxy and provider settings but no password, and keeps to GitHub's least interval", async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { env } = ownCrontab();
  const carried = { no_proxy: 'localhost', CLAUDE_CODE_USE_BEDROCK: '1', AWS_PROFILE: 'work', CLOUD_ML_REGION: 'eu' };
  const secret = { HTTPS_PROXY: 'http://me:hunter2@proxy.invalid', AWS_SECRET_ACCESS_KEY: 'hunter2' };
  const { next } = await learn(repo, ['schedule', `--runner=${runner()}`], { ...env, ...carried, ...secret });
  const script = readFileSync(helperIn(env.HOME)[0], 'utf8');
  for (const name of Object.keys(carried)) expect(script).toContain(`export ${name}=`);
  expect(script).not.toContain('hunter2');
  expect(next).toMatch(/lacks (HTTPS_PROXY|AWS_SECRET_ACCESS_KEY|, )+\. .*--env-from/);
  expect((await learn(repo, ['schedule', '--via=ci', '--every=1,3 * * * *'])).log).toContain('every 5 minutes');
});
