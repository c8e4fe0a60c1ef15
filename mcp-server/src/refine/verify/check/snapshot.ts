import type { Trees } from '../../../evidence/trees/trees.ts';

/** A saved tree's files as text, each read at most once. */
export class Snapshot {
  private readonly texts = new Map<string, string>();

  private constructor(
    readonly trees: Trees,
    readonly tree: string,
    readonly paths: ReadonlySet<string>,
  ) {}

  static async open(trees: Trees, tree: string): Promise<Snapshot> {
    return new Snapshot(trees, tree, new Set((await trees.files(tree)).keys()));
  }

  /** Reads many files with one process. */
  async load(paths: string[]): Promise<void> {
    const missing = paths.filter((path) => this.paths.has(path) && !this.texts.has(path));
    for (const [path, bytes] of await this.trees.read(this.tree, missing)) this.texts.set(path, bytes.toString());
  }

  async text(path: string): Promise<string | undefined> {
    await this.load([path]);
    return this.texts.get(path);
  }
}

/** A file that the loop added, changed or deleted. A moved file is one deleted and one added. */
export interface EditedFile {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

export async function editedFiles(start: Snapshot, work: Snapshot): Promise<EditedFile[]> {
  const paths = (await start.trees.changes(start.tree, work.tree, { renames: false })).map(({ path }) => path);
  await Promise.all([start.load(paths), work.load(paths)]);
  return Promise.all(
    paths.map(async (path) => ({ path, before: await start.text(path), after: await work.text(path) })),
  );
}
