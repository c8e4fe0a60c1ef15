import { expect, test } from 'vitest';
import { readTestCounts } from '../../mcp-server/src/evidence/test-counts.ts';
import { exec } from '../support/product.ts';
import { Folder } from '../support/scratch.ts';

test.each([
  ['vitest', ' Test Files  1 failed | 2 passed (3)\n      Tests  2 failed | 10 passed | 1 skipped (13)', 10, 2, 1],
  ['vitest, a file that does not load', ' Test Files  1 failed (1)\n      Tests  no tests', 0, 1, 0],
  ['jest', 'Test Suites: 1 failed, 1 total\nTests:       12 failed, 1 todo, 2 passed, 15 total', 2, 12, 1],
  ['colour and CRLF', '\x1b[1mTests: \x1b[22m \x1b[32m4 passed\x1b[39m, 4 total\r\n', 4, 0, 0],
  ['mocha', '  12 passing (30ms)\n  1 pending\n  2 failing\n\n  1) adds', 12, 2, 1],
  ['tape', '1..4\n# tests 4\n# pass  3\n# fail  1', 3, 1, 0],
  ['tap', '# { total: 3, pass: 2, fail: 1 }', 2, 1, 0],
  ['playwright', '  1 failed\n    a.spec.ts:3:1 › x\n  2 skipped\n  3 passed (2.1s)', 3, 1, 2],
  ['ava', '  3 tests passed\n  1 test failed', 3, 1, 0],
  ['bun', ' 3 pass\n 0 fail\n 5 expect() calls\nRan 3 tests across 1 file.', 3, 0, 0],
  ['deno', 'FAILED | 3 passed (2 steps) | 1 failed | 1 ignored (5ms)', 3, 1, 1],
  ['pytest', '==== 1 failed, 2 passed, 1 xfailed, 3 warnings, 2 errors in 0.12s ====', 2, 3, 1],
  ['pytest -q', '..\n2 passed in 61.01s (0:01:01)', 2, 0, 0],
  ['pytest, nothing collected', '=== no tests ran in 0.01s ===', 0, 0, 0],
  ['unittest', 'Ran 7 tests in 0.001s\n\nFAILED (failures=1, errors=2, skipped=1, expected failures=1)', 2, 3, 2],
  [
    'cargo, two targets',
    'test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured\ntest result: FAILED. 1 passed; 2 failed; 0 ignored',
    4,
    2,
    1,
  ],
  ['nextest', '     Summary [   0.012s] 4 tests run: 3 passed, 1 failed, 2 skipped', 3, 1, 2],
  [
    'go',
    '--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/b (0.00s)\nFAIL\tex/a\t0.01s\nok  \tex/b\t(cached)',
    null,
    1,
    null,
  ],
  ['go -v', '=== RUN   TestA\n--- PASS: TestA (0.00s)\n--- SKIP: TestB (0.00s)\nok  \tex\t0.002s', 1, 0, 1],
  ['go, no build', 'FAIL\tex/a [build failed]', null, 1, null],
  [
    'maven',
    '[INFO] Tests run: 5, Failures: 1, Errors: 1, Skipped: 1, Time elapsed: 0.1 s\n[ERROR] Tests run: 5, Failures: 1, Errors: 1, Skipped: 1',
    2,
    2,
    1,
  ],
  ['gradle', '5 tests completed, 2 failed, 1 skipped', 2, 2, 1],
  ['rspec', '10 examples, 2 failures, 1 pending', 7, 2, 1],
  ['minitest', '5 runs, 7 assertions, 1 failures, 0 errors, 1 skips', 3, 1, 1],
  ['phpunit', 'Tests: 3, Assertions: 4, Failures: 1.', 2, 1, 0],
  ['dotnet', 'Failed!  - Failed:     1, Passed:     3, Skipped:     0, Total:     4', 3, 1, 0],
  ['ctest', '67% tests passed, 1 tests failed out of 3', 2, 1, 0],
  ['workspaces', 'web:test:       Tests  2 passed (2)\npackages/api test:   3 passing (4ms)', 5, 0, 0],
  ['a compiler', 'Found 3 errors in 2 files.\nBuilt 12 modules in 0.4s\nwe have 3 failed logins', null, null, null],
  ['nothing', '', null, null, null],
])('reads %s', (_name, output, passed, failed, skipped) => {
  expect(readTestCounts(output)).toEqual({ passed, failed, skipped });
});

test.each(['tap', 'spec'])("reads a real run of Node's runner with the %s reporter", async (reporter) => {
  const { root } = new Folder().write({
    'a.test.mjs': `import test from 'node:test';
      test('a', () => {}); test('b', () => {}); test('c', () => { throw new Error('no'); }); test.skip('d');`,
  });
  const { stdout } = await exec(process.execPath, ['--test', `--test-reporter=${reporter}`], root);
  expect(readTestCounts(stdout)).toEqual({ passed: 2, failed: 1, skipped: 1 });
});
