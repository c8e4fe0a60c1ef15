import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listFiles, loadCodebase } from '../../mcp-server/src/code/index.ts';
import { cacheDir } from '../../mcp-server/src/platform/store.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { analyse, expectVerdicts } from './support.ts';

const skipsOf = async ({ root }) =>
  (await listFiles(root)).skipped.map(({ path, reason }) => `${path} ${reason}`).sort();

describe('bad input', () => {
  test('an empty folder has no verdicts, and a missing one or a file is refused', async () => {
    await expectVerdicts({}, { reachable: 0 });
    await expectVerdicts(makeRepo(), { reachable: 0 });
    const folder = new Folder().write({ a: '' });
    await expect(loadCodebase(folder.path('no'))).rejects.toThrow('does not exist');
    await expect(loadCodebase(folder.path('a'))).rejects.toThrow('is a file');
  });

  test('a file with a syntax error proves nothing dead, in it or behind it', () =>
    expectVerdicts(
      {
        'index.js': "import './broken.js';",
        'broken.js': "function spare( {\nconst s = `\nimport { used } from './behind.js';\nused();",
        'behind.js': 'export function used() {}',
        'alone.js': 'export function (((',
      },
      { reachable: 3, uncertain: ['alone.js'], unclean: ['alone.js', 'broken.js'] },
    ));

  test('minified, huge and binary files are listed as skipped, and what they name is not called dead', async () => {
    const folder = new Folder().write({
      'index.js': "import './huge.js';",
      'huge.js': `import './behind.js';\n${'// padding\n'.repeat(200_000)}`,
      'behind.js': 'export const a = 1;',
      'packed.js': 'function a(){b();c()};'.repeat(500),
      'blob.py': Buffer.from([1, 0, 2, 0, 0]),
    });
    expect(await skipsOf(folder)).toEqual(['blob.py binary', 'huge.js too_large', 'packed.js minified']);
    await expectVerdicts(folder, { reachable: 1, uncertain: ['behind.js'] });
  });

  test('absurd nesting and broken manifests stop nothing', () =>
    expectVerdicts(
      {
        'package.json': '{"main": ',
        'tsconfig.json': '{"extends": "./tsconfig.json"',
        'index.js': `require('./a');\nrun(${'[\n'.repeat(20_000)}${']'.repeat(20_000)});`,
        'a.js': '',
      },
      { reachable: 2 },
    ));

  test.each([
    ['with git', () => makeRepo()],
    ['with no git', () => new Folder()],
  ])('links are never followed, and ignore rules hold, %s', async (_, make) => {
    const folder = make().write({
      '.gitignore': 'out/\r\n',
      'main.py': '',
      'out/built.py': '',
      'node_modules/x/index.js': '',
    });
    symlinkSync('.', folder.path('loop'));
    symlinkSync('self.py', folder.path('self.py'));
    expect(await skipsOf(folder)).toEqual(['loop symlink', 'self.py symlink']);
    await expectVerdicts(folder, { reachable: 1 });
  });

  test('what a link leads to may be imported through it', async () => {
    const folder = new Folder().write({
      'src/index.js': "import './common/a.js';",
      'shared/a.js': 'export const a = 1;',
      'old.js': 'export const b = 1;',
    });
    symlinkSync('../shared', folder.path('src/common'));
    await expectVerdicts(folder, { reachable: 1, uncertain: ['shared/a.js'], orphaned: ['old.js'] });
  });

  const text = '# café\nimport used\n\ndef spare(): pass\n';
  test.each([
    ['CRLF and a byte order mark', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['CR alone', Buffer.from(text.replaceAll('\n', '\r'))],
    ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Latin-1', Buffer.from(text, 'latin1')],
    ['Shift-JIS', Buffer.from(text.replace('é', '\x82\xa0\x83\x5c'), 'latin1')],
  ])('%s reads like a clean file', async (_, bytes) => {
    const { codebase, reachability } = await analyse({ 'main.py': bytes, 'used.py': '' });
    expect(codebase.files[0]).toMatchObject({ lines: 4 });
    expect(reachability.files.get('used.py').reason).toBe('imported by main.py:2');
    expect(reachability.unusedSymbols).toMatchObject([{ name: 'spare', line: 4 }]);
  });

  test('names outside ASCII, in files and symbols', () =>
    expectVerdicts(
      {
        'index.js': "import { größe } from './部品 (1).js';",
        '部品 (1).js': '// 😀\nexport const größe = 1, 余り = 2;',
      },
      { reachable: 2, unused: ['余り'] },
    ));
});

describe('the cache and the threads', () => {
  async function parsedCount({ root }) {
    let parsed = 0;
    await loadCodebase(root, { onProgress: (done) => (parsed = done) });
    return parsed;
  }

  test('only new content is parsed, and the verdicts follow it', async () => {
    const folder = new Folder().write({ 'main.py': 'import a', 'a.py': 'A = 1', 'b.py': 'def b(): pass' });
    expect([await parsedCount(folder), await parsedCount(folder)]).toEqual([3, 0]);
    folder.write({ 'b.py': null, 'c.py': 'def b(): pass', 'main.py': 'import c' });
    expect(await parsedCount(folder)).toBe(1);
    await expectVerdicts(folder, { reachable: 2, orphaned: ['a.py'], unused: ['b'] });
  });

  test('a corrupt cache only costs a parse', async () => {
    const folder = new Folder().write({ 'main.py': 'def spare(): pass' });
    await loadCodebase(folder.root);
    for (const cache of ['syntax', 'files'].map((name) => cacheDir(folder.root, name))) {
      for (const shard of readdirSync(cache)) writeFileSync(join(cache, shard), '{"build":');
    }
    expect(await parsedCount(folder)).toBe(1);
    await expectVerdicts(folder, { reachable: 1, unused: ['spare'] });
  });

  function largeProject() {
    const padding = '// Enough text that threads are worth starting.\n'.repeat(100);
    const chain = Array.from({ length: 200 }, (_, n) => [`m${n}.js`, `${padding}export * from './m${n + 1}.js';`]);
    return new Folder().write({
      ...Object.fromEntries(chain),
      'index.js': "import { used } from './m0.js';",
      'm200.js': 'export const used = 1, spare = 2;',
      'old.js': 'export default 1;',
    });
  }

  test('a large project is parsed in threads, to the same verdicts', async () => {
    let threads = 0;
    const count = () => threads++;
    process.on('worker', count);
    await expectVerdicts(largeProject(), { reachable: 202, orphaned: ['old.js'], unused: ['spare'] });
    process.off('worker', count);
    expect(threads).toBeGreaterThan(0);
  });

  test('it can be cancelled halfway', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(loadCodebase(largeProject().root, options)).rejects.toThrow(/abort/i);
  });
});
