import { type Audit, slot } from '../model/audit.ts';
import { type Survey, survey } from './schema.ts';

export const surveySlot = slot('survey', survey);

export function surveyOf(audit: Audit): Survey {
  return surveySlot.get(audit) as Survey;
}
