// route_decision.md only grows: a record for each kind of choice at a lock, and one for each escalation.
import { existsSync } from 'node:fs';
import { appendWhole, writeAtomic } from '../../../platform/files.ts';
import { plural, timestamp } from '../../../platform/text.ts';
import type { Mode, RouteChoice } from '../../model/mode.ts';
import { FILE_INDEX, ROUTES_FILE, runFile } from '../../model/paths.ts';
import { type Entry, isFolder, type Run } from '../../model/run.ts';
import { modelFor, type Settings } from '../../model/settings.ts';
import { listedPath } from '../store/formats.ts';

const SHOWN_PATHS = 20;
const FOLDER_CHOICE = { budgetReason: 'it is built from finished notes', riskReason: 'no source is read' };

function record(run: Run, mode: Mode, settings: Settings, choice: RouteChoice, entries: Entry[]): string {
  const { route, budgetReason, riskReason } = choice;
  const kind = entries[0]?.kind;
  const rest = entries.length - SHOWN_PATHS;
  const paths = entries.slice(0, SHOWN_PATHS).map(({ path }) => listedPath(path));
  const fields = {
    learn_mode: run.config.mode,
    source_kind: kind,
    target_kind: mode.targetKind,
    selected_route: route,
    model_class: modelFor(settings, route),
    budget_reason: budgetReason,
    risk_reason: riskReason,
    validator_reason: mode.validatorReason,
    fallback_route: route === 'high_reasoning' || route === 'custom' ? 'parked for a person' : 'high_reasoning',
    sources: paths.join(', ') + (rest > 0 ? `, and ${rest} more (the route column of ${FILE_INDEX})` : ''),
  };
  const lines = Object.entries(fields).map(([name, value]) => `- ${name}: ${value}\n`);
  return `\n## ${timestamp()}: ${route} for ${plural(entries.length, kind === 'folder' ? kind : `${kind} file`)}\n\n${lines.join('')}`;
}

function append(run: Run, text: string): void {
  const path = runFile(run, ROUTES_FILE);
  if (existsSync(path)) appendWhole(path, text);
  else writeAtomic(path, `# Route decisions\n\nroute_policy=${run.config.routePolicy}\n${text}`);
}

export function recordRoutes(
  run: Run,
  mode: Mode,
  settings: Settings,
  entries: Entry[],
  choiceOf: (entry: Entry) => RouteChoice | undefined,
): void {
  const { routePolicy } = run.config;
  const asked = { budgetReason: `route_policy=${routePolicy}`, riskReason: 'the user chose the route' };
  const alike = new Map<string, { choice: RouteChoice; entries: Entry[] }>();
  for (const entry of entries) {
    const reasons = routePolicy === 'auto' ? (isFolder(entry) ? FOLDER_CHOICE : choiceOf(entry)) : asked;
    if (!reasons) continue;
    const key = `${entry.kind} ${entry.route} ${reasons.budgetReason} ${reasons.riskReason}`;
    const group = alike.get(key);
    if (group) group.entries.push(entry);
    else alike.set(key, { choice: { ...reasons, route: entry.route }, entries: [entry] });
  }
  append(run, [...alike.values()].map((group) => record(run, mode, settings, group.choice, group.entries)).join(''));
}

export function recordEscalation(run: Run, mode: Mode, settings: Settings, entry: Entry): void {
  const choice: RouteChoice = {
    route: 'high_reasoning',
    budgetReason: `another attempt on ${entry.route} would likely be wasted`,
    riskReason: `escalated after ${plural(entry.attempts, 'failed attempt')}`,
  };
  append(run, record(run, mode, settings, choice, [entry]));
}
