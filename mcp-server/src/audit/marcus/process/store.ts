// The collected evidence, kept beside the audit: panes close, and line numbers must hold to the end.
import { join } from 'node:path';
import { Refusal } from '../../../platform/errors.ts';
import { readJson, readText, writeAtomic, writeJson } from '../../../platform/files.ts';
import type { Project } from '../../../platform/project.ts';
import { someOf } from '../../../platform/text.ts';
import { type Audit, auditDir } from '../../model/audit.ts';
import type { Evidence } from './collect.ts';
import type { Worker, WorkerLog } from './log.ts';

export interface KeptEvidence extends Omit<Evidence, 'logs'> {
  workers: Worker[];
}

export class EvidenceStore {
  private readonly folder: string;

  constructor(project: Project, audit: Audit) {
    this.folder = join(auditDir(project, audit), 'process');
  }

  save({ logs, ...rest }: Evidence): KeptEvidence {
    for (const log of logs) writeAtomic(this.logPath(log), log.lines.join('\n'));
    const kept = { ...rest, workers: logs.map(({ lines: _, ...worker }) => worker) };
    writeJson(join(this.folder, 'evidence.json'), kept);
    return kept;
  }

  read(): KeptEvidence | undefined {
    return readJson(join(this.folder, 'evidence.json')) as KeptEvidence | undefined;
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
