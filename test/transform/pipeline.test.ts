import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hashesUnder, marksOf } from '../learn/project.ts';
import { connect, stoa } from '../support/product.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';
import { CHECK, COMMANDS, FILES_OF, lockOf, PACKAGE, PORT, portOf } from './port.ts';

const SOURCES = Object.keys(FILES_OF);
const kinds = ({ problems }) => problems.map(({ kind }) => kind);

async function open(repo: Folder) {
  const { call } = await connect(repo.root);
  const submit = (sourceId: string, files = portOf(sourceId)) => {
    repo.write(files);
    return call('submitWork', { worker: 'w', sourceId });
  };
  const claim = () => call('claimWork', { worker: 'w', limit: 20 });
  const accept = async (sources = SOURCES) => {
    for (const sourceId of sources) expect((await call('reviewWork', { sourceId, accept: true })).mark).toBe('[x]');
  };
  const finish = async () => {
    for (const { source_path } of (await claim()).items) expect((await submit(source_path)).problems).toEqual([]);
    await accept();
  };
  return { repo, call, submit, claim, accept, finish };
}

async function locked(contract = {}, files = {}) {
  const run = await open(makeRepo({ ...PACKAGE, ...CHECK, ...files }));
  return { ...run, lock: await run.call('lockManifest', lockOf(contract)) };
}

describe('the contract', () => {
  test('is frozen in four files before any work, and traces both ways after it', async () => {
    const { repo, call, finish, lock } = await locked({ source: 'Amounts stay whole cents.' });
    expect(lock).toMatchObject({ files: 3, folders: 0, estimate: { routes: { high_reasoning: 3 } } });
    expect(repo.read('Docs/learn/target_contract.md')).toContain('Amounts stay whole cents.');
    expect(repo.read('Docs/learn/mapping_policy.tsv')).toContain('generated_support\tshop/__init__.py\ttsconfig.json');
    expect(repo.read('Docs/learn/validation_policy.md')).toContain('Nothing runs the targets');
    await finish();
    expect(repo.read('Docs/learn/traceability_index.tsv').split('\n').slice(1, -1)).toEqual([
      'shop/__init__.py\t\tts/index.ts\t\tone_to_one\t',
      'shop/__init__.py\t\tts/tsconfig.json\t\tgenerated_support\t',
      'shop/__init__.py\tCart\tts/index.ts\tCart\tone_to_one\t',
      'shop/__init__.py\tsplit_evenly\tts/index.ts\tsplitEvenly\tone_to_one\t',
      'shop/__init__.py\tto_cents\tts/index.ts\ttoCents\tone_to_one\t',
      'shop/cart.py\t\tts/cart.ts\t\tone_to_one\t',
      'shop/cart.py\tCart\tts/cart.ts\tCart\tone_to_one\t',
      'shop/cart.py\tCart.add_item\tts/cart.ts\tCart.addItem\tone_to_one\t',
      'shop/cart.py\tCart.total_cents\tts/cart.ts\tCart.totalCents\tone_to_one\t',
      'shop/money.py\t\tts/money.ts\t\tone_to_one\t',
      'shop/money.py\tCENTS_PER_UNIT\tts/money.ts\tCENTS_PER_UNIT\tone_to_one\t',
      'shop/money.py\tto_cents\tts/money.ts\ttoCents\tone_to_one\t',
      'shop/money.py\tsplit_evenly\tts/money.ts\tsplitEvenly\tone_to_one\t',
      'shop/money.py\tto_unicode\t\t\tdropped\tJavaScript strings are already Unicode',
    ]);
    const four = ['target_contract.md', 'mapping_policy.tsv', 'validation_policy.md', 'traceability_index.tsv'];
    const edit = (change) =>
      repo.write(
        Object.fromEntries(four.map((name) => [`Docs/learn/${name}`, change(repo.read(`Docs/learn/${name}`))])),
      );
    edit((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(await call('learnStatus')).toMatchObject({ complete: true, problems: [] });

    edit((text) => text.replace('whole cents', 'floats').replace('tsconfig.json', 'other.json'));
    repo.write({ 'ts/invented.ts': 'export {};\n', 'ts/node_modules/a/index.js': '' });
    expect(kinds(await call('learnStatus'))).toEqual([
      'contract_changed',
      'contract_changed',
      'untraced_target',
      'trace_changed',
    ]);
    repo.write({ 'ts/invented.ts': null });
    await call('refreshManifest');
    expect((await call('learnStatus')).complete).toBe(true);
    expect(repo.read('Docs/learn/.retired/target_contract.md')).toContain('floats');
    await expect(call('lockManifest', lockOf({ target: 'Deno' }))).rejects.toThrow(/another frozen contract/);
  });

  test.each([
    [{ outputRoot: 'shop' }, ['shop/**'], /overlaps the sources: it holds shop\/__init__.py/],
    [{ outputRoot: 'SHOP' }, ['shop/**'], /overlaps the sources/],
    [{ outputRoot: 'shop/ts' }, ['shop/**'], /overlaps the sources: the scope would take in its targets/],
    [{ outputRoot: 'shop' }, ['.'], /overlaps the sources/],
    [{ outputRoot: 'link' }, ['shop/**'], /through a link to shop/],
    [{ outputRoot: 'web' }, ['shop/**'], /trace to no source: web\/page.html/],
    [
      { mappings: [{ mapping: 'one_to_one', source: 'shop', targets: ['all.ts'] }] },
      ['shop'],
      /same target, ts\/all.ts/,
    ],
    [
      { mappings: [{ mapping: 'one_to_one', source: 'shop/cart.py', targets: ['.mcp.json'] }] },
      ['shop'],
      /may not write/,
    ],
  ])('%j on %j is refused, and nothing is written', async (contract, scope, message) => {
    const repo = makeRepo({ ...PACKAGE, 'web/page.html': '<p>Shop</p>\n' });
    symlinkSync('shop', repo.path('link'));
    repo.commit('Link');
    const { call } = await connect(repo.root);
    await expect(call('lockManifest', lockOf(contract, scope))).rejects.toThrow(message);
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('comes from a file, with its rules in a table', async () => {
    const repo = makeRepo({
      ...PACKAGE,
      'port.yaml': '\uFEFFOutput_Root: ts\r\nsource root: shop\r\nmappings: rules.tsv\r\ncommands: node check.cjs\r\n',
      'rules.tsv':
        'mapping_mode\tsource_pattern\ttarget_pattern\nmany_to_one\tshop\tall.ts\none_to_one\tlib\t{name}.ts\n',
    });
    repo.write({ 'empty.yaml': '' });
    const empty = await stoa(repo.root, ['learn', 'init', 'transform', 'shop', '--contract', 'empty.yaml']);
    expect(empty).toMatchObject({ code: 2, stderr: expect.stringContaining('empty.yaml holds no contract') });
    const run = await stoa(repo.root, ['learn', 'init', 'transform', '.', '--to', 'ts', '--contract', 'port.yaml']);
    expect(run.stdout).toMatch(/README.md +no_mapping/);
    expect(run.stderr).toContain('The one_to_one rule for "lib" matches no source.');
    expect(repo.read('Docs/learn/traceability_index.tsv').match(/ts\/all.ts\t\tmany_to_one/g)).toHaveLength(3);
  });
});

describe('work', () => {
  test('faulty targets come back with what to mend', async () => {
    const { claim, submit } = await locked();
    await claim();
    const money = (text: string) => submit('shop/money.py', { 'ts/money.ts': text });
    expect((await money(PORT['ts/money.ts'].slice(0, 150))).problems).toMatchObject([
      { kind: 'syntax', path: 'ts/money.ts', line: 7 },
    ]);
    expect(kinds(await money('\n'))).toContain('empty_target');
    const stub = PORT['ts/money.ts'].replace(/return Math.round.*/, "throw new Error('not implemented');");
    expect((await money(stub)).problems).toMatchObject([
      { kind: 'stub', line: 4 },
      { kind: 'unmapped_symbol', message: expect.stringMatching(/`to_unicode`.*symbols\/shop\/money.py.tsv/) },
    ]);
    expect((await submit('shop/money.py')).mark).toBe('[_]');
    expect(kinds(await submit('shop/__init__.py', { 'ts/index.ts': PORT['ts/index.ts'] }))).toEqual([
      'missing_artifact',
    ]);
  });

  test('one source fills many targets, and many fill one', async () => {
    const { repo, call, claim, submit, accept } = await locked({
      mappings: [
        { mapping: 'one_to_many', source: 'shop/money.py', targets: ['money/units.ts', 'money/split.ts'] },
        { mapping: 'many_to_one', source: 'shop/*.py', targets: ['shop.ts'] },
      ],
    });
    const { items } = await claim();
    expect(items.find((item) => item.source_path === 'shop/cart.py').brief).toContain('also carry: shop/__init__.py');
    const [units, split] = PORT['ts/money.ts'].split(/(?=export function split)/);
    await submit('shop/money.py', {
      ...portOf('shop/money.py'),
      'ts/money/units.ts': units,
      'ts/money/split.ts': split,
    });
    repo.write({ 'ts/money.ts': null });
    expect((await submit('shop/cart.py', { 'ts/shop.ts': PORT['ts/cart.ts'] })).mark).toBe('[_]');
    expect(kinds(await submit('shop/__init__.py', {}))).toEqual(['unmapped_symbol', 'unmapped_symbol']);
    await submit('shop/__init__.py', { 'ts/shop.ts': `${PORT['ts/cart.ts']}export * from './money/split';\n` });
    await accept();
    expect(repo.read('Docs/learn/traceability_index.tsv')).toContain('ts/money/split.ts\tsplitEvenly\tone_to_many');
    expect((await call('learnStatus')).complete).toBe(true);
  });

  test('a large source goes out in parts, which are joined', async () => {
    const names = Array.from({ length: 80 }, (_, at) => `step${at}`);
    const source = names.map((name) => `def ${name}():\n    return 1\n`).join('');
    const { repo, call, claim } = await open(makeRepo({ 'big.py': source, '.stoa.json': '{"learn":{"chunkKiB":1}}' }));
    await call('lockManifest', lockOf({ mappings: [] }, ['big.py']));
    const seen = [];
    for (let [item] = (await claim()).items; item; [item] = (await claim()).items) {
      const exported = /carry over: (.*)\./.exec(item.brief)[1].split(', ');
      const part = exported.map((name) => `export const ${name} = () => 1;\n`).join('');
      if (item.kind === 'chunk') repo.write({ [item.target_artifact]: part });
      expect((await call('submitWork', { worker: 'w', sourceId: item.source_id })).problems).toEqual([]);
      seen.push(item.kind);
    }
    expect(seen).toEqual(['chunk', 'chunk', 'chunk', 'file']);
    expect(repo.read('ts/big.ts').match(/step\d+/g)).toEqual(names);
  });

  test('a renamed source takes its target and its symbol table along', async () => {
    const { repo, call, finish, accept } = await locked();
    await finish();
    repo.git('mv', 'shop/money.py', 'shop/cents.py');
    await call('refreshManifest');
    await accept(['shop/cents.py']);
    expect(repo.read('ts/cents.ts')).toBe(PORT['ts/money.ts']);
    expect((await call('learnStatus')).complete).toBe(true);
  });
});

describe('commands', () => {
  const MARK = `node -e "require('fs').appendFileSync('ran.log', 'x')"`;

  test('run once when the last source is in, and again only for other targets', async () => {
    const { repo, call, claim, submit, accept } = await locked({ commands: [MARK] });
    await claim();
    for (const source of SOURCES) {
      expect(repo.has('ran.log')).toBe(false);
      await submit(source);
    }
    await accept();
    expect((await call('learnStatus')).complete).toBe(true);
    expect(repo.read('ran.log')).toBe('x');
    repo.write({ 'shop/cart.py': null });
    await call('refreshManifest');
    expect(repo.read('ran.log')).toBe('xx');
    expect((await call('learnStatus')).complete).toBe(true);
  });

  test('a failure sends back the source that it names, also an accepted one', async () => {
    const { repo, call, claim, submit, accept } = await locked({ commands: COMMANDS });
    await claim();
    const wrong = PORT['ts/money.ts'].replace('Math.floor', 'Math.ceil');
    await submit('shop/money.py', { ...portOf('shop/money.py'), 'ts/money.ts': wrong });
    await accept(['shop/money.py']);
    await submit('shop/__init__.py');
    const mistyped = await submit('shop/cart.py', { 'ts/cart.ts': PORT['ts/cart.ts'].replace('[] = []', '[] = 0') });
    expect(mistyped.problems).toMatchObject([
      { kind: 'command_failed', message: expect.stringMatching(/ts\/cart.ts\(4,11\): error TS2322/) },
    ]);
    expect((await submit('shop/cart.py')).mark).toBe('[_]');
    expect(marksOf(repo)).toEqual({ 'shop/__init__.py': '[_]', 'shop/cart.py': '[_]', 'shop/money.py': '[ ]' });
    expect((await claim()).items[0].brief).toMatch(/`node check.cjs` exited 1[\s\S]*loses a cent/);
    await submit('shop/money.py');
    await accept();
    expect((await call('learnStatus')).complete).toBe(true);
  });

  test('a failure that names nobody falls on the last source', async () => {
    const { claim, submit } = await locked({ commands: ['node -e "process.exit(3)"'] });
    await claim();
    const answers = [];
    for (const source of SOURCES) answers.push(kinds(await submit(source)));
    expect(answers).toEqual([[], [], ['command_failed']]);
  });

  test.each([
    ['no-such-program-here', /could not start[\s\S]*\nThen run the commands again/],
    [`node -e "require('fs').writeFileSync('shop/cart.py', 'changed')"`, /1 source changed \(shop\/cart.py\)/],
  ])('%s costs no worker an attempt, keeps the run incomplete and leaves the sources', async (command, message) => {
    const { repo, call, finish } = await locked({ commands: [command] });
    await finish();
    const status = await call('learnStatus');
    expect(status).toMatchObject({ complete: false, problems: [{ message: expect.stringMatching(message) }] });
    expect(repo.git('status', '--porcelain', 'shop')).toBe('');
  });

  test('from a committed contract never run until the user permits them', async () => {
    const origin = await locked({ commands: [MARK] });
    origin.repo.commit('Lock');
    const clone = new Folder(scratch());
    clone.git('clone', '-q', origin.repo.root, '.');
    const { call, finish } = await open(clone);
    await call('lockManifest', { ...lockOf(), contract: undefined });
    await finish();
    await call('refreshManifest');
    expect(kinds(await call('learnStatus'))).toEqual(['commands_not_permitted']);
    await expect(call('cleanupLearn')).rejects.toThrow(/permission/);
    await expect(call('runContractCommands', { commands: ['true'] })).rejects.toThrow(/give exactly those/);
    const asWorker = call('runContractCommands', { commands: [MARK] }, { agentType: 'stoa:learn-worker' });
    await expect(asWorker).rejects.toThrow(/master's tool/);
    expect(await stoa(clone.root, ['learn', 'verify'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(MARK),
    });
    expect(clone.has('ran.log')).toBe(false);
    expect(await stoa(clone.root, ['learn', 'verify', '--permit'])).toMatchObject({ code: 0 });
    expect((await call('learnStatus')).complete).toBe(true);

    // A pulled change to the contract ends the permit.
    const config = 'Docs/learn/learn_run.json';
    clone.write({ [config]: clone.read(config).replace('ran.log', 'other.log') });
    await call('refreshManifest');
    expect(kinds(await call('learnStatus'))).toEqual(['commands_not_permitted']);
    expect(clone.has('other.log')).toBe(false);
  });
});

describe('rollback', () => {
  test('retires the targets, restores what they replaced, and loses nothing', async () => {
    const before = { 'ts/cart.ts': '// An earlier try.\n', 'ts/notes.txt': 'Mine.\n' };
    const { repo, call, claim, finish } = await locked({ keep: ['notes.txt'] }, before);
    await call('reviewWork', { sourceId: 'shop/cart.py', accept: false, reason: 'It is empty.' });
    await call('refreshManifest', { retryParked: true });
    await finish();
    const { stdout } = await stoa(repo.root, ['learn', 'rollback']);
    expect(stdout).toContain('Restored ts/cart.ts');
    expect(repo.git('status', '--porcelain', '--', 'shop', 'ts')).toBe('');
    expect(repo.read('Docs/learn/.retired/ts/cart.ts')).toBe(PORT['ts/cart.ts']);
    await expect(claim()).rejects.toThrow(/No manifest is locked/);
  });

  test('waits for workers, and can leave the targets to a changed contract', async () => {
    const { repo, call, claim, submit, accept } = await locked();
    await claim();
    expect((await stoa(repo.root, ['learn', 'rollback'])).stderr).toMatch(/Workers hold 3 claims/);
    for (const source of SOURCES) await submit(source);
    const targets = hashesUnder(repo, 'ts');
    await stoa(repo.root, ['learn', 'rollback', '--keep-targets']);
    await call('lockManifest', lockOf({ commands: COMMANDS }));
    await accept();
    expect((await call('learnStatus')).complete).toBe(true);
    expect(hashesUnder(repo, 'ts')).toEqual(targets);
  });
});
