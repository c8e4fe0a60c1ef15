// The tick's rules, with a runner template in the place of the client.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { marksOf, moduleNamed, SOURCES } from '../learn/project.ts';
import { stoa } from '../support/product.ts';
import { cleanEnv, Folder, LAUNCHER, scratch, until } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';
import { attemptsOf, learn, lockedRepo, ROOMY, runner } from './project.ts';

const ONE_FILE = { 'a.ts': moduleNamed('a') };

/** A runner that says when it has started, and waits to be let through. */
function gated() {
  const gate = new Folder();
  const template = `echo $$ > '${gate.path('started')}'; until [ -e '${gate.path('open')}' ]; do sleep 0.1; done; ${runner()}`;
  return { gate, template, started: () => until(() => gate.has('started') && gate.read('started')) };
}

test('B3EHIVE_AGENT_RUNNER completes a run, chunks included, in a folder whose name is shell syntax', async () => {
  const root = join(scratch(), `it's 100% "$(touch x)" \`y\``);
  const big = ['one', 'two', 'three'].map((name) => moduleNamed(name)).join('\n');
  const repo = await lockedRepo({ ...SOURCES, 'big.ts': big }, { root, settings: { chunkKiB: 1 } });
  const checks = `cd "{workspace}" && test -n '{model}' && test "$(cat "{prompt_file}")" = "$(cat "$PROMPT_FILE")"`;
  const result = await learn(repo, ['tick'], { B3EHIVE_AGENT_RUNNER: `${checks} && ${runner()} > {output_file}` });
  expect(result, result.log).toMatchObject({ code: 0, outcome: 'complete', finished: true });
  expect(repo.git('status', '--porcelain', '--', '.', ':!Docs')).toBe('');
  expect(readdirSync(repo.path('.git/stoa/learn/main/workspaces'))).toEqual([]);

  repo.write({ 'src/tax/zone.ts': moduleNamed('area') });
  const again = await learn(repo, ['tick', `--runner=${runner()}`]);
  expect(again.outcome).toBe('complete');
  expect(repo.read('Docs/learn/files/src/tax/zone.ts_learn.md')).toContain('areaTotal');
});

test('`work` submits and accepts nothing', async () => {
  const repo = await lockedRepo(ONE_FILE);
  expect(await learn(repo, ['work', `--runner=${runner()}`])).toMatchObject({
    code: 0,
    outcome: 'submitted',
    finished: false,
  });
  expect(marksOf(repo)).toEqual({ 'a.ts': '[_]', './': '[ ]' });
});

test('ticks never overlap, and a killed one takes its agents and its claims with it', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { gate, template, started } = gated();
  const first = stoa(repo.root, ['learn', 'tick', `--runner=${template}`], { env: ROOMY });
  await started();
  expect(await learn(repo, ['tick', `--runner=${runner()}`])).toMatchObject({ code: 0, outcome: 'busy' });
  first.child.kill('SIGKILL');
  await first;
  const isGone = (pid: string) => !existsSync(`/proc/${pid}`) || / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  await until(() => isGone(gate.read('started').trim()), 'the agent to end');
  expect(await learn(repo, ['tick', `--runner=${runner()}`])).toMatchObject({ outcome: 'complete' });
  expect(attemptsOf(repo)).toEqual({ 'a.ts': 0 });
});

test('Ctrl-C and a budget in time both stop a running agent at no attempt', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { template, started } = gated();
  const tick = stoa(repo.root, ['learn', 'tick', `--runner=${template}`], { env: ROOMY });
  await started();
  tick.child.kill('SIGINT');
  expect((await tick).code).toBe(130);
  const timed = await learn(repo, ['tick', `--runner=${template}`, '--budget=3s']);
  expect(timed).toMatchObject({ code: 0, outcome: 'budget_spent', status: { claimed: 0 } });
  expect(attemptsOf(repo)).toEqual({ 'a.ts': 0 });
});

test('an agent that hangs is stopped, and that costs an attempt', async () => {
  const repo = await lockedRepo(ONE_FILE, { settings: { claimMinutes: 0.02, parkAfter: 1 } });
  const result = await learn(repo, ['tick', '--runner=sleep 600']);
  expect(result).toMatchObject({ code: 1, outcome: 'blocked' });
  expect(result.status.problems[0].message).toContain('ran out of time');
});

test('rate limits are waited out with doubling pauses, or end the tick if its time would not suffice', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const calls = new Folder().path('calls');
  const limited = `echo >> '${calls}'; if [ $(wc -l < '${calls}') -le 3 ]; then echo 'Too Many Requests' >&2; exit 1; fi; ${runner()}`;
  const short = await learn(repo, ['tick', `--runner=${limited}`, '--budget=5min'], { STOA_BACKOFF_MS: '600000' });
  expect(short).toMatchObject({ code: 0, outcome: 'rate_limited', finished: false });
  expect(readFileSync(calls, 'utf8'), 'no agent starts during a pause').toBe('\n');
  const patient = await learn(repo, ['tick', `--runner=${limited}`], { STOA_BACKOFF_MS: '600' });
  expect(patient.outcome).toBe('complete');
  expect(patient.log.match(/Waiting \d+ s/g)).toEqual(['Waiting 1 s', 'Waiting 2 s']);
  expect(attemptsOf(repo)).toEqual({ 'a.ts': 0 });
});

test('a file that crashes its agent holds up no other, and five fruitless ticks block the run', async () => {
  const repo = await lockedRepo({ ...ONE_FILE, 'b.ts': moduleNamed('b') });
  const tick = () => learn(repo, ['tick', `--runner=${runner()}`], { CRASH_ON: 'a.ts' });
  const first = await tick();
  expect(first).toMatchObject({ code: 1, outcome: 'agent_failed', finished: false });
  expect(first.message).toContain('too much for me');
  expect(marksOf(repo)).toMatchObject({ 'a.ts': '[ ]', 'b.ts': '[x]' });
  expect(readFileSync(join(/\(kept: (.*)\)/.exec(first.log)[1], 'console.txt'), 'utf8')).toContain('too much for me');
  const outcomes = [];
  for (let count = 0; count < 5; count++) outcomes.push((await tick()).outcome);
  expect(outcomes).toEqual([...Array(4).fill('agent_failed'), 'blocked']);
  expect(attemptsOf(repo)['a.ts']).toBe(0);
});

test('a master that gives no verdict, or changes what it accepts, accepts nothing', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const silent = await learn(repo, ['tick', `--runner=[ {role} = master ] || ${runner()}`]);
  expect(silent).toMatchObject({ outcome: 'agent_failed', message: expect.stringContaining('no verdict on a.ts') });
  await learn(repo, ['tick', `--runner=echo 'It is fine.' >> Docs/learn/files/a.ts_learn.md; ${runner()}`]);
  expect(marksOf(repo)['a.ts']).toBe('[_]');
});

test('too little disk stops a tick before any agent starts, and a little warns', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const stopped = await learn(repo, ['tick', '--runner=touch ran'], { DANGER_FREE_GB: '9999999' });
  expect(stopped).toMatchObject({ code: 1, outcome: 'blocked_disk_space', finished: false });
  expect(repo.has('ran')).toBe(false);
  const warned = await learn(repo, ['tick', `--runner=${runner()}`], { MIN_FREE_GB: '9999999' });
  expect(warned.outcome).toBe('complete');
  expect(warned.log.match(/under MIN_FREE_GB/g)).toHaveLength(1);
});

test('bad input is refused by name, and nothing changes', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const cases = [
    [['tick', '--budget=5'], {}, 2, /budget must be like/],
    [['tick', '--workers=0'], {}, 2, /from 1 to 64/],
    [['tick', '--runner=agent {promt_file}'], {}, 2, /unknown field \{promt_file\}/],
    [['tick', '--runner=true', '--budget=5usd'], {}, 2, /reports no cost/],
    [['tick', '--runner=no-such-agent', '--dry-run'], {}, 1, /no-such-agent, which was not found/],
    [['tick', '--runner=echo "', '--dry-run'], {}, 1, /not valid shell/],
    [['tick', '--env-from=absent.env'], {}, 1, /absent.env.*does not exist/],
    [['tick', '--env-from=.stoa.json'], {}, 1, /line 1, is not NAME=value/],
    [['tick', '--runner=true'], { MAX_LOG_MB: 'lots' }, 1, /MAX_LOG_MB must be a number/],
    [['tick', '--runner=true'], { STOA_ROLE: 'worker' }, 1, /worker may not/],
    [['work', '--shard=4/3'], {}, 2, /i from 1 to n/],
  ];
  for (const [args, env, code, message] of cases) {
    expect(await learn(repo, args, env)).toMatchObject({ code, log: expect.stringMatching(message) });
  }
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.skipIf(!hasTmux)('a terminal shows a progress bar, which is gone at the end', async () => {
  const repo = await lockedRepo();
  const { gate, template } = gated();
  const command = [process.execPath, LAUNCHER, 'learn', 'tick', `--runner=${template}`];
  const terminal = openTerminal(repo.root, { ...cleanEnv(), ...ROOMY }, command);
  await terminal.waitFor(/░{24} 0\/8 accepted · 1 worker/);
  gate.write({ open: '' });
  await terminal.waitFor(/complete: /);
  expect(terminal.screen()).not.toMatch(/[░█]/);
});
