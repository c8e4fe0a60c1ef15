import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { isTestCode } from '../../../code/index.ts';
import { asRecord } from '../../../platform/collections.ts';
import { findProgram } from '../../../platform/environment.ts';
import { shellWord } from '../../../platform/shell-quote.ts';
import { type Finder, readManifest, type StartCommand, type Table } from './command.ts';
import { filesBelow, filesNamed, isProductFile, type Sources } from './sources.ts';

type Start = Omit<StartCommand, 'cwd'>;

const ENTRY_FILE = /^([\w-]+\/){0,2}(main|app|server|api|run|cli|game|pipeline|etl|manage|streamlit_app)\.py$/;

/** A virtual environment has both names, and goes first on the PATH of what is run. */
export function python(): string {
  return process.platform === 'win32' || (!findProgram('python3') && findProgram('python')) ? 'python' : 'python3';
}

function moduleName(file: string): string {
  return file.replace(/^src\/|(\/__(init|main)__)?\.py$/g, '').replaceAll('/', '.');
}

function declaredScripts(manifest: Table, legacy: string): [name: string, target: string][] {
  const scripts = {
    ...asRecord(asRecord(asRecord(manifest.tool).poetry).scripts),
    ...asRecord(asRecord(manifest.project).scripts),
  };
  const listed = legacy.split('console_scripts')[1]?.matchAll(/([\w-]+) *= *([\w.]+:[\w.]+)/g) ?? [];
  return [...Object.entries(scripts), ...[...listed].map((match) => match.slice(1))].map(([name, target]) => [
    String(name),
    String(target),
  ]);
}

/** Does what the installed script would, so that the project need not be installed. */
function scriptCommand(name: string, target: string): string | null {
  const [, module, object, attributes = ''] = /^([\w.]+) *: *(\w+)([\w.]*)/.exec(target) ?? [];
  if (!module || !/^[\w.-]+$/.test(name)) return null;
  const call = `from ${module} import ${object}; sys.exit(${object}${attributes}())`;
  return `${python()} -c "import sys; sys.argv[0] = '${name}'; ${call}"`;
}

function entryCommand(file: string, text: string): Pick<Start, 'command' | 'kind'> | null {
  const script = `${python()} ${file}`;
  const app = (framework: string): string | undefined =>
    new RegExp(`^(\\w+)(?: *: *\\w+)? *= *(?:\\w+\\.)?${framework}\\(`, 'm').exec(text)?.[1];
  const asgi = app('(?:FastAPI|Starlette)');
  if (file.endsWith('manage.py') && /django/i.test(text)) return { command: `${script} runserver`, kind: 'server' };
  if (asgi) return { command: `${python()} -m uvicorn ${moduleName(file)}:${asgi}`, kind: 'server' };
  if (app('Flask')) return { command: `${python()} -m flask --app ${moduleName(file)} run`, kind: 'server' };
  if (/^import streamlit/m.test(text)) {
    return { command: `${python()} -m streamlit run ${file} --server.headless true`, kind: 'frontend' };
  }
  if (file.includes('/') && !text.includes('__main__')) return null;
  const command = /^from \./m.test(text) ? `${python()} -m ${moduleName(file)}` : script;
  if (/serve_forever|run_app\(|uvicorn\.run|\bapp\.run\(/.test(text)) return { command, kind: 'server' };
  return { command, kind: /^(import|from) (argparse|click|typer)\b/m.test(text) ? 'cli' : 'program' };
}

function startsIn(sources: Sources, cwd: string, manifest: Table, files: string[]): Start[] {
  const at = (file: string): string => posix.join(cwd, file);
  const read = (file: string): string => sources.read(at(file));
  const declaredIn = at(['pyproject.toml', 'setup.cfg', 'setup.py'].find((file) => read(file)) ?? '');
  const scripts = declaredScripts(manifest, read('setup.cfg') + read('setup.py')).flatMap(([name, target]): Start[] => {
    const command = scriptCommand(name, target);
    return command ? [{ command, kind: 'cli', source: declaredIn }] : [];
  });
  const runnable = files
    .filter((file) => /^(src\/)?\w+\/__main__\.py$/.test(file))
    .map((file): Start => ({ command: `${python()} -m ${moduleName(file)}`, kind: 'cli', source: at(file) }));
  const entries = files
    .filter((file) => ENTRY_FILE.test(file))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .flatMap((file) => {
      const entry = entryCommand(file, read(file));
      return entry ? [{ ...entry, source: at(file) }] : [];
    });
  const published = String(asRecord(manifest.project).name).toLowerCase().replaceAll('-', '_');
  const libraries = files
    .filter((file) => /^(src\/)?\w+\/__init__\.py$/.test(file) || moduleName(file) === published)
    .map((file) => ({ name: moduleName(file), source: at(file) }))
    .filter(({ name }) => /^\w+$/.test(name))
    .sort((a, b) => Number(b.name === published) - Number(a.name === published))
    .map(({ name, source }): Start => {
      return { command: `import ${name}`, kind: 'library', source, library: { language: 'python', name } };
    });
  return [...scripts, ...runnable, ...entries, ...libraries];
}

function testCommand(sources: Sources, cwd: string, tests: string[]): string {
  const read = (file: string): string => sources.read(posix.join(cwd, file));
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini', 'requirements.txt', 'requirements-dev.txt'];
  const texts = tests.slice(0, 20).map(read);
  const usesPytest = [...settings.map(read), ...texts].some((text) => /pytest|^(async )?def test/m.test(text));
  if (usesPytest) return `${python()} -m pytest`;
  if (read('manage.py')) return `${python()} manage.py test`;
  const folder = posix.dirname(tests[0] ?? '');
  const findable = folder === '.' || sources.exists(posix.join(cwd, folder, '__init__.py'));
  return `${python()} -m unittest discover${findable ? '' : ` -s ${shellWord(folder)}`}`;
}

export const findPythonCommands: Finder = (sources, found) => {
  const manifests = filesNamed(sources, /^(pyproject\.toml|setup\.(py|cfg)|requirements\.txt|Pipfile)$/);
  const folders = new Set(manifests.map((file) => posix.dirname(file)));
  for (const cwd of folders.size > 0 ? folders : ['.']) {
    const at = (file: string): string => posix.join(cwd, file);
    const manifest = readManifest(sources, at('pyproject.toml'), parseToml, found.problems);
    const files = filesBelow(sources, cwd).filter((file) => file.endsWith('.py'));
    const starts = startsIn(sources, cwd, manifest, files.filter(isProductFile));
    found.start.push(...starts.map((start) => ({ ...start, cwd })));
    const tests = files.filter((file) => isTestCode(file) && /(^|\/)test[^/]*$|_test\.py$/.test(file));
    if (tests[0]) found.test.push({ command: testCommand(sources, cwd, tests), cwd, source: at(tests[0]) });
    if (sources.exists(at('uv.lock')) && !sources.exists(at('.venv'))) {
      found.install.push({ command: 'uv sync', cwd, source: at('uv.lock') });
    }
  }
};
