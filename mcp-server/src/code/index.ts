// What a project's code is, and what of it is used. From cheapest to dearest:
//   classifyPath, listPaths   open no file
//   listFiles                 reads each file once, then answers from a cache
//   parseSource               parses one file
//   loadCodebase              parses all; findReachability and the other questions take its result
export type { Node as SyntaxNode } from 'web-tree-sitter';
export { type Codebase, loadCodebase } from './codebase.ts';
export { classifyPath } from './files/classify.ts';
export { countLines, decodeSource, readSource } from './files/content.ts';
export { listFiles } from './files/listing.ts';
export { listPaths } from './files/paths.ts';
export { isTestCode, type TestKind, testKindOf } from './files/tests.ts';
export { findImportCycles } from './graph/cycles.ts';
export { explainFile } from './graph/explain.ts';
export { findReachability } from './graph/reachability.ts';
export { findUsage } from './graph/usage.ts';
export { isAnalysed } from './languages/index.ts';
export { parseSource } from './parse/analyse.ts';
export { Unparsable } from './parse/grammar.ts';
export { findPlainValues, type PlainValue } from './parse/plain-values.ts';
export { withSyntaxTree } from './parse/source.ts';
export { type DeclaredTest, findTestCases, type TestCase, testCasesIn } from './parse/test-cases.ts';
export type * from './types.ts';
