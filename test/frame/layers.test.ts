import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { sourceFiles } from '../support/checkout.ts';
import { ROOT } from '../support/scratch.ts';

const DOORS = 3;
const LAYERS = { platform: 0, client: 1, code: 1, workflow: 1, refine: 2, arc: 2, audit: 2, learn: 2 };
const partOf = (file: string) => /^mcp-server\/src\/(\w+)\//.exec(file)?.[1] ?? 'door';
const layerOf = (file: string) => LAYERS[partOf(file)] ?? DOORS;

test('imports point from the doors to the platform, and no workflow imports another', () => {
  const edges = sourceFiles()
    .filter((file) => /^(mcp-server|hooks)\/src\/.*\.ts$/.test(file))
    .flatMap((file) =>
      [...readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)].map(([, path]) => [
        file,
        posix.join(posix.dirname(file), path),
      ]),
    );
  const isWrong = ([from, to]) =>
    layerOf(to) > layerOf(from) || (layerOf(from) === 2 && layerOf(to) === 2 && partOf(from) !== partOf(to));
  expect(edges).toContainEqual(['mcp-server/src/mcp/catalog.ts', 'mcp-server/src/refine/index.ts']);
  expect(edges.filter(isWrong)).toEqual([]);
});
