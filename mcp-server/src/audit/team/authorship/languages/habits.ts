import type { AuthorshipSection } from '../../../model/schema/authorship.ts';

export type Signal = AuthorshipSection['signals'][number]['signal_name'];

interface HabitFacts {
  signal: Signal;
  /** What is counted, in the plural. */
  counts: string;
  /** One author does it one way throughout, whatever the code is for. Only these can show a writer as inconsistent. */
  convention?: true;
}

/** The choices that are counted. Each signal is made of one or more. */
const HABITS = {
  nameCase: { signal: 'naming_conventions', counts: 'names of several words', convention: true },
  nameLength: { signal: 'naming_conventions', counts: 'variable names' },
  commentForm: { signal: 'comment_style', counts: 'comments' },
  documented: { signal: 'comment_style', counts: 'functions' },
  handler: { signal: 'error_handling', counts: 'error handlers' },
  caught: { signal: 'error_handling', counts: 'catch clauses' },
  indent: { signal: 'whitespace_formatting', counts: 'indented blocks', convention: true },
  braces: { signal: 'whitespace_formatting', counts: 'opening braces', convention: true },
  quotes: { signal: 'whitespace_formatting', counts: 'strings', convention: true },
  semicolons: { signal: 'whitespace_formatting', counts: 'statements', convention: true },
  home: { signal: 'abstraction_preferences', counts: 'functions' },
  shapes: { signal: 'abstraction_preferences', counts: 'object types' },
  keyword: { signal: 'variable_declarations', counts: 'declarations', convention: true },
  declaration: { signal: 'variable_declarations', counts: 'variables' },
  iteration: { signal: 'control_flow', counts: 'iterations' },
  branching: { signal: 'control_flow', counts: 'conditionals' },
  importForm: { signal: 'import_organization', counts: 'imports' },
  importOrder: { signal: 'import_organization', counts: 'neighbouring imports' },
  functionForm: { signal: 'function_structure', counts: 'named functions' },
  functionLength: { signal: 'function_structure', counts: 'functions' },
  returnType: { signal: 'function_structure', counts: 'signatures' },
  checks: { signal: 'defensive_coding', counts: 'functions with parameters' },
} as const satisfies Record<string, HabitFacts>;

export type Habit = keyof typeof HABITS;

export function habitFacts(habit: Habit): HabitFacts {
  return HABITS[habit];
}

/** One choice, made at one line. */
export type Sample = [habit: Habit, choice: string, line: number];
