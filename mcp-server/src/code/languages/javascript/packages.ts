import { asRecord, memoized } from '../../../platform/collections.ts';
import { folderOf, within } from '../../files/path-math.ts';
import type { ProjectView } from '../project-view.ts';

export interface Package {
  folder: string;
  /** Its package.json, which may hold anything. Empty if it is absent or broken. */
  manifest: Record<string, unknown>;
  /** With those of the packages around it. */
  dependencies: Set<string>;
}

/** Every string in a value, however deep. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value instanceof Object ? Object.values(value).flatMap(stringsIn) : [];
}

function parseManifest(text: string): Record<string, unknown> {
  try {
    return asRecord(JSON.parse(text));
  } catch {
    return {};
  }
}

export class Packages {
  readonly all: Package[];
  readonly byName = new Map<string, Package>();
  private readonly inFolder = memoized((folder): Package => {
    const path = within(folder, 'package.json');
    const outer = folder ? this.inFolder(folderOf(folder)) : undefined;
    if (outer && !this.project.files.has(path)) return outer;
    const manifest = parseManifest(this.project.read(path));
    const own = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'].flatMap((field) =>
      Object.keys(asRecord(manifest[field])),
    );
    return { folder, manifest, dependencies: new Set([...own, ...(outer?.dependencies ?? [])]) };
  });

  constructor(private readonly project: ProjectView) {
    this.all = [...new Set(['', ...project.named('package.json').map(folderOf)])].map(this.inFolder);
    for (const each of this.all) {
      const { name } = each.manifest;
      const isFixture = project.files.get(within(each.folder, 'package.json'))?.role === 'test';
      if (typeof name === 'string' && !isFixture && !this.byName.has(name)) this.byName.set(name, each);
    }
  }

  around(path: string): Package {
    return this.inFolder(folderOf(path));
  }

  /** `npm init` writes `main` into every package, so that alone does not make one that is started a library. */
  isLibrary({ manifest }: Package): boolean {
    if (manifest.exports || manifest.types || manifest.typings || manifest.module) return true;
    return !!manifest.main && !manifest.private && !asRecord(manifest.scripts).start;
  }
}
