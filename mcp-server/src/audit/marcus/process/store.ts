// The collected evidence, kept beside the audit: panes close, and line numbers must hold to the end.

import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { readText, writeAtomic } from '../../../platform/files.ts';
import type { Project } from '../../../platform/project.ts';
import { someOf } from '../../../platform/text.ts';
import { defineStore } from '../../../workflow/store.ts';
import { type Audit, auditDir } from '../../model/audit.ts';
import { type Evidence, evidenceSchema } from './collect.ts';
import { type Worker, type WorkerLog, workerSchema } from './log.ts';

const keptEvidence = evidenceSchema.extend({
  workers: z.array(workerSchema),
});
export type KeptEvidence = z.infer<typeof keptEvidence>;

const store = defineStore(keptEvidence);

export class EvidenceStore {
  private readonly folder: string;

  constructor(project: Project, audit: Audit) {
    this.folder = join(auditDir(project, audit), 'process');
  }

  save({ logs, ...rest }: Evidence): KeptEvidence {
    for (const log of logs) writeAtomic(this.logPath(log), log.lines.join('\n'));
    const kept = { ...rest, workers: logs.map(({ lines: _, ...worker }) => worker) };
    store.write(join(this.folder, 'evidence.json'), kept);
    return kept;
  }

  read(): KeptEvidence | undefined {
    return store.read(join(this.folder, 'evidence.json'));
  }

  require(): KeptEvidence {
    const kept = this.read();
    if (!kept) throw new Refusal('No process evidence has been collected. Call collectProcessEvidence first.');
    return kept;
  }

  log(paneId: string): WorkerLog {
    const { workers } = this.require();
    const worker = workers.find((each) => each.paneId === paneId);
    if (!worker) {
      const known = someOf(
        workers.map(({ paneId: id, name }) => `${id} (${name})`),
        20,
      );
      throw new Refusal(`${JSON.stringify(paneId)} is not a worker's pane. Those captured are: ${known || 'none'}.`);
    }
    return { ...worker, lines: readText(this.logPath(worker))?.split('\n').slice(0, worker.lineCount) ?? [] };
  }

  private logPath({ paneId }: Worker): string {
    return join(this.folder, `pane-${paneId.slice(1)}.log`);
  }
}
