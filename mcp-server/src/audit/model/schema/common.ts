import * as z from 'zod';

export const PROJECT_TYPES = [
  'web_frontend',
  'backend_api',
  'cli_tool',
  'library_sdk',
  'data_pipeline',
  'game',
  'fullstack',
  'other',
] as const;

export const projectType = z.enum(PROJECT_TYPES);
export const grade = z.enum(['A', 'A-', 'B+', 'B', 'B-', 'C+', 'C', 'C-', 'D+', 'D', 'D-', 'F']);
export const level = z.enum(['info', 'warning', 'error']);
export const score = z.number().min(1).max(5);
export const count = z.int().min(0);
export const percent = z.number().min(0).max(100);
export const strings = z.array(z.string());

export type ProjectType = z.infer<typeof projectType>;
export type Grade = z.infer<typeof grade>;
export type Level = z.infer<typeof level>;
