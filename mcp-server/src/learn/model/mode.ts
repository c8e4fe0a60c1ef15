// What a mode tells the pipeline. Claims, marks, hashes, refresh and scheduling are the same for all.
import type { Project } from '../../platform/project.ts';
import type { Chunk, Entry, LineRange, Mapping, Problem, Route, Run, Source } from './run.ts';

/** Read-only access to a run's entries. */
export interface Manifest {
  /** Files by path, then folders, each after those inside it. */
  readonly entries: readonly Entry[];
  byPath(path: string): Entry | undefined;
  childrenOf(folder: Entry): readonly Entry[];
}

export interface RunView<Options = unknown> {
  run: Run<Options>;
  manifest: Manifest;
  signal: AbortSignal;
}

/** One entry in hand. Its source still has the locked hash. */
export interface Work<Options = unknown> extends RunView<Options> {
  entry: Entry;
  /** The source, decoded and with LF line ends; empty for a folder. */
  text: string;
}

export interface Plan {
  targets: string[];
  /** By default `one_to_one`. Sources that share a target are always claimed together. */
  mapping?: Mapping;
}

/** Files with equal choices share one record in `route_decision.md`, so keep a file's own figures out of the reasons. */
export interface RouteChoice {
  route: Route;
  budgetReason: string;
  riskReason: string;
}

export interface ModeRequest {
  project: Project;
  /** `Docs/learn`, in the project's spelling. */
  base: string;
  targetLanguage?: string;
  /** `contract` as the caller of `lockManifest` gave it. */
  contract?: Record<string, unknown>;
  /** The terms or the files that are being locked. */
  scope?: string[];
  /** The output is for the project's documentation site, which the scope lies in. */
  isInSite?: boolean;
}

/** A lock that has changed nothing yet. */
export interface Locking<Options = unknown> {
  run: Run<Options>;
  before: Manifest;
  entries: Entry[];
  /** Every file of the project. */
  paths: string[];
  /** Whether the scope being locked names a path, left out or not. */
  inScope(path: string): boolean;
  /** Whether the call spelled the contract out, as against taking it from `learn_run.json`. */
  isContractGiven: boolean;
  signal: AbortSignal;
}

/** How a file too large for one claim is split. */
export interface Chunking<Options = unknown> {
  /**
   * Ranges that cover the text, each of at most `maxBytes` where syntax allows. The same text gives the same cuts.
   * With no range, the file goes out whole.
   */
  cut(work: Work<Options>, maxBytes: number): Promise<LineRange[]>;
  brief(work: Work<Options>, chunk: Chunk): Promise<string>;
  validate(work: Work<Options>, chunk: Chunk, report: string): Promise<Problem[]>;
  /** The draft that the last claim, which is on the whole file, starts from. Without it that worker merges. */
  merge?(reports: string[]): string;
}

/** For a mode in which a file is best written after those that it builds on. */
export interface Ordering<Options = unknown> {
  dependenciesOf(work: Work<Options>): Promise<Entry[]>;
  /** Entries that go to the same worker, right after this one. */
  companionsOf(work: Work<Options>): readonly Entry[];
}

/** What a rollback must know of a mode. Names are those of files or folders in the run's root. */
export interface Rollback<Options = unknown> {
  /** The mode's part of the run's record. */
  records?: string[];
  /** What belongs with the targets, and stays when they do. */
  companions?: string[];
  /** The targets work only as a whole, so those that a person edited go too. */
  undoesEdits?: boolean;
  after?(run: Run<Options>): void;
}

type Awaitable<T> = T | Promise<T>;

export interface Mode<Options = unknown> {
  /** Checks the request and gives the options to freeze in `learn_run.json`. Throws a Refusal; writes nothing. */
  freeze(request: ModeRequest): Awaitable<Options>;
  /** Holds the options against the scope. Throws a Refusal, or gives warnings. */
  checkLock?(locking: Locking<Options>): Awaitable<string[]>;
  /** Folders outside `Docs/learn` that the mode writes to. They are left out of every scope. */
  outputRoots?(run: Run<Options>): string[];
  /** Where the artifacts are, if a pattern places them. */
  outputGlob?(run: Run<Options>): string | undefined;
  /** Whether an artifact that equals its source is open work, and not a person's result. */
  redoesCopies?: boolean;
  /** Why a file in scope is none of this mode's business, or undefined. */
  exclude?(path: string, run: Run<Options>): string | undefined;
  /** Where a source's artifacts go. It depends on the path and the options alone, and is asked again at each claim. */
  plan(path: string, run: Run<Options>): Plan;
  /** Present if folders get artifacts too. */
  planFolder?(path: string, run: Run<Options>): string;
  /** The route under `auto`. It runs for every file at the lock, so it must not parse. */
  route(source: Source, content: Buffer, run: Run<Options>): RouteChoice;
  /** For the route records: what is made, and what checks it. */
  targetKind: string;
  validatorReason: string;
  /** Tokens written for each token read, for the estimate. */
  outputRatio: number;

  /** What holds for every item of a claim. The prose rules are added to it. */
  instructions(run: Run<Options>): string;
  /** What the master judges, beyond the validators. */
  reviewGuide: string;
  /** What the master should know about the run as it now stands; empty for nothing. */
  reviewNews?(run: Run<Options>): string;
  /** What the master should know about one item that its files do not show; empty for nothing. */
  reviewBrief?(work: Work<Options>): Awaitable<string>;
  /** Why no worker could finish this source as it stands. It is then parked with that reason instead of claimed. */
  obstacle?(work: Work<Options>): string | undefined;
  /** What is particular to one item. Keep it to a few thousand characters. */
  brief(work: Work<Options>): Promise<string>;
  /** Runs at submission and again before acceptance, outside the run's lock. Every target exists by then. */
  validate(work: Work<Options>, stage: 'submit' | 'review'): Promise<Problem[]>;
  /** The artifact's text, reduced to what a copy of it would share; undefined if this one may equal another. */
  essence?(work: Work<Options>, artifact: string): string | undefined;
  chunking?: Chunking<Options>;
  /** Without it, a few of a file's imports go first, and nothing waits for them. */
  ordering?: Ordering<Options>;
  /** The artifact, if it takes no judgement to write. It goes to the master like any other. */
  compose?(work: Work<Options>): string | undefined;
  /** The artifact of a renamed source, as it should read in its new place. By default it is moved unchanged. */
  carry?(artifact: string, from: Entry, to: Entry, run: Run<Options>): string;

  /** Why an accepted artifact fails a rule that came later; empty if it does not. It runs at every status. */
  outdated?(view: RunView<Options>, entry: Entry): Problem[];

  /** After each lock and refresh has been saved: the place to write the mode's own files. */
  onLock?(view: RunView<Options>): Awaitable<void>;
  /** After a lock whose own call spelled the contract out, as against one that took it from `learn_run.json`. */
  onContract?(run: Run<Options>): void;
  /** After a refresh, outside the run's lock. */
  afterRefresh?(view: RunView<Options>): Awaitable<void>;
  /** Before the brief is written: may prepare a draft. Returns further files that the worker may write. */
  onClaim?(work: Work<Options>): Awaitable<string[] | undefined>;
  /** Before a submission is validated and hashed: may mend the artifact, as by rebasing its links. */
  onSubmit?(work: Work<Options>): Awaitable<void>;
  /** Under the run's lock, just before `[x]` is saved. */
  onAccept?(work: Work<Options>): Awaitable<void>;
  /** The mode's part of the coverage check: strays, and its completion gate once `allAccepted`. Changes nothing. */
  coverage?(view: RunView<Options>, allAccepted: boolean): Awaitable<Problem[]>;
  /** For the status and the closing report: what was checked by running, and what was not. One paragraph each. */
  summary?(view: RunView<Options>, isComplete: boolean): Awaitable<string[]>;
  rollback?: Rollback<Options>;
  /** At cleanup, when the run is complete. */
  onComplete?(view: RunView<Options>): Awaitable<void>;
}
