// What a machine can point a reader to. A lead is not a finding until someone has read the place and cited it.

import { join } from 'node:path';
import * as z from 'zod';
import type { Project } from '../../../platform/project.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import { defineStore } from '../../../workflow/store.ts';
import { type Audit, auditDir } from '../../model/audit.ts';
import { isOwnWork, isSourceFile } from '../../model/files.ts';
import { pageOfReachability } from '../../survey/reachability.ts';
import { findSecrets, maskerFor } from '../secrets.ts';
import type { Sources } from '../sources.ts';

/** The most telling first. */
const KINDS = ['likely_secret', 'orphaned_file', 'import_cycle', 'syntax_error', 'unused_symbol', 'todo'] as const;

const lead = z.object({ kind: z.enum(KINDS), file: z.string(), line: z.int(), detail: z.string() });
const store = defineStore(z.array(lead));

export type Lead = z.infer<typeof lead>;

const TODO = /(?:\/\/|\/\*|#|<!--|--|^\s*\*)\s*((?:TODO|FIXME|HACK|XXX)\b.*)/;
const NPM_CREDENTIAL = /_(?:auth(?:Token)?|password)\s*=\s*["']?[^\s$"']|:\/\/[^/\s]+:[^/\s$]+@/i;

async function textLeads(sources: Sources): Promise<Lead[]> {
  return (await sources.listing()).files.filter(isOwnWork).flatMap((listed): Lead[] => {
    const file = listed.path;
    if (listed.secret) {
      const harmless = listed.role === 'test' || (file.endsWith('.npmrc') && !NPM_CREDENTIAL.test(sources.scan(file)));
      return harmless
        ? []
        : [{ kind: 'likely_secret', file, line: 1, detail: 'a credentials file that is not ignored' }];
    }
    if (listed.role === 'data') return [];
    const text = sources.scan(file);
    const secrets = findSecrets(text).filter(
      ({ likely }) => likely && listed.role !== 'test' && listed.role !== 'docs',
    );
    const todos = isSourceFile(listed) && /TODO|FIXME|HACK|XXX/.test(text) ? text.split('\n') : [];
    return [
      ...secrets.map(({ line }): Lead => ({ kind: 'likely_secret', file, line, detail: 'looks like a credential' })),
      ...todos.flatMap((each, index): Lead[] => {
        const note = TODO.exec(each)?.[1];
        return note
          ? [{ kind: 'todo', file, line: index + 1, detail: truncate(oneLine(maskerFor(each, false)(note)), 100) }]
          : [];
      }),
    ];
  });
}

export async function findLeads(sources: Sources): Promise<{ leads: Lead[]; entryPoints: string[] }> {
  const { codebase, reachability } = await sources.analysis();
  const page = pageOfReachability(codebase, reachability);
  const leads: Lead[] = [
    ...page.orphaned_files.map(
      (file): Lead => ({ kind: 'orphaned_file', file, line: 1, detail: 'no entry point leads to it' }),
    ),
    ...page.unused_symbols.map(
      ({ file, line, name, used_by_tests }): Lead => ({
        kind: 'unused_symbol',
        file,
        line,
        detail: used_by_tests ? `${name} (only tests use it)` : name,
      }),
    ),
    ...page.import_cycles.map(([file = '', ...rest]): Lead => {
      const line = codebase.edges.get(file)?.find(({ to }) => to === rest[0])?.line ?? 1;
      return { kind: 'import_cycle', file, line, detail: truncate([file, ...rest, file].join(' → '), 400) };
    }),
    ...page.syntax_errors.map((place): Lead => ({ kind: 'syntax_error', ...place, detail: 'did not parse cleanly' })),
    ...(await textLeads(sources)),
  ];
  return { leads: leads.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)), entryPoints: page.entry_points };
}

export function saveLeads(project: Project, audit: Audit, leads: Lead[]): void {
  store.write(join(auditDir(project, audit), 'leads.json'), leads);
}

export function readLeads(project: Project, audit: Audit): Lead[] {
  return store.read(join(auditDir(project, audit), 'leads.json')) ?? [];
}

export function describeLead({ kind, file, line, detail }: Lead): string {
  return `${kind} ${file}:${line} ${detail}`;
}
