import { expect, test } from 'vitest';
import { readShell, scriptOf } from '../../mcp-server/src/platform/shell.ts';

test('words are unquoted, and wrappers, assignments and redirections are set apart', () => {
  expect(readShell('CI=1 env A=b timeout -k 5 60 npx -y vitest run "a b; c" > out.log 2>&1 | tail')).toMatchObject([
    { words: ['vitest', 'run', 'a b; c'], assignments: ['CI=1', 'A=b'], writes: ['out.log'], piped: false },
    { words: ['tail'], text: 'tail', piped: true },
  ]);
});

test.each([
  ['cd web && node a.js', ['web/a.js']],
  ['(cd web; sh a.sh) && sh b.sh', ['web/a.sh', 'b.sh']],
  ['node --import tsx "my check.ts"', ['my check.ts']],
  ['uv run python -m tools.check', ['tools/check.py']],
  ['npm --prefix web test; pnpm --dir=api test', ['web/npm', 'api/pnpm']],
  ['for f in a b; do ./run.sh $f; done', ['run.sh']],
  ['sh a.sh <<END\nsh b.sh\nEND', ['a.sh']],
])('%j starts %j', (line, scripts) => {
  const commands = readShell(line).filter(({ words }) => words[0] !== 'cd');
  expect(commands.map(scriptOf)).toEqual(scripts);
});

test.each([
  ['a && time b', ['a', 'b']],
  ['a; b', ['b']],
  ['a || b && c', ['c']],
  ['a | b', []],
  ['! a', []],
  ['(a && b) > log', ['a', 'b']],
  ['a &', []],
  ['if a; then b; fi', []],
])('%j exits 0 only if %j do', (line, programs) => {
  expect(readShell(line).flatMap(({ words, decidesStatus }) => (decidesStatus ? words : []))).toEqual(programs);
});
