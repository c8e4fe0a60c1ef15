// Stores a report in marcus.db, where Cato finds it.
import { Refusal } from '../../platform/errors.ts';
import { readJson, writeJson } from '../../platform/files.ts';
import { checked } from '../../platform/schema.ts';
import { DatabaseUnavailable, withDatabase } from '../../platform/sqlite.ts';
import { catoReport } from './cato.ts';
import { projectKey, readProjectId } from './data/experiment.ts';
import { findMarcusDb, isBoardFile, NO_MARCUS_DB } from './data/locate.ts';

export interface Persisted {
  persisted: boolean;
  reason?: string;
  database?: string;
  key?: string;
}

// REPLACE gives the row a new rowid, and Cato shows the highest.
const STORE = `INSERT OR REPLACE INTO persistence (collection, key, data, stored_at)
  VALUES ('quality_assessments', ?, ?, CURRENT_TIMESTAMP)`;

/** Refuses a file that is no report. Whatever else stands in the way is a skip, with its reason. */
export function persistReport(root: string, reportPath: string): Persisted {
  const content = readJson(reportPath);
  if (content === undefined) throw new Refusal(`${reportPath} does not exist. Give the path of a JSON report.`);
  const { metadata, scores } = checked(catoReport, content, `${reportPath} is not a report that Cato can show`);
  if (!metadata && !scores)
    throw new Refusal(`${reportPath} is not an audit report: it has no metadata and no scores.`);
  if (metadata?.mode === 'mini') return { persisted: false, reason: 'A mini audit is never stored.' };
  const project = readProjectId(root);
  if (project.id === undefined) return { persisted: false, reason: project.reason };

  const whole = content as { metadata?: object };
  const report = { ...whole, metadata: { ...whole.metadata, project_id: project.id } };
  if (metadata?.project_id !== project.id) writeJson(reportPath, report);
  const database = findMarcusDb(root);
  if (!database) return { persisted: false, reason: NO_MARCUS_DB };
  if (isBoardFile(database))
    return { persisted: false, reason: `MARCUS_DB names a board, ${database}, and not marcus.db.` };
  const key = projectKey(project.id);
  try {
    withDatabase(database, 'write', (open) => open.prepare(STORE).run(key, JSON.stringify(report)));
    return { persisted: true, database, key };
  } catch (error) {
    if (error instanceof DatabaseUnavailable) return { persisted: false, reason: error.message };
    throw error;
  }
}
