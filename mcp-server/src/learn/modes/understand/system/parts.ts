// A system as a dozen parts at most, and the imports between them.
import { groupBy } from '../../../../platform/collections.ts';
import { sum } from '../../../../platform/numbers.ts';
import { ROOT_FOLDER } from '../../../model/paths.ts';
import type { SourceLine } from './arrows.ts';
import type { SystemMap } from './map.ts';
import { isUnder } from './places.ts';

export interface Part {
  /** A folder or a file. */
  path: string;
  files: string[];
  /** Only the files directly in the folder, whose subfolders are other parts. */
  isLoose?: boolean;
}

export interface Dependency {
  from: Part;
  to: Part;
  /** Each import that makes it. */
  imports: SourceLine[];
}

export interface Parts {
  parts: Part[];
  dependencies: Dependency[];
  /** The files in the smallest and least connected parts, past the limit. */
  leftOut: number;
}

const MAX_PARTS = 12;
const FEW_PARTS = 5;
const ARROWS_PER_PART = 1.5;

/** A folder's subfolders and its own files; or, of those own files, each one. */
function split({ path, files, isLoose }: Part): Part[] {
  if (isLoose) return files.map((file) => ({ path: file, files: [file] }));
  const start = path === ROOT_FOLDER ? 0 : path.length;
  const groups = groupBy(files, (file) => file.slice(0, file.indexOf('/', start) + 1) || path);
  const parts = [...groups].map(([folder, inside]): Part => {
    const [file = '', other] = inside;
    if (folder !== path) return { path: folder, files: inside };
    return other ? { path, files: inside, isLoose: true } : { path: file, files: inside };
  });
  const [only, second] = parts;
  return only && !second && only.path.endsWith('/') ? split(only) : parts;
}

function hasInnerImports({ uses }: SystemMap, { files }: Part): boolean {
  const inside = new Set(files);
  return files.some((file) => uses.get(file)?.some(({ to }) => inside.has(to)));
}

/** Splits the largest part while there are few, or while it outweighs all the others. */
function divide(map: SystemMap, whole: Part, weigh: (part: Part) => number): Part[] {
  let parts = [whole];
  for (;;) {
    const [largest] = parts.filter(({ files }) => files.length > 1).sort((a, b) => weigh(b) - weigh(a));
    if (!largest) return parts;
    const next = [...parts.filter((part) => part !== largest), ...split(largest)];
    const share = weigh(largest) / weigh(whole);
    const fits = next.length <= MAX_PARTS && (parts.length < FEW_PARTS || share > 1 / 2);
    // Other parts are crowded out only for one that is most of the system, and never for a pile such as migrations.
    const isDominant = share > (parts.length < FEW_PARTS - 1 ? 1 / 2 : 4 / 5);
    if (!fits && parts.length > 1 && !(isDominant && hasInnerImports(map, largest))) return parts;
    parts = next;
  }
}

/** A few files that only share a folder are clearer apart: together, an entry point and a helper look like a cycle. */
function separateLooseFiles(parts: Part[]): Part[] {
  return parts.reduce((all, part) => {
    const fits = part.isLoose && part.files.length <= FEW_PARTS && all.length + part.files.length - 1 <= MAX_PARTS;
    return fits ? all.flatMap((each) => (each === part ? split(part) : each)) : all;
  }, parts);
}

function dependenciesOf(map: SystemMap, parts: Part[]): Dependency[] {
  const partOf = new Map(parts.flatMap((part) => part.files.map((file) => [file, part] as const)));
  return parts.flatMap((from) => {
    const imports = from.files.flatMap((path) =>
      (map.uses.get(path) ?? []).map(({ to, line }) => ({ path, line, to })),
    );
    const byPart = groupBy(imports, ({ to }) => (partOf.get(to) === from ? undefined : partOf.get(to)));
    return [...byPart]
      .map(([to, imports]) => ({ from, to, imports }))
      .sort((a, b) => b.imports.length - a.imports.length);
  });
}

export function partsOf(map: SystemMap, folder: string): Parts {
  const files = [...map.lines.keys()].filter((file) => isUnder(folder, file));
  if (files.length === 0) return { parts: [], dependencies: [], leftOut: 0 };
  const weigh = (part: Part): number => sum(part.files, (file) => 1 + (map.lines.get(file) ?? 0));
  const all = separateLooseFiles(divide(map, { path: folder, files }, weigh));
  // However small it is, the part that the system starts from belongs in the picture.
  const starts = new Set(map.entryPoints.length <= FEW_PARTS ? map.entryPoints.map(({ file }) => file) : []);
  const hasStart = (part: Part): number => Number(part.files.some((file) => starts.has(file)));
  const linksOf = (file: string): number => (map.uses.get(file)?.length ?? 0) + (map.usedBy.get(file)?.length ?? 0);
  const ranks = new Map(all.map((part) => [part, Math.sqrt(weigh(part)) * (1 + sum(part.files, linksOf))]));
  const parts = all
    .sort((a, b) => hasStart(b) - hasStart(a) || (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0))
    .slice(0, MAX_PARTS);
  const leftOut = files.length - sum(parts, (part) => part.files.length);
  return { parts, dependencies: dependenciesOf(map, parts), leftOut };
}

/** Few enough arrows to follow. The lightest go first, but a part keeps one arrow in and one out if it has any. */
export function mainDependencies({ parts, dependencies }: Parts): Dependency[] {
  let kept = dependencies;
  for (const candidate of dependencies.toSorted((a, b) => a.imports.length - b.imports.length)) {
    if (kept.length <= parts.length * ARROWS_PER_PART) break;
    const rest = kept.filter((each) => each !== candidate);
    if (rest.some(({ from }) => from === candidate.from) && rest.some(({ to }) => to === candidate.to)) kept = rest;
  }
  return kept;
}

export function partName({ path, isLoose }: Part): string {
  return isLoose ? `${path}*` : path;
}
