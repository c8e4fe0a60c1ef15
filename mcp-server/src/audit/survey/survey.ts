import type { Listing, ProjectFile } from '../../code/index.ts';
import { groupBy } from '../../platform/collections.ts';
import { sum } from '../../platform/numbers.ts';
import { relativeTo } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';
import { isOwnWork, isSourceFile, listProject } from '../model/files.ts';
import { findCommands, type ProjectCommand } from '../runtime/commands/index.ts';
import { openSources } from '../runtime/commands/sources.ts';
import { planBatches } from './batches.ts';
import { type HistorySummary, summariseHistory } from './history.ts';
import { detectType, readDependencies } from './project-type.ts';
import type { Survey } from './schema.ts';
import { findSpecs, projectNameOf } from './specs.ts';

const LISTED_COMMANDS = 8;
const LISTED_SKIPS = 30;
const BYTES_PER_TOKEN = 3.5;

// What an audit uses beside the code itself: the auditor's instructions and phases, and each agent's own.
const TOKENS = { auditor: 40_000, perBatch: 15_000, perTokenRead: 1.5 };

export function estimateFor(files: ProjectFile[]): Survey['estimate'] {
  const inThousands = (tokens: number): number => Math.ceil(tokens / 1000) * 1000;
  const toRead = sum(files, ({ bytes }) => bytes) / BYTES_PER_TOKEN;
  const batches = planBatches(files).length;
  const tokens = TOKENS.auditor + batches * TOKENS.perBatch + toRead * TOKENS.perTokenRead;
  return { source_files: files.length, batches, tokens_to_read: inThousands(toRead), tokens: inThousands(tokens) };
}

export function skipsOf({ skipped }: Listing): Survey['skipped'] {
  return skipped
    .toSorted((a, b) => Number(a.reason === 'binary') - Number(b.reason === 'binary'))
    .map(({ path, detail }) => ({ file: path, reason: detail }));
}

/** Nobody expects a picture to be read, and a long list of them hides the skips that matter. */
export function withoutBinaries(listing: Listing): Listing {
  return { ...listing, skipped: listing.skipped.filter(({ reason }) => reason !== 'binary') };
}

export interface SurveyOptions {
  runFolder?: string;
  signal?: AbortSignal;
  /** For a caller that reads these anyway. */
  listing?: Promise<Listing>;
  history?: Promise<HistorySummary>;
}

function repositoryNotes(root: string): string[] {
  const project = findProject(root);
  if (!project.gitDir) return ['It is not a git repository, so there is no history and no contributor.'];
  if (project.root === root) return [];
  return [
    `It is the folder ${relativeTo(project.root, root)} of a larger repository, whose docs, tests and callers were not surveyed. Findings cite only files inside it, and the count of commits is the repository's.`,
  ];
}

export async function takeSurvey(
  root: string,
  { runFolder, signal, ...given }: SurveyOptions,
): Promise<{ survey: Survey; listing: Listing }> {
  const [history, listing] = await Promise.all([
    given.history ?? summariseHistory(root, signal),
    given.listing ?? listProject(root, signal),
  ]);
  const { files } = listing;
  const code = files.filter(isSourceFile);
  const paths = files.map(({ path }) => path);
  const sources = openSources(root, paths);
  const commands = findCommands(root, paths);
  const dependencies = readDependencies(sources);
  const product = code.filter(({ role }) => role === 'source').map(({ path }) => path);
  const [type, evidence] = detectType(sources, product, commands.start, dependencies);
  const languages = [...groupBy(code, ({ language }) => language ?? undefined)]
    .map(([language, own]) => [language, sum(own, ({ lines }) => lines)] as const)
    .sort((a, b) => b[1] - a[1]);
  const brief = (all: ProjectCommand[]): Survey['start_commands'] =>
    all.slice(0, LISTED_COMMANDS).map(({ command, cwd, source }) => ({ command, cwd, source }));
  const survey: Survey = {
    project_name: projectNameOf(root, runFolder),
    project_type: type,
    type_evidence: evidence,
    total_files: files.filter(isOwnWork).length,
    total_loc: sum(code, ({ lines }) => lines),
    total_commits: history.total_commits,
    languages: languages.map(([language]) => language),
    lines_by_language: Object.fromEntries(languages),
    files_by_role: Object.fromEntries([...groupBy(files, ({ role }) => role)].map(([role, own]) => [role, own.length])),
    spec_documents: findSpecs(files, runFolder),
    start_commands: brief(commands.start),
    test_commands: brief(commands.test),
    has_dependencies: dependencies !== '',
    contributors: history.contributors,
    estimate: estimateFor(code),
    skipped_count: listing.skipped.length,
    skipped: skipsOf(listing).slice(0, LISTED_SKIPS),
    notes: [
      ...(code.length === 0 ? ['It holds no source files.'] : []),
      ...repositoryNotes(root),
      ...commands.problems,
    ],
  };
  return { survey, listing };
}
