// `--quixbugs DIR [--only PATTERN]`: for each Python program of jkoppel/QuixBugs, a finding with its failing case
// must be reproduced on the buggy program, and refuted on its fixed twin.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { toolNamed } from '../mcp-server/src/mcp/catalog.ts';
import { findProject } from '../mcp-server/src/platform/project.ts';
import { invokeTool } from '../mcp-server/src/workflow/invoke.ts';
import { option, report, scratchFolder, timed } from './measure.ts';

// Three of the bugs never end, and a probe that hangs is inconclusive. This pytest plugin makes them fail instead.
const FILES = {
  'cpu_limit.py': `import signal
import pytest

def stop(*_):
    raise TimeoutError("it does not end")

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call():
    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
`,
};

import { gitIn, writeFiles } from './repository.ts';

const PYTEST = ['python3', '-m', 'pytest', '-qx', '--tb=short', '-p', 'cpu_limit', '-p', 'no:cacheprovider'] as const;

/** The program's first failing case, and the start of the error that it prints. */
function reproOf(root: string, name: string): unknown {
  writeFiles(root, FILES);
  // stoa runs probes with CI set, which changes how pytest words a failure.
  const env = { ...process.env, CI: 'true', PYTHONDONTWRITEBYTECODE: '1', COLUMNS: '2000' };
  const { stdout } = timed([...PYTEST, `python_testcases/test_${name}.py`], { cwd: root, env }, [1]);
  for (const file of Object.keys(FILES)) rmSync(join(root, file));
  const test = /^FAILED (.+?)(?: - .*)?$/m.exec(stdout)?.[1];
  const shows = /^E +(.{1,24})/m.exec(stdout)?.[1];
  return { probe: { kind: 'command', command: `${PYTEST.join(' ')} '${test}'` }, shows, files: FILES };
}

async function outcomes(root: string, repros: Map<string, unknown>): Promise<string[]> {
  const signal = new AbortController().signal;
  const context = { cwd: root, project: findProject(root), caller: { via: 'cli' } as const, signal, progress() {} };
  const call = (tool: string, input: object): Promise<unknown> => invokeTool(toolNamed(tool), input, context);
  const findings = [...repros].map(([name, repro]) => {
    const file = `python_programs/${name}.py`;
    const quote = `def ${name}(`;
    const line =
      readFileSync(join(root, file), 'utf8')
        .split('\n')
        .findIndex((text) => text.startsWith(quote)) + 1;
    return { file, line, quote, kind: 'bug', severity: 'major', description: `${name} gives a wrong result.`, repro };
  });
  await call('startAudit', {});
  const { rejected } = (await call('recordFindings', { findings })) as { rejected: unknown[] };
  if (rejected.length > 0) throw new Error(JSON.stringify(rejected));
  const { results } = (await call('reproduceFindings', {})) as { results: { outcome: string; detail: string }[] };
  return results.map(({ outcome, detail }) => (outcome === 'inconclusive' ? `${outcome} (${detail})` : outcome));
}

async function measure(checkout: string): Promise<void> {
  const [buggy, fixed] = [scratchFolder(), scratchFolder()];
  for (const root of [buggy, fixed]) gitIn(root, 'clone', '-q', checkout, '.');
  const names = readdirSync(join(buggy, 'python_testcases'))
    .flatMap((file) => /^test_(\w+)\.py$/.exec(file)?.[1] ?? [])
    .filter((name) => new RegExp(option('only') ?? '').test(name));
  for (const name of names) {
    const twin = readFileSync(join(fixed, 'correct_python_programs', `${name}.py`), 'utf8');
    writeFiles(fixed, { [`python_programs/${name}.py`]: twin });
  }
  const repros = new Map(names.map((name) => [name, reproOf(buggy, name)]));
  const [onBuggy, onFixed] = [await outcomes(buggy, repros), await outcomes(fixed, repros)];
  for (const [at, name] of names.entries()) console.log(`${name}: ${onBuggy[at]}, ${onFixed[at]}`);
  const target = { unit: ` of ${names.length}`, atLeast: names.length };
  report('Reproduced on the buggy program', onBuggy.filter((each) => each === 'reproduced').length, target);
  report('Refuted on its fixed twin', onFixed.filter((each) => each === 'refuted').length, target);
}

const checkout = option('quixbugs');
if (checkout) await measure(checkout);
else console.log('Skipped: give a checkout of jkoppel/QuixBugs as --quixbugs DIR. It needs python3 with pytest.');
