// An EstimatorPolicy record and a RouteDecision for each choice that the pipeline makes by itself.

import { randomId } from '../../platform/hash.ts';
import { sum } from '../../platform/numbers.ts';
import { timestamp } from '../../platform/text.ts';
import type { RunEvent } from '../model/events.ts';
import type { RouteChoice } from '../model/mode.ts';
import { type Entry, isFolder, modeOf, type Route, type Run, SKILL } from '../model/run.ts';
import { modelFor, readSettings } from '../model/settings.ts';
import { appendRows, type Row, readRows } from './journal.ts';

export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

interface Choice {
  choice: 'subset' | 'route' | 'batch' | 'split' | 'transform' | 'translate';
  signals: Row;
  parameters: Row;
  rationale: string[];
  fallback: string;
  /** Absent where code or the directing agent chose, and no worker is paid. */
  route?: RouteChoice;
}

const bytesOf = (entries: Entry[]): number => sum(entries, ({ bytes }) => bytes);

function fallbackOf(route: Route): string {
  return route === 'high_reasoning' || route === 'custom' ? 'parked for a person' : 'high_reasoning';
}

async function record(run: Run, choices: Choice[]): Promise<void> {
  const settings = readSettings(run.project.root);
  const { validatorReason } = await modeOf(run);
  const recorded_at = timestamp();
  const rows = choices.map(({ choice, signals, parameters, rationale, fallback, route }) => {
    const id = randomId();
    const estimate = {
      estimate_id: `EST-${id}`,
      task_ref: run.root,
      skill: SKILL,
      choice,
      input_signals: signals,
      estimated_parameters: parameters,
      hard_caps: {
        source_manifest_required: true,
        one_to_one_coverage: true,
        worker_can_write_x: false,
        max_claim_bytes: run.config.chunkBytes,
      },
      rationale,
      fallback,
      route_ref: `ROUTE-${id}`,
      recorded_at,
    };
    const decision = {
      route_id: estimate.route_ref,
      parent_ref: estimate.estimate_id,
      route_class: route?.route ?? 'local',
      model_class: route ? modelFor(settings, route.route) : 'none',
      runner: route ? 'learn worker' : 'stoa',
      validator_strength: validatorReason,
      why_not_cheaper: route?.riskReason ?? 'no worker is paid for it',
      why_not_more_expensive: route?.budgetReason ?? 'the coverage check tests the outcome',
      fallback_route: route ? fallbackOf(route.route) : fallback,
      recorded_at,
    };
    return { estimate, decision };
  });
  appendRows(
    run,
    'estimates',
    rows.map(({ estimate }) => estimate),
  );
  appendRows(
    run,
    'routes',
    rows.map(({ decision }) => decision),
  );
}

function routeChoices({ config: { routePolicy } }: Run, { added, choices }: EventOf<'locked'>): Choice[] {
  const asked = { budgetReason: `route_policy=${routePolicy}`, riskReason: 'the user chose the route' };
  const alike = new Map<string, { route: RouteChoice; entries: Entry[] }>();
  for (const entry of added.filter((each) => !isFolder(each))) {
    const route = (routePolicy === 'auto' && choices.get(entry.path)) || { ...asked, route: entry.route };
    const key = `${route.route} ${route.riskReason}`;
    const group = alike.get(key) ?? { route, entries: [] };
    group.entries.push(entry);
    alike.set(key, group);
  }
  return [...alike.values()].map(({ route, entries }) => ({
    choice: 'route',
    signals: { route_policy: routePolicy, files: entries.length, source_bytes: bytesOf(entries) },
    parameters: { route_class: route.route },
    rationale: [route.riskReason, route.budgetReason],
    fallback: fallbackOf(route.route),
    route,
  }));
}

export function recordLock(run: Run, event: EventOf<'locked'>): Promise<void> {
  const { added, decision, subsetId, estimate } = event;
  const { mode, targetLanguage, chunkBytes } = run.config;
  const choices = routeChoices(run, event);
  const large = added.filter(({ chunkSetId }) => chunkSetId);
  if (decision) {
    const count = (kind: string): number => decision.files.filter((file) => file.decision === kind).length;
    choices.push({
      choice: 'subset',
      signals: { query: decision.query, candidates: decision.files.length },
      parameters: { subset_id: subsetId, included: count('include'), context_only: count('context_only') },
      rationale: [decision.rationale || 'ranked by path, symbols, text and imports'],
      fallback: 'lock the same query again with other files',
    });
  }
  if (large.length > 0) {
    choices.push({
      choice: 'split',
      signals: { files: large.length, source_bytes: bytesOf(large) },
      parameters: { split_threshold_bytes: chunkBytes },
      rationale: ['each is larger than one claim, and is cut at syntax boundaries'],
      fallback: 'a refused chunk is claimed again',
    });
  }
  if (mode !== 'understand' && added.length > 0) {
    choices.push({
      choice: mode,
      signals: { target: targetLanguage, files: added.length, source_bytes: bytesOf(added) },
      parameters: { mappings: [...new Set(added.map(({ mapping }) => mapping))], ...estimate },
      rationale: ['targets follow the frozen contract; tokens and minutes are arithmetic on sizes'],
      fallback: 'a source that keeps failing is parked for a person',
    });
  }
  return record(run, choices);
}

export function recordBatch(run: Run, { worker, entries, route }: EventOf<'claimed'>): Promise<void> {
  const retries = entries.filter(({ attempts }) => attempts > 0).length;
  const isEscalated = entries.some((entry) => entry.route !== route && entry.attempts > 0);
  const riskReason = isEscalated ? 'a cheaper route has failed on it' : 'it is the route of the lock';
  return record(run, [
    {
      choice: 'batch',
      signals: { worker, source_ids: entries.map(({ id }) => id), source_bytes: bytesOf(entries), retries },
      parameters: { batch_size: entries.length },
      rationale: ['ready items in import order, up to the size of one claim'],
      fallback: 'what is not submitted comes back when the claim ends',
      route: { route, riskReason, budgetReason: 'repeated failure escalates it' },
    },
  ]);
}

export function recordEscalation(run: Run, { entry, route }: EventOf<'escalated'>): Promise<void> {
  const riskReason = `${entry.route} failed ${entry.attempts} times`;
  return record(run, [
    {
      choice: 'route',
      signals: { source_ids: [entry.id], attempts: entry.attempts },
      parameters: { route_class: route },
      rationale: [riskReason],
      fallback: fallbackOf(route),
      route: { route, riskReason, budgetReason: 'no route is stronger' },
    },
  ]);
}

/** The record of the claim on which an entry last went out; without an entry, of the run's last claim. */
export function batchOf(run: Run, entry?: Entry): Row | undefined {
  return readRows(run, 'estimates').findLast(({ choice, task_ref, input_signals: signals }) => {
    const ids = (signals as Row | undefined)?.source_ids;
    return choice === 'batch' && task_ref === run.root && Array.isArray(ids) && (!entry || ids.includes(entry.id));
  });
}
