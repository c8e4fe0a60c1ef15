import { describe, test } from 'vitest';
import { expectVerdicts, manifest } from './support.ts';

const app = (fields = {}) => ({ ...manifest(fields), 'src/index.ts': "import './live/a';", 'src/live/a.ts': '' });
const code = 'export const a = 1;';

describe('code that is named loosely is uncertain', () => {
  test('by a glob or a folder in a script, unless the program only reads it', () =>
    expectVerdicts(
      {
        ...app({ scripts: { a: 'mocha -R dot journeys && mocha "smoke/*.{js,mjs}"', b: 'eslint attic' } }),
        'journeys/pay/card.js': code,
        'smoke/up.mjs': code,
        'attic/old.js': code,
      },
      { reachable: 2, uncertain: ['journeys/pay/card.js', 'smoke/up.mjs'], orphaned: ['attic/old.js'] },
    ));

  test('by a glob, a folder or a bare name in settings', () =>
    expectVerdicts(
      {
        ...app(),
        'kit.config.ts': "export default { tables: './src/live/*.ts', dirs: ['~/widgets'], boot: ['tracing'] };",
        'host.json': '{"functions": "backend/", "attic": true}',
        'src/live/b.ts': code,
        'src/widgets/clock.ts': code,
        'src/boot/tracing.ts': code,
        'src/boot/old.ts': code,
        'backend/http.ts': code,
        'attic/old.ts': code,
      },
      {
        reachable: 2,
        uncertain: ['backend/http.ts', 'src/boot/tracing.ts', 'src/live/b.ts', 'src/widgets/clock.ts'],
        orphaned: ['attic/old.ts', 'src/boot/old.ts'],
      },
    ));

  test('but not by a wide glob or a folder that also holds live code', () =>
    expectVerdicts(
      {
        ...app(),
        'vite.config.ts': "export default { alias: { '@': './src' }, cover: ['src/live/**/*.ts', 'src/*.ts'] };",
        'tailwind.config.js': "export default { content: ['./src/parts/*.tsx'] };",
        'proxy.conf': 'accept = */*',
        'attic/old.ts': code,
        'src/live/old.ts': code,
        'src/parts/Old.tsx': code,
      },
      { reachable: 2, orphaned: ['attic/old.ts', 'src/live/old.ts', 'src/parts/Old.tsx'] },
    ));

  test('by a path that code builds from its own place', () =>
    expectVerdicts(
      {
        'src/main.ts': "start({ path: join(__dirname, 'sagas') });",
        'src/sagas/ship.ts': code,
        'main.py': "serve(Path(__file__).parent / 'steps')",
        'steps/pack.py': 'def run(): pass',
      },
      { reachable: 2, uncertain: ['src/sagas/ship.ts', 'steps/pack.py'] },
    ));

  test('by the conventions and decorators of an unknown framework', () =>
    expectVerdicts(
      {
        ...app({ scripts: { dev: 'brisk dev' }, dependencies: { brisk: '1' } }),
        'src/routes/home.ts': 'export default 1;',
        'src/tag.ts': "import { Element } from 'brisk';\n@Element('x-tag')\nexport class Tag {}",
        'brisk.deploy.ts': code,
        'src/old.ts': code,
      },
      { reachable: 2, uncertain: ['brisk.deploy.ts', 'src/routes/home.ts', 'src/tag.ts'], orphaned: ['src/old.ts'] },
    ));

  test("by knip's entry points, and as the environment of a test", () =>
    expectVerdicts(
      {
        ...app(),
        'knip.json': '{"entry": ["src/job.ts!"]}',
        'src/job.ts': code,
        'a.test.ts': '// @vitest-environment ./dom.js',
        'dom.js': 'export default {};',
      },
      { reachable: 2, uncertain: ['dom.js', 'src/job.ts'] },
    ));

  test('by the start of a class name in Java', () =>
    expectVerdicts(
      {
        'app/Main.java':
          'package app;\nclass Main { public static void main(String[] a) { Class.forName("app.ops." + a[0]); } }',
        'app/ops/Add.java': 'package app.ops;\nclass Add {}',
        'app/Old.java': 'package app;\nclass Old {}',
      },
      { reachable: 1, uncertain: ['app/ops/Add.java'], orphaned: ['app/Old.java'] },
    ));
});

test("follows a handler string, an alias with two targets and a framework's root", () =>
  expectVerdicts(
    {
      ...manifest({ scripts: { dev: 'next dev web' }, dependencies: { next: '15' } }),
      'tsconfig.json': '{"compilerOptions":{"paths":{"~x/*":["./one/*","./two/*"]}}}',
      'index.ts': "deploy({ handler: 'jobs/mail.send' }, import.meta.glob('~x/*.ts'));",
      'jobs/mail.ts': 'export function send() {}',
      'one/a.ts': code,
      'two/b.ts': code,
      'web/app/page.tsx': 'export default () => null;\nexport const metadata = {};\nexport function lost() {}',
    },
    { reachable: 5, unused: ['lost'] },
  ));

test("a comment in a page and a package's name keep nothing alive", () =>
  expectVerdicts(
    {
      ...manifest(),
      'index.html':
        '<!-- <script src="old.js"></script> --><!--[if IE]><script src="ie.js"></script><![endif]-->\n<script>\n// import "./old.js"\n</script>',
      'deploy.yml': "build: ['@acme/client']",
      'old.js': code,
      'ie.js': code,
      'src/gone/client.js': code,
    },
    { reachable: 1, orphaned: ['old.js', 'src/gone/client.js'], notAnalysed: ['index.html'] },
  ));

test('a file beside the imported code of a plugin is no drop-in', () =>
  expectVerdicts(
    {
      'index.js': "import './plugins/pg/open.js';",
      'plugins/pg/open.js': '',
      'plugins/pg/old.js': code,
      'plugins/my/a.js': code,
    },
    { reachable: 2, orphaned: ['plugins/pg/old.js'], uncertain: ['plugins/my/a.js'] },
  ));

test('a folder whose plugins are all imported takes no drop-ins', async () => {
  const plugins = Object.fromEntries(['__init__', 'a', 'b', 'c', 'old'].map((name) => [`shop/plugins/${name}.py`, '']));
  const old = ['shop/plugins/old.py'];
  await expectVerdicts({ ...plugins, 'main.py': 'from shop.plugins import a, b, c' }, { reachable: 5, orphaned: old });
  await expectVerdicts(
    { ...plugins, 'main.py': 'from shop.plugins import a, b' },
    { reachable: 4, uncertain: ['shop/plugins/c.py', ...old] },
  );
});

test('a package that a setting names may be searched, unless its modules are imported', () =>
  expectVerdicts(
    {
      'main.py': 'import shop.jobs.mail\nconfigure(FORMATS="shop.formats", JOBS="shop.jobs")',
      'shop/formats/__init__.py': '',
      'shop/formats/en/dates.py': '',
      'shop/jobs/__init__.py': '',
      'shop/jobs/mail.py': '',
      'shop/jobs/old.py': '',
    },
    { reachable: 4, uncertain: ['shop/formats/en/dates.py'], orphaned: ['shop/jobs/old.py'] },
  ));

test('only the private symbols of an uncertain file are judged', () =>
  expectVerdicts(
    {
      'main.py': '',
      'index.js': '',
      'plugins/mail.py': 'def send(): _used()\ndef _used(): pass\ndef _lost(): pass\nclass _Found: pass',
      'plugins/fax.js': 'export function send() {}\nfunction lost() {}',
    },
    { reachable: 2, uncertain: ['plugins/fax.js', 'plugins/mail.py'], unused: ['_lost', 'lost'] },
  ));

test('a handler or a class that is named with no folder casts doubt on the file that declares it', () =>
  expectVerdicts(
    {
      'index.js': "deploy({ code: asset('lambda'), handler: 'hello.main', label: 'old.title' });",
      'lambda/hello.js': 'exports.main = () => 1;',
      'old.js': code,
      'main.py': '',
      'logging.ini': '[handler_file]\nclass=logs.Handler\nlabel=gone.title',
      'logs.py': 'class Handler: pass',
      'gone.py': 'class Handler: pass',
    },
    { reachable: 2, uncertain: ['lambda/hello.js', 'logs.py'], orphaned: ['gone.py', 'old.js'] },
  ));

test('a glob may give a choice of extensions in any of its spellings', () =>
  expectVerdicts(
    {
      ...manifest({ jest: { collectCoverageFrom: ['**/*.(t|j)s', 'src/**/*.{j,t}s'] } }),
      'src/index.ts': "connect(here + '/tables/*.{ts,js}', here + '/**/*.view{.ts,.js}');",
      '.storybook/main.ts': "export default { stories: ['../src/**/*.tale.@(ts|tsx)'] };",
      'src/styles/main.css': '@source "../../src/parts/**/*.{ts,tsx}";',
      'src/parts/old.ts': code,
      'src/tables/a.ts': code,
      'src/b.view.ts': code,
      'src/c.tale.tsx': code,
      'src/old.ts': code,
    },
    {
      reachable: 1,
      uncertain: ['src/b.view.ts', 'src/c.tale.tsx', 'src/tables/a.ts'],
      orphaned: ['src/old.ts', 'src/parts/old.ts'],
      notAnalysed: ['src/styles/main.css'],
    },
  ));

test("comments in scripts, settings and templates, and an agent's rules, keep nothing alive", () =>
  expectVerdicts(
    {
      'index.js': '',
      Makefile: 'all:\n\ttrue # node old.js\n\techo "a # b" && node used.js',
      '.vscode/launch.json': '{\n  // "program": "old.js"\n}',
      '.cursor/rules/style.mdc': 'Write modules like ./old.js.',
      'page.html': '{# <script src="old.js"></script> #}',
      'used.js': '',
      'old.js': code,
    },
    { reachable: 2, orphaned: ['old.js'], notAnalysed: ['page.html'] },
  ));
