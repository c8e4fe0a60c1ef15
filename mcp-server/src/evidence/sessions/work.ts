// Gathers what a session's tool calls did: the lines written, the tests changed, and the events behind claims.
import { posix } from 'node:path';
import { readShellResult, toolKind, wasRefused } from '../../client/transcript/calls.ts';
import { patchOf } from '../../client/transcript/edits.ts';
import { isClientNote } from '../../client/transcript/locate.ts';
import type { ContentBlock, ToolOutcome } from '../../client/transcript/records.ts';
import { hasRedaction, isRedacted } from '../../client/transcript/redaction.ts';
import { languageNameOf } from '../../code/files/language-names.ts';
import { testKindOf } from '../../code/files/tests.ts';
import { memoized } from '../../platform/collections.ts';
import { isTemporary, withSlashes } from '../../platform/paths.ts';
import { CHECK_KINDS } from '../check-commands.ts';
import { changesBehaviour, isWritten, toHunks } from './edits.ts';
import type { WrittenFile } from './model.ts';
import { quoted } from './quoting.ts';
import { filesChangedBy, readShellCall } from './runs.ts';
import { TestChanges } from './test-changes.ts';
import { Timeline } from './timeline.ts';

export interface FinishedCall {
  name: string;
  input: Record<string, unknown>;
  at: number;
  cwd: string | undefined;
  result: ContentBlock;
  outcome: ToolOutcome;
  /** An earlier session made it, and this one's transcript only repeats it. */
  isInherited: boolean;
}

const MAY_RUN_CHECKS =
  /^(BashOutput|TaskOutput|Monitor|Workflow|REPL|LSP)$|^mcp__.*(test|check|lint|build|diagnos|run|exec|terminal|shell|command|refine|Iteration|playwright|browser|chrome|puppeteer)/i;

const isUnder = (folder: string, path: string): boolean => path.startsWith(`${folder}/`);

export function needsResult(tool: string): boolean {
  return toolKind(tool) !== undefined || MAY_RUN_CHECKS.test(tool);
}

export class Work {
  readonly timeline = new Timeline();
  readonly files = new Map<string, WrittenFile>();
  readonly tests = new TestChanges();
  linesWritten = 0;
  unmeasuredEdits = 0;
  /** Some of the lines that it wrote are not on record as they were written. */
  hasRedactions = false;
  private readonly created = new Set<string>();
  private readonly lastEdits = new Map<string, { before: unknown; after: unknown }>();
  private home: string | undefined;

  /** `root` is the project's folder. `isRecorded` says whether a subagent's own calls are in the transcripts. */
  constructor(
    private readonly root: string,
    private readonly isRecorded: (callId: string, agentId: string | undefined) => boolean,
  ) {}

  add(call: FinishedCall): void {
    const { name, input, at, result, outcome } = call;
    this.home ??= call.cwd && withSlashes(call.cwd);
    const kind = toolKind(name);
    if (kind === 'shell') this.shell(call);
    else if (result.is_error) return;
    else if (kind === 'editor') this.edit(call);
    else if (MAY_RUN_CHECKS.test(name)) this.noteUnseen(at, `the tool ${quoted(name, 80)}`);
    else if (
      kind === 'agent' &&
      !/^(Explore|Plan)$/.test(String(input.subagent_type)) &&
      !this.isRecorded(result.tool_use_id ?? '', outcome.agentId)
    )
      this.noteUnseen(at, "a subagent's work");
  }

  /** For something that may have run any check, with no record of the result. */
  noteUnseen(at: number, what: string): void {
    this.timeline.add({ type: 'unseen', at, kinds: CHECK_KINDS, what });
  }

  /** The absolute form of a path; null for a scratch file or the client's own notes. */
  private place(path: string, cwd: string | undefined): string | null {
    const given = withSlashes(path);
    const full = /^([a-z]:)?[/~$]/.test(given) ? posix.normalize(given) : posix.join(withSlashes(cwd ?? '.'), given);
    if (isClientNote(full)) return null;
    if (!/^[~$]/.test(full) && !isTemporary(full)) return full;
    const isInProject = [this.root, this.home].some((folder) => folder && isUnder(withSlashes(folder), full));
    return isInProject ? full : null;
  }

  private readonly shown = memoized((path) =>
    quoted(this.home && isUnder(this.home, path) ? path.slice(this.home.length + 1) : path, 300),
  );

  private noteEdit(path: string | null, at: number, isCommentOnly = false): void {
    const kind = path === null ? undefined : languageNameOf(path)?.kind;
    if (path && kind === 'code' && !isCommentOnly) this.timeline.add({ type: 'edit', at, path: this.shown(path) });
    else
      this.timeline.add({
        type: 'change',
        at,
        isProse: kind === 'code' || (kind === 'prose' && !testKindOf(this.shown(path ?? ''))),
      });
  }

  private undoesLastEdit(path: string, { old_string: before, new_string: after }: FinishedCall['input']): boolean {
    const last = this.lastEdits.get(path);
    this.lastEdits.set(path, { before, after });
    return typeof before === 'string' && last?.after === before && last.before === after;
  }

  private edit({ input, outcome, at, cwd, isInherited }: FinishedCall): void {
    const path = this.place(String(outcome.filePath ?? input.file_path ?? input.notebook_path ?? ''), cwd);
    if (!path) return;
    const isBlanked = isRedacted(input.content ?? input.new_string) && !outcome.structuredPatch?.length;
    const patch = isBlanked ? null : patchOf(input, outcome);
    this.noteEdit(path, at, patch !== null && !changesBehaviour(patch));
    if (outcome.type === 'create') this.created.add(path);
    if (this.undoesLastEdit(path, input)) this.noteUnseen(at, 'a run after an edit was taken back');
    if (isInherited) return;
    if (!patch) {
      this.hasRedactions ||= isBlanked;
      this.unmeasuredEdits++;
      return;
    }
    this.tests.edited(this.shown(path), patch);
    const hunks = toHunks(patch);
    this.hasRedactions ||= hasRedaction(String(input.content ?? input.new_string));
    for (const hunk of hunks) this.linesWritten += hunk.filter(isWritten).length;
    const file = this.files.get(path) ?? { path, edits: [] };
    file.edits.push([at, hunks]);
    this.files.set(path, file);
  }

  private shell({ input, result, outcome, at, cwd, isInherited }: FinishedCall): void {
    if (wasRefused(result)) return;
    if (isRedacted(input.command) || typeof input.command !== 'string') {
      this.noteUnseen(at, 'a command that was redacted');
      return;
    }
    const { output, exitCode } = readShellResult(input, result, outcome);
    const call = { at, command: input.command, output, exitCode };
    const { written, removed } = filesChangedBy(call);
    if (written.length === 0) {
      this.timeline.addCall(call);
      return;
    }
    const isOwnScratch = (path: string): boolean =>
      removed.includes(path) && this.created.has(this.place(path, cwd) ?? '');
    for (const event of readShellCall(call)) {
      // Deleting a file that the session made for a trial leaves the code as it was.
      if (event.type === 'edit')
        this.noteEdit(isOwnScratch(event.path) || exitCode !== 0 ? null : this.place(event.path, cwd), at);
      else this.timeline.add(event);
    }
    if (isInherited) return;
    const kept = written.filter((path) => !removed.includes(path) && !/\.(log|out|tmp)$/.test(path));
    if (kept.some((path) => path === '*' || this.place(path, cwd))) this.unmeasuredEdits++;
    for (const path of removed.flatMap((each) => this.place(each, cwd) ?? [])) {
      if (!this.created.has(path)) this.tests.removedFile(this.shown(path));
    }
  }
}
