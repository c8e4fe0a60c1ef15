import { persistReport } from '../marcus/persist.ts';
import { originSlot } from '../report/assemble.ts';
import type { ServerPhase } from './phase.ts';

export const persistPhase: ServerPhase = {
  number: 8.5,
  name: 'Persist to marcus.db',
  inMini: false,
  skip: (audit) => (originSlot.get(audit)?.since ? 'an audit of one branch is not stored' : undefined),
  run: async ({ root, reportPath }) => (reportPath ? persistReport(root, reportPath).reason : 'No report was written.'),
};
