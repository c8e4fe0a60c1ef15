// The plain data of a run. All paths are relative to the project, with forward slashes.

import type { Project } from '../../platform/project.ts';
import type { RunEvent } from './events.ts';
import type { Mode } from './mode.ts';

export const SKILL = 'learn-cron-builder';

export const MODE_NAMES = ['understand', 'transform', 'translate'] as const;
export type ModeName = (typeof MODE_NAMES)[number];

export const MARKS = ['[ ]', '[_]', '[x]'] as const;
export type Mark = (typeof MARKS)[number];

export const ROUTES = ['high_reasoning', 'standard', 'cheap_translation', 'uncommon_translation', 'custom'] as const;
export type Route = (typeof ROUTES)[number];
export const ROUTE_POLICIES = ['auto', ...ROUTES] as const;
export type RoutePolicy = (typeof ROUTE_POLICIES)[number];

export const MAPPINGS = ['one_to_one', 'one_to_many', 'many_to_one', 'generated_support'] as const;
export type Mapping = (typeof MAPPINGS)[number];

/** The most source that one worker is given at once. */
export const MAX_CLAIM_BYTES = 256 * 1024;

export const MAX_WORKERS = 64;

export interface Problem {
  /** A stable word for scripts, such as `missing_export`. */
  kind: string;
  /** What is wrong and how to mend it, for the worker who must. */
  message: string;
  path?: string;
  line?: number;
}

export interface Source {
  /** A folder's path ends in `/`, and the project's root is `./`. */
  path: string;
  /** `code`, `test`, `docs`, `config`, `data`, `text` or `folder`. */
  kind: string;
  bytes: number;
  /** SHA-256 with CRLF read as LF, so that every checkout agrees. A folder's covers its children. */
  hash: string;
}

/** What changes as an entry is worked on. Each field has a fixed width in the index, so it is rewritten in place. */
export interface Progress {
  mark: Mark;
  /** Over all of the entry's targets, as last submitted or accepted; empty if there is none. */
  artifactHash: string;
  /** Equal for artifacts that are copies of each other; empty if the mode takes none. */
  fingerprint: string;
  attempts: number;
  /** No worker gets it until a person has looked. */
  parked: boolean;
  /** A person wrote or changed the artifact. */
  edited: boolean;
}

/** One line of the checklist: a file or a folder, and the artifact that it must get. */
export interface Entry extends Source, Progress {
  id: string;
  subsetId: string;
  /** Entries of one group go to one worker together; empty for none. */
  groupId: string;
  /** Set if the file is too large for one claim. */
  chunkSetId: string;
  /** The first is the `target_artifact` of a claim. */
  targets: string[];
  mapping: Mapping;
  /** The route before any escalation. */
  route: Route;
}

export interface Subset {
  id: string;
  /** Explicit terms, evaluated again at each refresh. Empty for a decided subset. */
  scope: string[];
  /** The words that a decided subset was found by. */
  query?: string;
  /** For `files touched by this branch`: the branch on which the subset may still grow. */
  branch?: string;
}

export const DECISIONS = ['include', 'context_only', 'exclude'] as const;

export interface FileDecision {
  source_path: string;
  matched_signal: string;
  confidence: number;
  decision: (typeof DECISIONS)[number];
  reason: string;
}

/** `learn_run.json`: what was frozen at the lock. */
export interface RunConfig<Options = unknown> {
  version: 1;
  mode: ModeName;
  routePolicy: RoutePolicy;
  /** `--to`: the language or target. */
  targetLanguage?: string;
  /** The mode's own contract. */
  options: Options;
  subsets: Subset[];
  chunkBytes: number;
  /** The words that an artifact should have, within 10%. */
  targetWords?: number;
  /** The ParentLeaseRef of a nested run, which never writes `[x]`. */
  parentLease?: string;
  /** The languages that were locked together, as `fr,de`. Their runs are worked on in turn. */
  lockedWith?: string;
}

/** A run as its files describe it. */
export interface StoredRun<Options = unknown> {
  project: Project;
  /** `main`, or the name of its folder under `runs/`. */
  id: string;
  /** `Docs/learn`, in the project's spelling. */
  base: string;
  /** Where this run's files are: `base`, or `<base>/runs/<id>`. */
  root: string;
  config: RunConfig<Options>;
}

/** What the queue needs from the layers above it. */
export interface Services {
  loadMode(name: ModeName): Promise<Mode>;
  /** May be called under the run's lock, so it must not open the run again. */
  listen(run: Run, event: RunEvent): Promise<void>;
  /** How many more items the run's budget allows, while `held` are claimed. */
  affordableItems(run: Run, held: number): number;
}

export interface Run<Options = unknown> extends StoredRun<Options> {
  services: Services;
}

/** Whole lines, counted from 1, both ends included. */
export interface LineRange {
  startLine: number;
  endLine: number;
}

export interface Chunk extends LineRange {
  /** Counted from 1. */
  number: number;
  count: number;
  /** Where its intermediate report goes. */
  report: string;
}

export interface Claim {
  /** An entry's id, or `<id>.<number>` for a chunk. */
  itemId: string;
  entryId: string;
  worker: string;
  sourceHash: string;
  /** The only files that the hook lets the worker write. */
  writes: string[];
  expiresAt: number;
  session?: string;
  agentId?: string;
  /** The process that answers for the worker. The claim ends with it. */
  process?: string;
  /** A shard's claim: submitting leaves a receipt beside the artifact, and no shared file changes. */
  detached?: boolean;
  /** How often the validators refused a submission under this claim, and their last reasons. */
  refusals: number;
  reasons: string[];
}

export function isFolder({ kind }: Pick<Source, 'kind'>): boolean {
  return kind === 'folder';
}

export function describeProblem({ line, message }: Problem): string {
  return line ? `line ${line}: ${message}` : message;
}

export function modeOf({ services, config }: Run): Promise<Mode> {
  return services.loadMode(config.mode);
}
