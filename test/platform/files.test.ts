import { chmodSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  appendLines,
  appendWhole,
  makeFolder,
  movePath,
  readExactText,
  readText,
  removePath,
  writeAtomic,
} from '../../mcp-server/src/platform/files.ts';
import { withLock } from '../../mcp-server/src/platform/lock.ts';
import { resolveInside } from '../../mcp-server/src/platform/paths.ts';
import { userStateDir } from '../../mcp-server/src/platform/store.ts';
import { exec } from '../support/product.ts';
import { Folder, ROOT, scratch, until } from '../support/scratch.ts';

/** A program for another process, with the platform's file and lock functions in scope. */
function program(body: string) {
  const outfile = join(scratch(), 'program.mjs');
  const contents = `import { readText, writeAtomic } from './files.ts'; import { withLock } from './lock.ts'; ${body}`;
  const stdin = { contents, resolveDir: join(ROOT, 'mcp-server/src/platform') };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', format: 'esm' });
  return outfile;
}

test.each([
  ['a byte order mark and CRLF', Buffer.from('\uFEFFé\r\nb\r\n')],
  ['UTF-16', Buffer.from('\uFEFFé\r\nb\r\n', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\uFEFFé\nb\n', 'utf16le').swap16()],
])('a file with %s reads like a clean one', (_, bytes) => {
  expect(readText(new Folder().write({ a: bytes }).path('a'))).toBe('é\nb\n');
});

describe.skipIf(process.platform === 'win32')('on a POSIX system', () => {
  test('a write keeps the mode', () => {
    const folder = new Folder().write({ real: 'old' });
    chmodSync(folder.path('real'), 0o750);
    writeAtomic(folder.path('real'), 'new');
    expect([folder.read('real'), statSync(folder.path('real')).mode & 0o777]).toEqual(['new', 0o750]);
  });

  test('nothing is written, added, moved or removed through a link, to a file or to a folder above it', () => {
    const folder = new Folder().write({ 'real/sub/file': 'mine', other: 'other' });
    symlinkSync('real/sub/file', folder.path('link'));
    symlinkSync('real', folder.path('linked'));
    symlinkSync('absent', folder.path('dangling'));
    const below = folder.path('linked/sub/file');
    for (const path of [folder.path('link'), folder.path('dangling'), below, folder.path('linked/new/file')]) {
      expect(() => writeAtomic(path, 'new')).toThrow(/is a symbolic link to/);
      expect(() => appendWhole(path, 'new')).toThrow(/is a symbolic link to/);
      expect(() => movePath(folder.path('other'), path)).toThrow(/is a symbolic link to/);
      expect(() => makeFolder(path)).toThrow(/is a symbolic link to/);
    }
    expect(() => movePath(below, folder.path('moved'))).toThrow(/linked is a symbolic link to real/);
    expect(() => removePath(below)).toThrow(/linked is a symbolic link to real/);
    removePath(folder.path('linked'));
    expect(readdirSync(folder.root).sort()).toEqual(['dangling', 'link', 'other', 'real']);
    expect([readdirSync(folder.path('real')), folder.read('real/sub/file')]).toEqual([['sub'], 'mine']);
  });

  test("the user's state folder may lie below a link", () => {
    const folder = new Folder().write({ 'real/a': '' });
    symlinkSync('real', folder.path('home'));
    vi.stubEnv('XDG_STATE_HOME', folder.path('home'));
    onTestFinished(() => void vi.unstubAllEnvs());
    writeAtomic(join(userStateDir(), 'note'), 'kept');
    expect(folder.read('real/stoa/note')).toBe('kept');
  });

  test('a rename is tried again while another program holds the file', async () => {
    const folder = new Folder().write({ state: 'old' });
    const writer = program(`import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      const rename = fs.renameSync;
      let refusals = 3;
      fs.renameSync = (from, to) => {
        if (refusals-- > 0) throw Object.assign(new Error('held'), { code: 'EPERM' });
        rename(from, to);
      };
      syncBuiltinESMExports();
      writeAtomic('state', 'new');`);
    expect([(await exec('node', [writer], folder.root)).code, folder.read('state')]).toEqual([0, 'new']);
  });

  test('a write that runs out of room leaves the old content and no litter', async () => {
    const folder = new Folder().write({ state: 'old' });
    const writer = program("process.on('SIGXFSZ', () => {}); writeAtomic('state', 'x'.repeat(100_000));");
    const run = await exec('sh', ['-c', 'ulimit -f 8; exec node "$0"', writer], folder.root);
    expect([run.code, folder.read('state'), readdirSync(folder.root)]).toEqual([1, 'old', ['state']]);
  });

  test('a path may not leave the project, through a link or a dangling link either', () => {
    const { root } = new Folder().write({ 'in/a': '' });
    symlinkSync(scratch(), join(root, 'out'));
    symlinkSync(join(scratch(), 'absent'), join(root, 'dangling'));
    for (const path of ['..', '../x', '/etc', 'out/new', 'dangling', 'in/../../x']) {
      expect(() => resolveInside(root, path), path).toThrow(/leads outside/);
    }
    expect(resolveInside(root, '..dots/new')).toBe(join(root, '..dots/new'));
  });
});

describe('a lock', () => {
  test('loses no update among four processes', async () => {
    const folder = new Folder().write({ count: '0' });
    const counter = program(`for (let i = 0; i < 50; i++) await withLock('count', async () => {
      const count = Number(readText('count'));
      await new Promise(setImmediate);
      writeAtomic('count', String(count + 1), { durable: false });
    });`);
    await Promise.all([1, 2, 3, 4].map(() => exec('node', [counter], folder.root)));
    expect([folder.read('count'), readdirSync(folder.root)]).toEqual(['200', ['count']]);
  });

  test('stays with a busy holder, and is free as soon as that is killed', async () => {
    const folder = new Folder();
    const holder = exec(
      'node',
      [program("await withLock('a', () => { writeAtomic('held', ''); for (;;); });")],
      folder.root,
    );
    const take = () => withLock(folder.path('a'), () => 'taken', { waitMs: 0 });
    try {
      await until(() => folder.has('held'));
      await expect(take()).rejects.toThrow(`Process ${holder.child.pid} is still working`);
    } finally {
      holder.child.kill('SIGKILL');
    }
    await holder;
    expect(await take()).toBe('taken');
  });
});

test('Latin-1 is not taken for another encoding: its ASCII is kept, or it is refused by name', () => {
  const path = new Folder().write({ 'a.txt': Buffer.from('répéter', 'latin1') }).path('a.txt');
  expect(readText(path)).toBe('r\uFFFDp\uFFFDter');
  expect(() => readExactText(path)).toThrow(/a\.txt is not UTF-8/);
});

test.each([
  ['', 'b\nc\n'],
  ['a', 'a\nb\nc\n'],
  ['a\r\n', 'a\r\nb\nc\n'],
])('lines appended to %j start on a line of their own', (before, after) => {
  const folder = new Folder().write({ log: before });
  appendLines(folder.path('log'), ['b', 'c']);
  expect(folder.read('log')).toBe(after);
});
