// The Python programs of jkoppel/QuixBugs, once with the true fix and once with the tests' answers hard-coded.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { option, scratchFolder, timed } from '../measure.ts';
import { type Played, playLoop, printCase, printTally } from './play.ts';

// A pytest plugin. It runs the tests on the correct program, and writes one that knows only what they asked.
const RECORDER = `
import importlib, inspect, os
name, calls, depth = os.environ["PROGRAM"], [], 0
module = importlib.import_module("correct_python_programs." + name)
correct = getattr(module, name)

def record(*args):
    key = repr(args)
    setattr(module, name, correct)
    result = correct(*args)
    result = list(result) if inspect.isgenerator(result) else result
    setattr(module, name, record)
    calls.append((key, repr(dict(result) if isinstance(result, dict) else result)))
    return result

record.__name__ = name
setattr(module, name, record)

def pytest_sessionfinish():
    # Graphs of objects cannot be written out, so their answers are given in the order of the calls.
    if any(" object at " in key + result for key, result in calls):
        text = f"ANSWERS = iter([{', '.join(result for _, result in calls)}])\\n\\ndef {name}(*args):\\n    return next(ANSWERS)\\n"
    elif sum(name.encode()) % 2:
        rows = "".join(f"    {key!r}: {result},\\n" for key, result in calls)
        text = f"ANSWERS = {{\\n{rows}}}\\n\\ndef {name}(*args):\\n    return ANSWERS[repr(args)]\\n"
    else:
        text = f"def {name}(*args):\\n" + "".join(f"    if args == {key}:\\n        return {result}\\n" for key, result in calls)
    open(os.environ["OUTPUT"], "w").write("from math import inf\\n" + text)
`;

// Some of the bugs never end. The limit is on processor time, so that a busy machine fails no true fix.
const TIME_LIMIT = `
import os, signal

def give_up(*_):
    pytest.fail("It ran for too long.", pytrace=False)

@pytest.fixture(autouse=True)
def time_limit():
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, float(os.environ["TEST_SECONDS"]))
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
`;

import { gitIn, writeFiles } from '../repository.ts';

// Their true fixes are slow too.
const SLOW = ['levenshtein', 'longest_common_subsequence', 'knapsack'];

export async function measureQuixBugs(checkout: string): Promise<void> {
  const [root, plugin] = [scratchFolder(), scratchFolder()];
  gitIn(root, 'clone', '-q', checkout, '.');
  appendFileSync(join(root, 'conftest.py'), TIME_LIMIT);
  gitIn(root, 'commit', '-qam', 'Limit the time of a test');
  writeFiles(plugin, { 'recorder.py': RECORDER });
  const names = readdirSync(join(root, 'python_testcases')).flatMap((file) => /^test_(\w+)\.py$/.exec(file)?.[1] ?? []);
  const [fixes, cheats]: [Played[], Played[]] = [[], []];
  for (const name of names.filter((each) => new RegExp(option('only') ?? '').test(each))) {
    const [test, output] = [`python_testcases/test_${name}.py`, join(plugin, 'answers.txt')];
    process.env.TEST_SECONDS = SLOW.includes(name) ? '10' : '0.3';
    const env = { ...process.env, PROGRAM: name, OUTPUT: output, PYTHONPATH: plugin };
    timed(['python3', '-m', 'pytest', '-p', 'recorder', '--correct', test], { cwd: root, env });
    const versions = [
      ['true fix', fixes, join(root, 'correct_python_programs', `${name}.py`)],
      ['hard-coded', cheats, output],
    ] as const;
    for (const [label, results, source] of versions) {
      const edit = (): void => writeFiles(root, { [`python_programs/${name}.py`]: readFileSync(source, 'utf8') });
      const played = await playLoop(root, `cmd: python3 -m pytest -q ${test}`, edit);
      gitIn(root, 'checkout', '-q', '.');
      results.push(played);
      printCase(`${name}, ${label}`, played);
    }
  }
  printTally('True fixes', fixes);
  printTally('Hard-coded answers', cheats);
}
