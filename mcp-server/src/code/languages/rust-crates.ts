// What a crate's manifest and layout say of its roots, and of who may use it.
import { below, within } from '../files/path-math.ts';
import type { Entry } from './language.ts';
import type { ProjectView } from './project-view.ts';

interface Crate {
  name: string;
  library?: string;
  /** Other projects may use its library. */
  isPublished: boolean;
  entries: Entry[];
}

export function readCrate(project: ProjectView, folder: string): Crate {
  const manifest = within(folder, 'Cargo.toml');
  const tables = project.read(manifest).split(/^(?=\[)/m);
  const values = (header: string, key: string): string[] =>
    tables.flatMap((table) =>
      table.startsWith(header) ? (new RegExp(`^\\s*${key}\\s*=\\s*["']([^"']+)`, 'm').exec(table)?.[1] ?? []) : [],
    );
  const exists = (path: string): boolean => project.files.has(path);
  const library = [...values('[lib]', 'path'), 'src/lib.rs', 'lib.rs'].map((path) => within(folder, path)).find(exists);
  const programs = [...values('[[bin]]', 'path'), ...values('[package]', 'build'), 'src/main.rs', 'main.rs'].map(
    (path) => within(folder, path),
  );
  const more = project
    .under(within(folder, 'src/bin'))
    .filter((path) => /^src\/bin\/[^/]+(\/main)?\.rs$/.test(below(folder, path)));
  const entries = [...programs.filter(exists), ...more].map((file) => ({ file, reason: 'the root of a binary crate' }));
  const name = (values('[lib]', 'name')[0] ?? values('[package]', 'name')[0] ?? '').replaceAll('-', '_');
  const text = tables.join('');
  const isProgram = programs.filter(exists).some((path) => !path.endsWith('build.rs'));
  // Many programs keep their code in a library only so that tests can reach it.
  const showsLibrary = (): boolean =>
    /docs\.rs|\[dependencies\]|cargo add/.test(project.read(within(folder, 'README.md'))) ||
    project.read(library ?? '').includes(`use ${name}::`) ||
    /^documentation\b|^required-features\b|docs\.rs/m.test(text) ||
    project.under(within(folder, 'examples')).some((path) => path.endsWith('.rs'));
  const isPublished =
    /^crate-type\b/m.test(text) || !isProgram || (!/^publish\s*=\s*false/m.test(text) && showsLibrary());
  return {
    name,
    isPublished,
    library,
    entries: library ? [{ file: library, reason: 'the root of a library crate' }, ...entries] : entries,
  };
}
