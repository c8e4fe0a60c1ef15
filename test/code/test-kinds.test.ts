import { expect, test } from 'vitest';
import { classifyPath, isLockfile } from '../../mcp-server/src/code/files/classify.ts';
import { testKindOf } from '../../mcp-server/src/code/index.ts';

const KINDS = {
  test: `src/a.test.ts tests/test_a.py a_test.go spec/a_spec.rb src/test/java/com/a/ATest.java tests/parse.rs
    app/tests.py test/helpers/date.test.js CalcTest.java e2e/login.ts`,
  support: 'tests/conftest.py src/__mocks__/fs.js test/support/db.ts src/setupTests.ts tests/helpers.py',
  fixture: 'tests/data/in.json pkg/testdata/a.go test/fixtures/app/a.test.js __fixtures__/user.ts',
  snapshot: `src/__snapshots__/a.test.ts.snap testdata/out.golden tests/expected/a.txt src/snapshots/a__b.snap
    e2e/a.spec.ts-snapshots/home.png tests/ui/a.stderr a.approved.txt`,
  benchmark: 'benches/sort.rs src/a.bench.ts',
  undefined:
    'src/latest.ts src/contest.py src/main/java/a/HitTest.java docs/spec.md src/snapshots/save.ts api.spec.yaml',
};

test.each(Object.entries(KINDS))('paths of the kind %s', (kind, paths) => {
  for (const path of paths.split(/\s+/)) expect(`${path} ${testKindOf(path)}`).toBe(`${path} ${kind}`);
});

test('every package manager has its lockfile known, and taken as generated', () => {
  const lockfiles = `package-lock.json a/npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lockb go.sum go.work.sum
    Package.resolved gradle.lockfile .terraform.lock.hcl packages.lock.json`.split(/\s+/);
  expect(lockfiles.filter((path) => !isLockfile(path) || classifyPath(path).role !== 'generated')).toEqual([]);
  expect(['package.json', 'src/lock.ts', 'clock.json'].filter(isLockfile)).toEqual([]);
});
