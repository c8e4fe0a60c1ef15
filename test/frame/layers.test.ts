import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { sourceFiles } from '../support/checkout.ts';
import { ROOT } from '../support/scratch.ts';

/** Each row imports only from the rows below it. Folders in one row of the top level do not import each other. */
const LAYERS = {
  '': [
    ['hooks', 'cli'],
    ['mcp'],
    ['refine', 'arc', 'audit', 'learn', 'sessions', 'status'],
    ['evidence'],
    ['agents'],
    ['view'],
    ['workflow'],
    ['code'],
    ['client'],
    ['platform'],
  ],
  audit: [
    ['tools'],
    ['phases', 'report'],
    ['findings', 'scoring', 'survey', 'runtime', 'team', 'marcus', 'transcripts'],
    ['model'],
  ],
  learn: [['tools'], ['runners', 'looper', 'site', 'search'], ['modes'], ['queue'], ['generators', 'model']],
};

/** Every import between source files, of types and late ones too, with paths from `mcp-server/src`. */
const imports = sourceFiles()
  .filter((file) => /^(mcp-server|hooks)\/src\/.*\.ts$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']+\.ts)'/g)].map(([, path]) =>
      [file, posix.join(posix.dirname(file), path)].map((each) => each.replace('mcp-server/src/', '')),
    ),
  );

/** The imports that cross from one child of a folder to another. The folder's own files count as the child `.`. */
const crossings = imports.flatMap(([from, to]) => {
  const [a, b] = [from.split('/').slice(0, -1), to.split('/').slice(0, -1)];
  const depth = [...a, ''].findIndex((name, at) => name !== b[at]);
  const [child, other] = [a[depth] ?? '.', b[depth] ?? '.'];
  return child === other ? [] : { parent: a.slice(0, depth).join('/'), child, other, example: `${from} → ${to}` };
});

test.each(Object.entries(LAYERS))('imports point down the layers of src/%s', (folder, rows) => {
  const rowOf = (name: string) => rows.findIndex((row) => row.includes(name));
  const here = crossings.filter(({ parent }) => parent === folder);
  const isWrong = ({ child, other }) =>
    (child !== '.' && rowOf(child) < 0) || rowOf(other) < rowOf(child) + (folder ? 0 : 1) || other === '.';
  expect(here.length).toBeGreaterThan(10);
  expect(here.filter(isWrong).map(({ example }) => example)).toEqual([]);
});

test('no folders import each other in a cycle, at any depth', () => {
  const all = crossings.filter(({ child, other }) => child !== '.' && other !== '.');
  const between = [...new Map(all.map((each) => [`${each.parent} ${each.child} ${each.other}`, each])).values()];
  const reaches = (parent: string, from: string, goal: string, seen = new Set<string>()): boolean =>
    from === goal ||
    (!seen.has(from) &&
      between.some(
        (each) => each.parent === parent && each.child === from && reaches(parent, each.other, goal, seen.add(from)),
      ));
  const inCycle = between.filter(({ parent, child, other }) => reaches(parent, other, child));
  expect(inCycle.map(({ example }) => example)).toEqual([]);
});
