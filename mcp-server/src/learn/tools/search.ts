import * as z from 'zod';
import { defineTool } from '../../workflow/tool.ts';

export const searchNotes = defineTool({
  name: 'searchNotes',
  description:
    "Searches the learn pipeline's notes on this project's code, and gives the passages that best answer a question. It matches words and their stems, not meaning, so use the words that the code would. Where a passage is stale, read its source before you rely on it.",
  input: z.strictObject({
    query: z.string().min(1).max(1000).describe('A question, a few words, or the name of a symbol.'),
    limit: z.int().min(1).max(20).default(6).describe('The most passages to give.'),
  }),
  output: z.object({
    passages: z
      .array(
        z.object({
          source_path: z.string().describe('The file or folder that the note is about.'),
          note: z.string().describe("The note's path."),
          line: z.number().describe('Where the passage starts in the note.'),
          heading: z.string(),
          text: z.string(),
          accepted: z.boolean().describe('False while the note awaits review or a rewrite.'),
          stale: z.boolean().describe('The source or the note has changed since the note was checked.'),
          staleBecause: z.string().optional(),
        }),
      )
      .describe('Best first.'),
    notes: z.number().describe('How many notes were searched.'),
    unwritten: z.number().describe('Files and folders in scope that have no note yet.'),
  }),
  annotations: { readOnlyHint: true, idempotentHint: true },
  async handler({ query, limit }, { project, signal }) {
    const { findPassages, notesRunId } = await import('../search/search.ts');
    const { findRun } = await import('../runners/runs.ts');
    return findPassages(findRun(project, notesRunId(project)), query, limit, signal);
  },
});
