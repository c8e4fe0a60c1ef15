// A change to one learn setting: proposed at [_], in effect at [x], and undone by a rollback.

import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { readText, writeAtomic } from '../../platform/files.ts';
import { randomId } from '../../platform/hash.ts';
import { resolveInside } from '../../platform/paths.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { checked, describeIssues } from '../../platform/schema.ts';
import { timestamp } from '../../platform/text.ts';
import { MARKS, type Problem, ROUTES } from '../model/run.ts';
import { readSettings, settingsSchema } from '../model/settings.ts';
import { listRuns } from '../queue/store/locate.ts';
import { lintEvidence } from './evidence-lint.ts';
import { appendRows, type Home, journalPath, type Row, readRows } from './journal.ts';
import { sentence } from './log.ts';

const CONFIG = '.stoa.json';
const SETTINGS = [
  'workers',
  'claimMinutes',
  'escalateAfter',
  'parkAfter',
  'chunkKiB',
  ...[...ROUTES, 'master'].map((route) => `models.${route}`),
];

const value = z.union([z.number(), z.string()]);
const sentences = z.preprocess(
  (given) => (typeof given === 'string' ? [given] : given),
  z.array(sentence).min(1).max(50),
);

export const proposalSchema = z.strictObject({
  log_refs: sentences.describe('The looper log entries that it answers.'),
  setting: z.enum(SETTINGS).describe('Under `learn` in .stoa.json. Coverage and acceptance are no settings.'),
  value: value.describe('Its new value.'),
  evidence: sentences.describe('Ids of records (EVID-, EST-, ROUTE-), or path, path:line or path:first-last.'),
  roi: z
    .strictObject({ benefit: z.number().nonnegative(), cost: z.number().positive(), unit: sentence })
    .describe('What it gains and what it costs, in one unit.'),
  pareto_gate: z
    .strictObject({ improves: sentences, must_not_worsen: sentences, measured_by: sentences })
    .describe('What gets better, what may not get worse, and how both are measured.'),
  rollback: sentence.describe('What, if observed, means that the change is to be rolled back.'),
});

const changeSchema = z.object({
  change_id: z.string(),
  ...proposalSchema.shape,
  roi: proposalSchema.shape.roi.extend({ ratio: z.number() }),
  /** What .stoa.json held; null where the default applied. */
  previous: value.nullable(),
  status: z.enum(['proposed', 'applied', 'rejected', 'rolled_back']),
  master_state: z.enum(MARKS),
  reason: z.string().optional(),
});

export type Proposal = z.output<typeof proposalSchema>;
export type Change = z.output<typeof changeSchema>;
export type PolicyDecision = 'accept' | 'reject' | 'rollback';
type Value = Change['previous'];

function valueIn(section: unknown, setting: string): Value {
  return (setting.split('.').reduce((inner, key) => (inner as Row | undefined)?.[key], section) as Value) ?? null;
}

/** A copy with one value set. Null removes it, and with it any table that it leaves empty. */
function withValue(table: unknown, [key = '', ...rest]: string[], next: Value): Row | undefined {
  const inner = rest.length > 0 ? withValue((table as Row | undefined)?.[key], rest, next) : (next ?? undefined);
  const entries = Object.entries({ ...(table as Row), [key]: inner }).filter(([, each]) => each !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function readFile(root: string): { config: Row; indent: string } {
  // A file that is already wrong is refused by its own message.
  readSettings(root);
  const text = readText(join(root, CONFIG))?.trim() || '{}';
  return { config: JSON.parse(text), indent: /^[ \t]+/m.exec(text)?.[0] ?? '  ' };
}

function writeValue(root: string, setting: string, next: Value): void {
  const { config, indent } = readFile(root);
  const changed = withValue(config, ['learn', ...setting.split('.')], next) ?? {};
  writeAtomic(resolveInside(root, CONFIG), `${JSON.stringify(changed, null, indent)}\n`);
}

function gateProblems(home: Home, { log_refs, evidence, roi, pareto_gate, setting, value }: Proposal): Problem[] {
  const { root } = home.project;
  const problems = lintEvidence(home, log_refs, evidence);
  if (roi.benefit <= roi.cost) {
    problems.push({ kind: 'roi', message: `It costs ${roi.cost} and gains ${roi.benefit} (${roi.unit}).` });
  }
  const guarded = pareto_gate.must_not_worsen.map((each) => each.toLowerCase());
  if (guarded.every((each) => pareto_gate.improves.some((gain) => gain.toLowerCase() === each))) {
    problems.push({ kind: 'pareto_gate', message: 'must_not_worsen only repeats improves. Name what it could harm.' });
  }
  const tried = settingsSchema.safeParse(withValue(readFile(root).config.learn, setting.split('.'), value));
  if (!tried.success) problems.push({ kind: 'setting', message: `${describeIssues(tried.error, ['learn'])}.` });
  else if (valueIn(readSettings(root), setting) === value) {
    problems.push({ kind: 'setting', message: `learn.${setting} is already ${value}.` });
  }
  return problems;
}

function save(home: Home, change: Change): Change {
  appendRows(home, 'policies', [{ ...change, recorded_at: timestamp() }]);
  return change;
}

/** Each change as its last row has it. The journal may be repository content, so each is checked. */
export function listChanges(home: Home): Change[] {
  const latest = new Map(readRows(home, 'policies').map((row) => [row.change_id, row]));
  return [...latest].map(([id, row]) => checked(changeSchema, row, `${id} in ${journalPath(home, 'policies')}`));
}

/** Records the proposal if it passes the gate. It changes no setting. */
export function propose(home: Home, proposal: Proposal): { change?: Change; problems: Problem[] } {
  const problems = gateProblems(home, proposal);
  if (problems.length > 0) return { problems };
  const { roi, setting } = proposal;
  const change = save(home, {
    change_id: `POL-${randomId()}`,
    ...proposal,
    roi: { ...roi, ratio: Number((roi.benefit / roi.cost).toPrecision(3)) },
    previous: valueIn(readFile(home.project.root).config.learn, setting),
    status: 'proposed',
    master_state: '[_]',
  });
  return { change, problems };
}

/** Refuses to overwrite what someone else has set since. A step that was cut short can be repeated. */
function move(root: string, setting: string, from: Value, to: Value): void {
  const now = valueIn(readFile(root).config.learn, setting);
  if (now !== from && now !== to) {
    throw new Refusal(
      `learn.${setting} is now ${now ?? 'unset'}, where this change expects ${from ?? 'it unset'}. Nothing was changed: settle it in ${CONFIG}.`,
    );
  }
  writeValue(root, setting, to);
}

export function decide(
  home: Home,
  id: string,
  verdict: PolicyDecision,
  reason?: string,
): { change: Change; problems: Problem[] } {
  const { project } = home;
  const change = listChanges(home).find(({ change_id }) => change_id === id);
  if (!change) throw new Refusal(`There is no policy change ${id}. \`${stoaCommand('learn policy')}\` lists them.`);
  if (change.status !== (verdict === 'rollback' ? 'applied' : 'proposed')) {
    throw new Refusal(
      `${id} is ${change.status.replace('_', ' ')}, so there is nothing to ${verdict.replace('lb', 'l b')}.`,
    );
  }
  const settled = (status: Change['status']): { change: Change; problems: Problem[] } => ({
    change: save(home, { ...change, status, reason, master_state: status === 'applied' ? '[x]' : '[ ]' }),
    problems: [],
  });
  if (verdict === 'reject') return settled('rejected');
  if (verdict === 'rollback') {
    if (!settingsSchema.safeParse(withValue({}, change.setting.split('.'), change.previous) ?? {}).success) {
      throw new Refusal(
        `${id} records ${change.previous} as the earlier value, which learn.${change.setting} cannot have.`,
      );
    }
    move(project.root, change.setting, change.value, change.previous);
    return settled('rolled_back');
  }
  const nested = listRuns(project).find(({ config }) => config.parentLease !== undefined);
  if (nested) {
    throw new Refusal(
      `The run in ${nested.root} is nested, and nothing gets [x] until its parent's master has run \`${stoaCommand('learn adopt')}\`.`,
    );
  }
  const isInPlace = valueIn(readFile(project.root).config.learn, change.setting) === change.value;
  const problems = gateProblems(home, change).filter(({ kind }) => !(isInPlace && kind === 'setting'));
  if (problems.length > 0) return { change, problems };
  move(project.root, change.setting, change.previous, change.value);
  return settled('applied');
}
