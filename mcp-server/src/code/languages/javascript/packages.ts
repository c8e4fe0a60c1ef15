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

/** Empty if the text is not a JSON object. */
export function parseManifest(text: string): Record<string, unknown> {
  try {
    return asRecord(JSON.parse(text));
  } catch {
    return {};
  }
}

// Tools load such packages by names in their settings.
const TOOLING = /config|preset|plugin|test/;

export class Packages {
  readonly all: Package[];
  readonly byName = new Map<string, Package>();
  private imported?: Set<Package>;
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

  /** Whether it is never published, and other packages here import it. All its users are then in sight. */
  isInternal(found: Package): boolean {
    const { name, private: isPrivate, bin, scripts } = found.manifest;
    if (!isPrivate || bin || asRecord(scripts).start || typeof name !== 'string' || TOOLING.test(name)) return false;
    this.imported ??= this.importedPackages();
    return this.imported.has(found);
  }

  private importedPackages(): Set<Package> {
    const imported = new Set<Package>();
    for (const [path, { imports }] of this.project.analyses) {
      for (const { specifier } of this.project.isSource(path) ? imports : []) {
        const found = this.byName.get(/^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? '');
        if (found && found !== this.around(path)) imported.add(found);
      }
    }
    return imported;
  }

  /** `npm init` writes `main` into every package, so that alone does not make one that is started a library. */
  isLibrary(found: Package): boolean {
    const { manifest } = found;
    if (this.isInternal(found)) return false;
    if (manifest.exports || manifest.types || manifest.typings || manifest.module) return true;
    return !!manifest.main && !manifest.private && !asRecord(manifest.scripts).start;
  }
}
