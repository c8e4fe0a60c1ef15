import { basename } from 'node:path';
import { vi } from 'vitest';
import { Recording, transcriptPath } from '../arc/recorded.ts';
import { callInProcess } from '../support/in-process.ts';
import { type Folder, makeRepo, scratch } from '../support/scratch.ts';

/** A project with a client home of its own. */
export function recordedProject(project: Folder = makeRepo({ 'README.md': 'Shop\n' })) {
  const home = scratch();
  vi.stubEnv('CLAUDE_CONFIG_DIR', home);
  const record = (cwd = project.root) => new Recording(transcriptPath(home, cwd), cwd);
  const audit = (input = {}, via = 'cli') => callInProcess(project.root, 'auditSessions', input, { via });
  return { project, home, record, audit };
}

export const idOf = (session: Recording) => basename(session.path, '.jsonl');
export const numbered = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => `const ${name}${at} = ${at};\n`).join('');

export const CART = 'export function total(items) {\n  return items.length - 1;\n}\n';
export const MAIN = "import { total } from './cart.js';\nconsole.log(total([]));\n";
export const FILES = {
  'package.json': '{"name":"shop","type":"module","main":"main.js"}',
  'cart.js': CART,
  'main.js': MAIN,
};
export const BUG = {
  kind: 'bug',
  severity: 'minor',
  file: 'cart.js',
  line: 2,
  quote: 'return items.length - 1;',
  description: 'The total is one too low.',
};
const ASPECTS = [
  'task_descriptions',
  'success_criteria',
  'dependency_info',
  'scope_boundaries',
  'technical_constraints',
];
export const instructionQuality = Object.fromEntries(
  ASPECTS.map((key) => [key, { rating: 'clear', evidence: 'It says so.' }]),
);
