import { expect, test } from 'vitest';
import { shellExaminer } from '../../mcp-server/src/arc/findings/shell.ts';
import { checkOf } from '../../mcp-server/src/evidence/check-commands.ts';
import { toolsOf } from '../../mcp-server/src/refine/verify/check/steps.ts';

test.each([
  'tape',
  'uvu',
  'jasmine',
  'bats spec',
  'gotestsum',
  'pest',
  'bin/rails test',
  'ng test',
  'mocha',
  'phpunit',
])('sessions, arc and refine all take %s for a test run', (command) => {
  const words = command.split(' ');
  expect(checkOf({ words })).toMatchObject({ kinds: ['tests'], isCertain: true });
  expect(shellExaminer()(command).isCheck).toBe(true);
  expect(toolsOf(words).map(({ role }) => role)).toContain('tests');
});

test('a build is no check for arc or refine', () => {
  expect(shellExaminer()('vite build').isCheck).toBe(false);
  expect(toolsOf(['vite', 'build'])).toEqual([]);
});
