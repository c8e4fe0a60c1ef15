import { type Audit, slot } from '../model/audit.ts';
import type { Survey } from './schema.ts';

export const surveySlot = slot<Survey>('survey');

export function surveyOf(audit: Audit): Survey {
  return surveySlot.get(audit) as Survey;
}
